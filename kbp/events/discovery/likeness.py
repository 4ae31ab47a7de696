"""Could two values, as two texts write them, be one?"""

from functools import lru_cache

from kbp.text.matching import EXACT_TYPES, company_core, fact_keys, mention_keys, models_agree
from kbp.text.period import Period
from kbp.text.references.titles import HONORIFICS
from kbp.text.words import plain_words

_NEAR_DATE = 0.4  # the day before or after, or a month that holds it
_SAME_ENDING = 0.7
_FEWEST_WORDS = {"person": 1, "phrase": 1, "organization": 2}  # that can stand for a longer value which ends in them


def likeness(one: str, other: str, slot_type: str) -> float:
    """From 0, if they differ, to 1."""
    if one == other:
        return 1.0
    if slot_type == "date":
        mine, theirs = Period.of_iso(one), Period.of_iso(other)
        return _NEAR_DATE * ((max(mine.earliest, theirs.earliest) - min(mine.latest, theirs.latest)).days <= 1)
    if slot_type in EXACT_TYPES:
        return 0.0
    (full, short), (other_full, other_short) = _keys(one, slot_type), _keys(other, slot_type)
    if full & other_short or short & other_full:
        return float(slot_type != "product" or models_agree(one, other))
    return _SAME_ENDING * (slot_type in _FEWEST_WORDS and _end_alike(one, other, slot_type))


def keys_of(value: str, slot_type: str) -> frozenset[str]:
    """Two spellings of one value nearly always share one."""
    full, short = _keys(value, slot_type)
    return full | short


@lru_cache(200_000)
def _keys(value: str, slot_type: str) -> tuple[frozenset[str], frozenset[str]]:
    return frozenset(fact_keys(value, slot_type)), frozenset(mention_keys(value, slot_type))


def _end_alike(one: str, other: str, slot_type: str) -> bool:
    """As "Dr. Voss" and "Clara Voss" do, "rattle" and "wooden rattles", or "Orna Motor Co" and "Orna Motors"."""
    short, long = sorted((_stems(one, slot_type), _stems(other, slot_type)), key=len)
    return len(short) >= _FEWEST_WORDS[slot_type] and long[-len(short) :] == short


@lru_cache(200_000)
def _stems(value: str, slot_type: str) -> list[str]:
    words = plain_words(value)
    if slot_type == "person":
        return [word for word in words[:-1] if word not in HONORIFICS] + words[-1:]
    return [word.removesuffix("s") for word in (company_core(words) if slot_type == "organization" else words)]
