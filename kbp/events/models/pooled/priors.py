"""What the reader believes before it has seen an event, and how readily each kind of cue changes its mind."""

from kbp.events.models.pooled.cues import counted_cue, stem_cue
from kbp.events.models.pooled.gist import hint_cue
from kbp.events.models.pooled.targets import Target
from kbp.events.template import Template

_ENTITY_TYPES = ("person", "organization", "place", "product")
_HINT_WEIGHT, _COUNTED_WEIGHT = 1.8, 2.0
_WEIGHTS = {
    **{"unstated": 2.0, "sum": -1.0, "title": 0.5, "sentence=0": 0.5, "sentence=1": 0.5, "counts_people=False": -0.7},
    **{"key_here=own": 0.7, "key_here=other": -1.5, "key_in_passing=far": -2.0, "after_other_key": -0.7},
}
_SCALES = {
    **dict.fromkeys(["before", "after", "verb"], 0.5),
    **dict.fromkeys(["key_here", "key_in_passing", "nummod", "role", "after_1", "counts_people", "stem"], 1.5),
    **dict.fromkeys(["type", "gazetteer", "title", "title_has_first_word"], 1.5),
}


def prior_weights(template: Template, target: Target) -> dict[str, float]:
    prior = dict(_WEIGHTS)
    if target.settings.type in _ENTITY_TYPES:
        prior |= {f"type={kind}": 1.5 if kind == target.settings.type else -0.7 for kind in _ENTITY_TYPES}
    if target.settings.type == "organization":
        prior |= {"before_key=own": 2.5, "before_key=other": -1.5, "next_mention=product": 1.5}
    if target.settings.contains:
        prior |= {f"gazetteer={kind}": 2.0 for kind in ("state", "abbreviation", "country")}
    for hint in template.hints_of(target.name) if target.name in template.slots else []:
        prior |= {
            stem_cue(hint): _HINT_WEIGHT,
            counted_cue(hint): _COUNTED_WEIGHT,
            f"zero:{hint_cue(hint, True)}": 1.2,
            f"zero:{hint_cue(hint, False)}": -0.6,
        }
    return prior


def scale_of(cue: str) -> float:
    """How far its weight is expected to stray from the prior: less for a word somewhere nearby than for a role."""
    return _SCALES.get(cue.partition("=")[0], 1.0)
