"""Find the few paragraphs of the corpus that can state or date a pair's relation, before anything is parsed."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from kbp.corpus.search import query_for, search
from kbp.corpus.texts import Text, Texts
from kbp.db.connection import Database
from kbp.extraction.pairs import Pair
from kbp.text.references import Reference, SoughtEntity

_SHORT_DOCUMENT = 1_200  # characters: such a document is read whole
_MOST_PARAGRAPHS = 10  # of one document
_LONGEST_SECTION = 8  # paragraphs
_MOST_TELLING = 10  # documents that speak of a start or an end
_MOST_AT_EACH_END = 4  # of the others only the earliest and the latest can move a bound
_NEARBY = 150  # characters

_CHANGE = re.compile(
    r"\b(?:join|appoint|nam(?:ed|ing)|elect|bec[ao]m|hire|sign(?:ed|ing)|marri|wed|moved|settled|succe[es]|replac|sworn|"
    r"took|takes? (?:over|office)|resign|retir|quit|le(?:ft|av)|step|fired|oust|dismiss|sack|divorc|separat|"
    r"expir|since|until|former|died?\b|death|ex-)",
    re.IGNORECASE,
)
_MOVE = re.compile(r"\b(?:joined|signed (?:a|for|with)|moved to|transferred|appointed|married|divorced?)\b")
_DEATH = re.compile(r"\b(?:die[ds]|death|killed|assassinated|murdered|passed away)\b", re.IGNORECASE)
_LEANS_ON_LAST = re.compile(r"\W*(?:He|She|His|Her|They|Their|The (?:couple|marriage))\b")
_RELATIVE_DATE = re.compile(r"\b(?:later|following|next|same|that (?:year|month|summer|season))\b")
_YEAR = re.compile(r"\b\d{4}\b")


@dataclass
class Excerpt:
    """What is to be read of one document for one pair."""

    text: Text
    holder: SoughtEntity  # in a symmetric relation, the one whom the document is about
    other: SoughtEntity
    swapped: bool
    people: dict[int, list[Reference]]  # the references to the holder, by paragraph
    others: dict[int, list[Reference]]
    on_holder: bool
    on_other: bool
    numbers: list[int]  # of the paragraphs
    telling: int  # how many of them speak of a start or an end


def possible_documents(db: Database, pairs: Sequence[Pair]) -> dict[Pair, set[str]]:
    """Those that each pair brings, and those that the index proposes for it."""
    queries = {pair: set(_queries(pair) if pair.searches else ()) for pair in pairs}
    hits = search(db, {query for own in queries.values() for query in own})
    return {pair: set(pair.documents).union(*(hits[query] for query in queries[pair])) for pair in pairs}


def find_excerpts(db: Database, pairs: Sequence[Pair], texts: Texts) -> dict[Pair, list[Excerpt]]:
    seekers = defaultdict(list)
    for pair, documents in possible_documents(db, pairs).items():
        for document in documents:
            seekers[document].append(pair)
    excerpts: dict[Pair, list[Excerpt]] = {pair: [] for pair in pairs}
    for text in texts.read(seekers.keys()):
        for pair in seekers[text.id]:
            if excerpt := _excerpt(pair, text):
                excerpts[pair].append(excerpt)
                if len(excerpts[pair]) > 4 * _MOST_TELLING:
                    excerpts[pair] = _best(pair, excerpts[pair])
    return {pair: _best(pair, own) for pair, own in excerpts.items()}


def _queries(pair: Pair) -> Iterator[str]:
    """The holder's full name, or their surname near the other's name."""
    sides = (
        [(pair.holder, pair.other), (pair.other, pair.holder)]
        if pair.relation.symmetric
        else [(pair.holder, pair.other)]
    )
    for holder, other in sides:
        yield from map(query_for, holder.search_phrases())
        for surname in holder.short_phrases():
            yield from (query_for(surname, name) for name in other.search_phrases() or other.short_phrases())


def _excerpt(pair: Pair, text: Text) -> Excerpt | None:
    swapped = pair.relation.symmetric and text.is_page_on(pair.other) and not text.is_page_on(pair.holder)
    holder, other = (pair.other, pair.holder) if swapped else (pair.holder, pair.other)
    near = [character for document, character in pair.stated_at if document == text.id]
    people = text.references(holder, near)
    others = text.references(other, near) if people else {}
    if not others or (text.id not in pair.documents and not _both_named(people, others, other.kind)):
        return None
    on_holder, on_other = text.is_page_on(holder), other.kind in ("organization", "name") and text.is_page_on(other)
    anchors = others if on_holder else people
    if other.kind == "person" and on_holder:
        anchors = {number: found for number, found in others.items() if _is_apart(found, people.get(number, []))}
    numbers = _paragraphs_to_read(text, anchors, people, others, on_holder or on_other)
    telling = sum(_tells_of_change(text.paragraphs[number].text, anchors.get(number, [])) for number in numbers)
    return Excerpt(text, holder, other, swapped, people, others, on_holder, on_other, numbers, telling)


def _forms(references: dict[int, list[Reference]]) -> set[str]:
    return {reference.form for found in references.values() for reference in found}


def _both_named(people: dict[int, list[Reference]], others: dict[int, list[Reference]], other_kind: str) -> bool:
    """Care with namesakes: a surname alone counts only beside the other, and where nobody else bears it."""
    holder_forms, other_forms = _forms(people), _forms(others)
    if other_kind == "person":
        named = ["full" in holder_forms, "full" in other_forms]
        return all(named) or (any(named) and "given" in (holder_forms if named[1] else other_forms))
    beside = [
        (mine.form, theirs.form, mine.start - theirs.end)
        for number in people.keys() & others.keys()
        for mine in people[number]
        for theirs in others[number]
        if max(mine.start - theirs.end, theirs.start - mine.end) < 40
    ]
    if "full" in holder_forms:
        return "full" in other_forms or bool(beside)
    reach = 1 if other_kind == "title" else 25  # "President Orr", "Corlan chairman Orr"
    introduced = any((mine, theirs) == ("short", "full") and 0 < gap <= reach for mine, theirs, gap in beside)
    return introduced and "namesake" not in holder_forms


def _is_apart(found: Iterable[Reference], partners: Sequence[Reference]) -> bool:
    """A couple may share a surname, and then the bare surname is the page's subject."""
    taken = {reference.end for reference in partners if reference.form != "namesake"}
    return any(reference.form != "namesake" and reference.end not in taken for reference in found)


def _tells_of_change(paragraph: str, found: Sequence[Reference]) -> bool:
    return any(_CHANGE.search(paragraph, max(r.start - _NEARBY, 0), r.end + _NEARBY) for r in found)


def _paragraphs_to_read(
    text: Text,
    anchors: dict[int, list[Reference]],
    people: dict[int, list[Reference]],
    others: dict[int, list[Reference]],
    is_page: bool,
) -> list[int]:
    texts = text.texts
    if text.size <= _SHORT_DOCUMENT and (text.date is None or any(map(_CHANGE.search, texts))):
        return list(range(len(texts)))

    def worth(number: int) -> int:
        named = any(reference.form == "full" for reference in anchors[number])
        together = number in people and number in others
        changes = _tells_of_change(texts[number], anchors[number])
        return 3 * changes + 2 * (together or is_page) + named + (is_page and bool(_YEAR.search(texts[number])))

    ranked = sorted((number for number in anchors if worth(number) > 1), key=lambda number: (-worth(number), number))
    chosen = set(ranked[:_MOST_PARAGRAPHS])
    for number in sorted(chosen):
        following = "".join(texts[number + 1 : number + 2])
        if is_page and _is_heading(text, number):
            chosen.update(_section_ends(text, number))
        elif _CHANGE.search(following) and (is_page or _LEANS_ON_LAST.match(following)):
            chosen.add(number + 1)
        if is_page:
            later = range(number + 1, min(number + _MOST_PARAGRAPHS, len(texts)))
            chosen.update([n for n in later if n not in anchors and _MOVE.search(texts[n])][:2])
        if is_page and _RELATIVE_DATE.search(texts[number], 0, _NEARBY):
            chosen.add(number - 1)
    if chosen:
        deaths = [n for n, found in people.items() if any(_DEATH.search(texts[n], r.start, r.end + 60) for r in found)]
        chosen |= {*deaths[:2], *([text.lead] if is_page or text.lead in people else [])}
    return sorted(number for number in chosen if 0 <= number < len(texts))


def _is_heading(text: Text, number: int) -> bool:
    return len(text.words(number)) < 8 and not _YEAR.search(text.paragraphs[number].text)


def _section_ends(text: Text, heading: int) -> Iterable[int]:
    """A section, and the opening of the next, which often says when this one's subject was left."""
    later = range(heading + 2, min(heading + _LONGEST_SECTION, len(text.paragraphs)))
    following = next((number for number in later if _is_heading(text, number)), None)
    return range(heading + 1, following + 2 if following else heading + 2)


def _best(pair: Pair, excerpts: list[Excerpt]) -> list[Excerpt]:
    """A bounded choice that does not depend on the order in which documents were loaded."""
    excerpts = sorted((e for e in excerpts if e.numbers), key=lambda e: (e.text.date or datetime.date.min, e.text.id))
    telling = sorted(excerpts, key=lambda e: (not (e.on_holder or e.on_other), -e.telling))[:_MOST_TELLING]
    dated = [e for e in excerpts if e.text.date and e.people.keys() & e.others.keys()]
    ends = dated[:_MOST_AT_EACH_END] + dated[-_MOST_AT_EACH_END:]
    chosen = {e.text.id for e in (*telling, *ends)}.union(pair.documents)
    return [excerpt for excerpt in excerpts if excerpt.text.id in chosen]
