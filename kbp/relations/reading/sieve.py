"""A cheap test on unparsed text: can this paragraph hold a relation at all? Only those that can are parsed."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from kbp.relations.reading import cues
from kbp.text.prose import Paragraph

_IRREGULAR = ("taught", "led", "ran", "left", "grew", "wives", "quit", "founded")
_ROLES = cues.TITLES | {"member", "employee", "owner", "boss"}
_TIES = cues.WORKS | cues.JOINS | cues.LEADS | cues.LEAVES | cues.MOVES | cues.HOMES | cues.MEMBERS
_RARE_TIES = cues.DWELLS | cues.DWELLERS | cues.MARRIES | cues.MARRIAGES | cues.SPOUSES
_WORD = r"[A-ZÀ-Þ][\w'’-]*[a-zß-ÿ]"
_FULL_NAME = rf"{_WORD} (?:[A-Z]\. ?)*(?:[a-z]{{2,3}} )?{_WORD}"
_NAME_OF_NAME = re.compile(rf"{_FULL_NAME}(?:, \d\d,|,)? (?:of|from) (?:the )?[A-Z]")
_SPEAKER = re.compile(rf"{_FULL_NAME}(?:,| said| told)|said {_WORD}")
_PERSON = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|who|Mrs?|Ms|Dr)\b")
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-ZÀ-Þ]")
_NEAR = 100  # characters
_SHORT_DOCUMENT = 600  # characters: parsing it costs little


def worth_parsing(paragraphs: Sequence[Paragraph], is_story: bool, own_cues: frozenset[str]) -> list[int]:
    """The numbers of the paragraphs. `own_cues` are those of declared relations."""
    texts = [paragraph.text for paragraph in paragraphs]
    if all(text.isupper() for text in texts):
        return [n for n, text in enumerate(texts) if _any_form(_ROLES | _RARE_TIES | own_cues).search(text.lower())]
    if not is_story and sum(map(len, texts)) <= _SHORT_DOCUMENT:
        return list(range(len(texts)))
    return [n for n, text in enumerate(texts) if not text.isupper() and _may_hold(text, is_story, own_cues)]


def _may_hold(text: str, is_story: bool, own_cues: frozenset[str]) -> bool:
    lowered = text.lower()
    if not _CAPITALISED.search(text):
        return False
    if _any_form(_RARE_TIES | own_cues).search(lowered) or _NAME_OF_NAME.search(text):
        return True
    if not is_story:
        return bool(_any_form(_ROLES | _TIES).search(lowered))
    # News is full of nameless spokesmen, and of companies that "lead" and "join".
    for role in _any_form(_ROLES, inflected=False).finditer(lowered):
        before, after = text[max(role.start() - _NEAR, 0) : role.start()], text[role.end() : role.end() + _NEAR]
        is_named = re.match(rf"(?:,| (?:of|for|at|and) [^.]{{2,50}},)? (?:{_WORD}|[A-Z]\.)", after)
        if is_named or re.search(rf"{_WORD}(?:, | (?:is|was|as|has|had|became|named|elected|will) )[^.]*$", before):
            return True
    tie = _any_form(cues.JOINS | {"work", "teach", "move"}).search(lowered)
    return bool(tie and _PERSON.search(text) and _SPEAKER.search(text))


@cache
def _any_form(lemmas: frozenset[str], *, inflected: bool = True) -> re.Pattern[str]:
    forms = {form for lemma in lemmas for form in _forms(lemma)} if inflected else lemmas
    irregular = _IRREGULAR if "leave" in lemmas else ()
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted({*forms, *irregular})))})\b")


def _forms(lemma: str) -> Iterable[str]:
    stem = lemma.removesuffix("e")
    endings = (f"{lemma}s", f"{stem}es", f"{stem}ed", f"{stem}ing", f"{lemma[:-1]}ied", f"{lemma[:-1]}ies")
    return lemma, *endings, f"{lemma}{lemma[-1]}ed", f"{lemma}{lemma[-1]}ing"
