"""What the scorer believes before it has seen an event, and how readily each kind of cue changes its mind."""

from kbp.events.models.pooled.asides import ANOTHER, COMPARED, EARLIER
from kbp.events.models.pooled.choices import CHOICE_PRIORS
from kbp.events.models.pooled.cues import counted_cue, stem_cue
from kbp.events.models.pooled.gist import hint_cue
from kbp.events.models.pooled.quantities import quantity_priors, wants_money
from kbp.events.models.pooled.roles import role_priors
from kbp.events.models.pooled.standing import BYLINE, UNDER_BYLINE
from kbp.events.models.pooled.stems import stems_of
from kbp.events.models.pooled.targets import Target
from kbp.events.models.pooled.votes import for_slot
from kbp.events.template import Template
from kbp.extraction.asking import Panel, vote_feature
from kbp.text.words import plain_words
from kbp.voters.quantities import asks_for

_ENTITY_TYPES = ("person", "organization", "place", "product")
_HINT_WEIGHT, _COUNTED_WEIGHT = 1.8, 2.0
_ASKED_WEIGHT, _IN_SENTENCE_WEIGHT = 0.6, 0.5
_OTHER_SLOT_WEIGHT = -0.25
_LATE_START_WEIGHT = 2.8  # makes up for its place, where a long document comes to the question only far down
_ECHO_WEIGHT = -1.5  # "data" is a poor answer to "What data was lost?"
_WEIGHTS = {
    **{
        "unstated": 2.2,
        "sum": -1.0,
        "largest_of_its_kind=False": -0.5,
        "title": 0.5,
        "sentence=0": 0.5,
        "sentence=1": 0.5,
        "zero": -1.0,
    },
    **{"key_here=own": 0.7, "key_here=other": -1.5, "key_in_passing=far": -2.0, "after_other_key": -0.7},
    **{"in_key": -8.0, "after_name": -1.5, "cuts_name": -1.0, "has_clause": -1.0, "names=2": -1.0},
    **{EARLIER: -1.0, ANOTHER: -3.0, COMPARED: -3.0},
}
# What a document is about comes early, and often.
_PROMINENCE = {
    **{f"sentence={step}": -0.3 * rank for rank, step in enumerate((3, 5, 8, 15, 30), 1)},
    **{f"sentence={step}": -1.5 for step in (100, 300, 1000)},
    **{f"mentions={step}": 0.2 for step in (2, 3, 5, 8, 15, 30, 100)},
    **{"first_seen=0": 0.5, "first_seen=1": 0.3},
    "value_in_title": 0.3,
}
_OF_PHRASES = {
    "has_list": -0.7,
    "has_preposition": -0.7,
    **{f"{cue}={kind}": -1.0 for cue in ("type", "head_is") for kind in ("organization", "place", "name")},
}
# A story has many names for a rival to a recalled one, but a recalled toll is often its only number.
_OF_QUANTITIES = {EARLIER: -2.5, ANOTHER: -6.5, COMPARED: -8.5}
_OF_PARTIES = {"dateline": -4.0, "in_brackets_after_name=True": -4.0}
# The reader takes a byline for the answer, and then passes over the story's own "yesterday".
_OF_DATES = {"is_day=False": -1.5, "main_year=False": -1.5, EARLIER: 0.0, BYLINE: -3.5, UNDER_BYLINE: 3.5}
_OF_AMOUNTS = {"type=individual": -3.0, "zero": -3.0, "sum": -3.0}
_OF_COUNTS = {f"entity={kind}": -2.0 for kind in ("MONEY", "PERCENT", "DATE", "TIME", "QUANTITY", "ORDINAL")}
_SCALES = {
    **dict.fromkeys(["before", "after", "verb"], 0.5),
    **dict.fromkeys(["key_here", "key_in_passing", "nummod", "role", "after_1", "counts_people", "stem"], 1.5),
    **dict.fromkeys(["type", "gazetteer", "title", "title_has_first_word"], 1.5),
}


def prior_weights(template: Template, target: Target, panel: Panel) -> dict[str, float]:
    prior, slot = _WEIGHTS | _PROMINENCE | panel.prior_weights, target.settings
    if slot.type in _ENTITY_TYPES:
        prior |= {f"type={kind}": 1.5 if kind == slot.type else -0.7 for kind in _ENTITY_TYPES}
        prior |= {f"head_is={kind}": 0.0 if kind == slot.type else -1.5 for kind in (*_ENTITY_TYPES, "name", "no name")}
    prior |= {"phrase": _OF_PHRASES, "date": _OF_DATES, "person": _OF_PARTIES, "organization": _OF_PARTIES}.get(
        slot.type, {}
    )
    prior |= _OF_QUANTITIES if slot.is_numeric else {}
    if slot.contains:
        prior |= {f"gazetteer={kind}": 2.0 for kind in ("state", "abbreviation", "country")}
    if target.name not in template.slots:
        return prior
    others = (other for other in template.slots if other != target.name)
    prior |= {
        vote_feature(voter.name, for_slot(other)): _OTHER_SLOT_WEIGHT for other in others for voter in panel.voters
    }
    prior[f"first_about={target.name}"] = _LATE_START_WEIGHT
    question = plain_words(template.question_of(target.name))
    if question[:2] == ["how", "many"]:
        prior |= _OF_COUNTS | ({"counts_people=False": -0.7} if "people" in question else {})
    else:
        prior |= _OF_AMOUNTS
    wants_time = slot.type == "phrase" and asks_for("time", question[:3])
    if slot.type in ("money", "percent", "time", "choice") or wants_time or wants_money(slot, question):
        # The type alone leaves few candidates, so a reader that passes one over counts for less.
        prior |= {name: weight / 2 for name, weight in panel.only(costly=True).prior_weights.items()}
    if slot.choices:
        prior |= CHOICE_PRIORS
    elif slot.is_numeric or slot.type == "time":
        prior |= quantity_priors(slot, [*question, *template.hints_of(target.name)])
    for stem in stems_of(question):
        prior |= {
            stem_cue(stem): _ASKED_WEIGHT,
            counted_cue(stem): _ASKED_WEIGHT,
            f"sentence_has={stem}": _IN_SENTENCE_WEIGHT,
            f"only_a={stem}": _ECHO_WEIGHT,
        }
    for hint in template.hints_of(target.name):
        prior |= {
            stem_cue(hint): _HINT_WEIGHT,
            counted_cue(hint): _COUNTED_WEIGHT,
            f"sentence_has={hint[:4]}": _IN_SENTENCE_WEIGHT,
            f"zero:{hint_cue(hint, True)}": 1.2,
            f"zero:{hint_cue(hint, False)}": -0.6,
        }
    return prior | role_priors(template, target.name) | slot.priors


def scale_of(cue: str) -> float:
    """How far its weight is expected to stray from the prior: less for a word somewhere nearby than for a role."""
    return _SCALES.get(cue.partition("=")[0], 1.0)
