"""Merge the ways in which a set of documents spells one value."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from kbp.text.matching import fact_keys, mention_keys

# The looser rules are good enough to label by, but would merge a city with its airport.
_MERGING_RULES = ("same_value", "same_model", "same_person", "short_name", "acronym", "surname")


def merge_spellings(mentions: Iterable[tuple[str, str]], slot_type: str) -> dict[str, str]:
    """Map each (value, mention type)'s value to the spelling under which it is reported."""
    mentions = list(mentions)
    counts = Counter(value for value, _ in mentions)
    if slot_type in ("number", "date"):
        return {value: value for value in counts}
    types: dict[str, Counter[str]] = defaultdict(Counter)
    for value, kind in mentions:
        types[value][kind] += 1
    groups: dict[str, list[str]] = {}
    claims: dict[str, str] = {}
    # Full forms first, so that "Orr" finds "Tom Orr"; of two full forms, the more frequent claims it.
    for value in sorted(counts, key=lambda value: (" " not in value, -counts[value], -len(value), value)):
        kind = types[value].most_common(1)[0][0]
        own_keys = [key for key in mention_keys(value, kind) if key.startswith(_MERGING_RULES)]
        leader = next((claims[key] for key in own_keys if key in claims), value)
        groups.setdefault(leader, []).append(value)
        for key in fact_keys(value, kind if kind == slot_type else "phrase"):
            claims.setdefault(key, leader)
    return {value: leader for leader, values in groups.items() for value in values}
