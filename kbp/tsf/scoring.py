"""The TAC metric, beside the DCT-WITHIN baseline, and how often the filler was found."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from kbp.db.connection import Database
from kbp.errors import KbpError
from kbp.formats.relations import SLOTS, Bounds, slot_named
from kbp.formats.tac import Query
from kbp.formats.tac_keys import Response, read_responses
from kbp.progress import listed, log
from kbp.tsf.documents import cited_documents, date_of, names
from kbp.tsf.filling import query_pairs
from kbp.tsf.labelling import TASK


class Accuracy(NamedTuple):
    queries: int
    accuracy: float
    baseline: float | None  # None without the queries, which name each one's document


class Finding(NamedTuple):
    precision: float
    recall: float
    f1: float


@dataclass
class Score:
    total: Accuracy
    slots: dict[str, Accuracy]
    filler: Finding
    invalid_gold: int  # dropped
    empty_gold: int  # dropped: no bound is known
    invalid_answers: int  # scored 0

    def as_json(self) -> dict[str, Any]:
        def rounded(figures: Accuracy | Finding) -> dict[str, float | None]:
            return {name: value and round(value, 1) for name, value in figures._asdict().items()}

        counts = {name: getattr(self, name) for name in ("invalid_gold", "empty_gold", "invalid_answers")}
        slots = {slot: rounded(figures) for slot, figures in self.slots.items()}
        return {**rounded(self.total), **counts, "filler": rounded(self.filler), "slots": slots}


def quality(system: Bounds, gold: Bounds) -> float:
    def years(day: date) -> float:
        return day.year + day.month / 12 + day.day / 365

    return mean(
        1 / (1 + abs(years(said) - years(true))) if said and true else float(said == true)
        for said, true in zip(system, gold, strict=True)
    )


def score(db: Database, gold_file: Path, submission: Path, queries: Sequence[Query] | None) -> Score:
    key, answers = read_responses(gold_file), read_responses(submission)
    gold = {name: response for name, response in key.items() if response.is_valid and any(response.bounds)}
    if not gold or not key.keys() & answers.keys():
        raise KbpError(f"{gold_file} has no valid tuple for any query in {submission}. Is the gold file named first?")
    asked = {query.id: query for query in queries or _queries_filled(db)}
    if unknown := sorted(gold.keys() - asked.keys()):
        log.warning("Pass --queries for the baseline and to check fillers; these are unknown: %s", listed(unknown))
    other_slot = [name for name, true in gold.items() if name in answers and answers[name].slot != true.slot]
    if other_slot:
        examples = (f"{name} ({answers[name].slot}, not {gold[name].slot})" for name in other_slot)
        log.warning("Scored 0, because the answer's slot is not the gold file's: %s", listed(examples))
    scoring = {name for name, said in answers.items() if said.is_valid and any(said.bounds)}.difference(other_slot)
    documents = cited_documents(db, (query.document for query in asked.values()))
    qualities = defaultdict(list)
    for name, true in gold.items():
        day = date_of(asked[name].document, documents.get(asked[name].document)) if name in asked else None
        qualities[true.slot].append(
            (
                quality(answers[name].bounds, true.bounds) if name in scoring else 0.0,
                quality(Bounds(t2=day, t3=day), true.bounds) if day else 0.0,
            )
        )

    def accuracy(pairs: list[tuple[float, float]]) -> Accuracy:
        ours, baseline = (100 * mean(column) for column in zip(*pairs, strict=True))
        return Accuracy(len(pairs), ours, None if unknown else baseline)

    invalid = {name for name, response in key.items() if not response.is_valid}
    judged = {name: said for name, said in answers.items() if name in key and name not in invalid and any(said.bounds)}
    return Score(
        total=accuracy([pair for pairs in qualities.values() for pair in pairs]),
        slots={slot: accuracy(qualities[slot]) for slot in SLOTS if slot in qualities},
        filler=_finding(db, judged, gold, asked),
        invalid_gold=len(invalid),
        empty_gold=len(key) - len(gold) - len(invalid),
        invalid_answers=sum(not said.is_valid for name, said in answers.items() if name in gold),
    )


def _queries_filled(db: Database) -> list[Query]:
    stored = db.value("tsf/latest_queries", task=TASK) or {}
    return [
        Query(name, slot_named(slot), slot, entity, document, filler)
        for name, (slot, entity, document, filler) in stored.get("queries", {}).items()
    ]


def _finding(
    db: Database, answers: Mapping[str, Response], gold: Mapping[str, Response], asked: Mapping[str, Query]
) -> Finding:
    """An answer has found the filler if the key has a tuple for it and every line's filler offsets name it."""
    documents = cited_documents(db, (document for said in answers.values() for document, _ in said.citations))
    pairs = {(pair.entity, pair.slot, pair.filler): pair for pair in query_pairs(db, list(asked.values()), {})}

    def cites_filler(name: str) -> bool:
        if name not in asked:
            return True
        filler = pairs[asked[name].entity, asked[name].slot, asked[name].filler].sides["filler"]
        return all(d in documents and names(filler, documents[d], offsets) for d, offsets in answers[name].citations)

    right = sum(cites_filler(name) for name, said in answers.items() if name in gold and said.slot == gold[name].slot)
    return Finding(100 * right / (len(answers) or 1), 100 * right / len(gold), 200 * right / (len(answers) + len(gold)))
