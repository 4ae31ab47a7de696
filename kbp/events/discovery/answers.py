"""What the model makes of some parts of documents, read as one event. It is kept, so that each is worked out once."""

import zlib
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import TypeAdapter

from kbp.corpus.spans import Span
from kbp.corpus.stored import versions
from kbp.db.cache import Cache
from kbp.db.connection import Database
from kbp.db.runs import fingerprint
from kbp.events.aggregation import with_mention_ids
from kbp.events.dossier import Candidate, Dossier, read_dossiers
from kbp.events.models import Account, Prediction
from kbp.events.models.pooled import Pooled
from kbp.events.relevance import Relevance
from kbp.events.template import Template
from kbp.events.traces import accounts_of
from kbp.extraction.training import Trained

T = TypeVar("T")

_WORDS_A_PASSAGE_ASKED = 200  # a short story has its news in one passage, and a pile has many such stories


class Part(NamedTuple):
    """The sentences of a document that tell of one event."""

    document: str
    start: int = 0  # the character at which it begins, or 0 for the part that opens the document
    sentences: tuple[int, ...] | None = None  # None for all

    @property
    def id(self) -> tuple[str, int]:
        return self.document, self.start


class Group(NamedTuple):
    parts: tuple[Part, ...]
    key: str = ""  # the template's, as the text writes it


@dataclass
class Answer:
    predictions: list[Prediction]
    accounts: list[Account]
    support: dict[str, float]  # for each slot that a costly voter was asked about, the score of its best answer


class Answerer:
    def __init__(self, db: Database, template: Template, trained: Trained) -> None:
        self.db, self.template, self.trained = db, template, trained
        self.version = fingerprint(trained.run, template.model_dump_json())
        self._producer = f"answers of {template.name}"

    def answers(self, groups: Sequence[Group]) -> list[Answer]:
        """The documents must have been annotated."""
        kept = Cache(self.db).fetch(
            self._producer,
            self.version,
            self._inputs(groups),
            lambda new: (packed(Answer, self._answer(*read)) for read in self._read([group for group, _ in new])),
        )
        return [unpacked(Answer, own) for own in kept]

    def _inputs(self, groups: Sequence[Group]) -> list[tuple[str, tuple[Group, list[int | None]]]]:
        serials = {row.id: row.serial for row in versions(self.db, {p.document for g in groups for p in g.parts})}
        return [(own.parts[0].document, (own, [serials[part.document] for part in own.parts])) for own in groups]

    def unanswered(self, groups: Sequence[Group]) -> list[Group]:
        return [group for group, _ in Cache(self.db).missing(self._producer, self.version, self._inputs(groups))]

    def dossiers(self, groups: Sequence[Group]) -> Iterator[Dossier]:
        """Of the whole documents."""
        relevance = Relevance({str(n): {part.document: "" for part in own.parts} for n, own in enumerate(groups)})
        relevance.keys = {str(n): {self.template.key_of(own.key)} for n, own in enumerate(groups) if own.key}
        return read_dossiers(self.db, self.template, relevance)

    def _read(self, groups: Sequence[Group]) -> Iterator[tuple[Dossier, dict[str, list[int]]]]:
        for group, dossier in zip(groups, self.dossiers(groups), strict=True):
            kept: dict[str, list[int]] = {}
            for part in group.parts:
                if part.sentences is not None:
                    kept[part.document] = sorted([*kept.get(part.document, []), *part.sentences])
            yield _cut(dossier, kept), kept

    def _answer(self, dossier: Dossier, kept: dict[str, list[int]]) -> Answer:
        fitted, words = self.trained.fitted, sum(len(own.words) for story in dossier.stories for own in story.sentences)
        model = Pooled(1 + words // _WORDS_A_PASSAGE_ASKED)
        predictions = [_renumbered(own, kept) for own in model.predict(fitted, dossier)]
        predictions = with_mention_ids(self.db, predictions)
        accounts = accounts_of(model, fitted, dossier, predictions)
        return Answer(predictions, accounts, model.support(fitted, dossier))


def _cut(dossier: Dossier, kept: dict[str, list[int]]) -> Dossier:
    """As if each of these documents had no other sentences."""
    if not kept:
        return dossier
    stories, numbers = {story.id: story for story in dossier.stories}, {}
    for name, own in kept.items():
        story, numbers[name] = stories[name], {number: position for position, number in enumerate(own)}
        stories[name] = replace(
            story, sentences=[story.sentences[n] for n in own], has_title=story.has_title and not own[0]
        )

    def moved(candidates: Sequence[Candidate]) -> list[Candidate]:
        return [
            replace(c, story=stories[c.story.id], number=numbers[c.story.id][c.number]) if c.story.id in kept else c
            for c in candidates
            if c.story.id not in kept or c.number in numbers[c.story.id]
        ]

    mentions = {name: moved(getattr(dossier, name)) for name in ("candidates", "individuals", "dates")}
    return replace(dossier, stories=list(stories.values()), **mentions)  # type: ignore[arg-type]


def _renumbered(prediction: Prediction, kept: dict[str, list[int]]) -> Prediction:
    if isinstance(span := prediction.mention, Span) and span.document in kept:
        return prediction._replace(mention=span._replace(sentence=kept[span.document][span.sentence]))
    return prediction


def packed(kind: type[T], value: T) -> bytes:
    return zlib.compress(_adapter(cast(Hashable, kind)).dump_json(value), 1)


def unpacked(kind: type[T], content: bytes) -> T:
    value: T = _adapter(cast(Hashable, kind)).validate_json(zlib.decompress(content))
    return value


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
