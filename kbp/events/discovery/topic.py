"""Which documents are on the topic of a kind of event. It needs no parsing, so this test comes first."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from scipy.special import expit
from sklearn.preprocessing import normalize

from kbp.batching import batches
from kbp.corpus.search import query_for
from kbp.db.connection import Database
from kbp.db.runs import fingerprint
from kbp.events.discovery.bags import Vocabulary, bag_of, bags_of, made_of_starts, starts_of
from kbp.events.template import Template
from kbp.learn.linear import Floats
from kbp.learn.positive_unlabelled import Separation, separate, sharpen
from kbp.reader import files
from kbp.reader.embedder import embed
from kbp.reader.publisher import EMBEDDER
from kbp.workers import in_workers

WORTH_READING = -2.0  # log-odds by topic, from which a reading could still make an event of a document

_TRUSTED, _MOST_READ = 0.5, 400
_CLEAR_PERCENTILE, _STILL_CLEAR = 75, 0.6  # evidence this far below that of the clearer documents gives even odds
_SAMPLE, _SAMPLE_BY_NAME = 2000, 200  # documents: drawn at random, and among those that have the template's name
_MOST_KNOWN = 400
_EMBEDDED, _MEANING_WEIGHT = 700, 0.3  # characters, and their weight beside the words
_SCREENED_AT_ONCE, _EMBEDDED_A_JOB = 5000, 20
_WORTH_OF_DESCRIPTION = 2  # known events
_FEW_EVENTS = 3  # with fewer, the documents most like the description stand in for them
_MOST_SEEDS, _NEARLY_AS_LIKE = 30, 0.8
_SLOPE, _SUREST = 12.0, (-8.0, 3.0)  # log-odds for the whole way from the usual negative to the usual positive
_FAR_BY_WORDS = 0.25  # of the same way: a document so far short of the boundary by its words alone is not embedded
# Log-odds by a document's share of the usual likeness: where the corpus gives no contrast, and in any case.
_BY_LIKENESS, _BY_UNLIKENESS = ((0.4, 1.0), (-1.2, 1.2)), ((0.0, 0.5), (-5.0, 0.0))
_LEAST_USUAL_LIKENESS = 0.3
# A few stories do not show how varied their kind is, so they count little against a document that has these shares
# of the usual likeness.
_STORIES_FOR_HALF_THE_VARIETY, _SPARED = 40, (0.45, 0.65)


class Topical(NamedTuple):
    """What speaks for a document's being on the topic, as log-odds."""

    against_corpus: float
    likeness: float


class Topic:
    def __init__(self, db: Database, template: Template, known: Mapping[str, str]) -> None:
        """`known` has the event of each document that is about one."""
        self._db, self._embedder = db, files.version(EMBEDDER)
        named = " | ".join(filter(None, [query_for(template.name), query_for(f"{template.name}s")]))
        sizes = {"size": _SAMPLE, "named_size": _SAMPLE_BY_NAME, "named": named}
        sample = db.column(str, "events/discovery/sample", known=list(known), **sizes)
        ids = [*sorted(known, key=lambda document: (known[document], document))[:_MOST_KNOWN], *sample]
        texts, count = starts_of(db, ids), len(ids) - len(sample)
        described = _described(template)
        self._vocabulary = Vocabulary([*texts, " ".join(described)])
        if self._embedder:  # first, so that the threads which embed the documents find the model loaded
            description = np.array(embed(described), float)
        else:
            description = self._vocabulary.vectors([bag_of(text) for text in described]).toarray()
        words, meanings = self._vocabulary.vectors(bags_of(db, ids)), self._meanings(ids)
        groups = np.unique([known[document] for document in ids[:count]], return_inverse=True)[1].astype(np.intp)

        compared = meanings if self._embedder else words
        description = normalize([description[0] + description[1:].mean(axis=0)])[0]
        self._anchor, likeness = _anchored(compared, groups, description)
        seeds = _most_like(compared[count:] @ description, groups.max(initial=-1) + 1 < _FEW_EVENTS)
        typical = np.concatenate([np.ones(count, bool), seeds])
        self._usual = max(
            likeness[typical].mean() if typical.any() else 0, _LEAST_USUAL_LIKENESS * bool(self._embedder)
        )

        self._ids, self._groups, self._likeness, self._by_words = ids, groups, likeness, words
        self._vectors = hstack([words, _MEANING_WEIGHT * meanings], "csr")
        self._adopt(separate(self._vectors, groups, likeness, seeds))

    def sharpen(self, evidence_in: Callable[[list[str]], dict[str, float]]) -> None:
        """Learn which of the documents near the topic are of other kinds, from what a reading of some of them finds.

        `evidence_in` gives that as log-odds. Only its differences count, as some questions suit a reader better.
        """
        if not (self._separation and self._separation.trust > _TRUSTED):
            return
        unknown = {document: sum(self._sampled[document]) for document in self._ids[len(self._groups) :]}
        near = sorted((document for document in unknown if unknown[document] >= WORTH_READING), key=fingerprint)
        if not (evidence := evidence_in(near[:_MOST_READ])):
            return
        clear = np.percentile(list(evidence.values()), _CLEAR_PERCENTILE) - _STILL_CLEAR
        labels = dict.fromkeys(unknown, 0.0) | dict.fromkeys(near, np.nan)
        labels |= {own: expit(2 * (evidence[own] - clear)) * expit(unknown[own] - WORTH_READING) for own in evidence}
        in_order = np.array([labels.get(document, 1.0) for document in self._ids])
        self._adopt(sharpen(self._separation, self._vectors, self._groups, in_order))

    def _adopt(self, found: Separation | None) -> None:
        self._separation, scores = found, found.scores if found else 0 * self._likeness
        self._variety_seen = 1 / (1 + (_STORIES_FOR_HALF_THE_VARIETY / found.positive.sum()) ** 2) if found else 0.0
        self._sampled = dict(zip(self._ids, map(self._topical, scores.tolist(), self._likeness.tolist()), strict=True))
        if found:
            by_words = found.contrast.scores(self._by_words, 0 * self._likeness)
            low, high = by_words[found.positive == 0].mean(), np.average(by_words, weights=found.positive)
            self._least_by_words = low + (high - low) * (found.boundary - _FAR_BY_WORDS)

    @property
    def rarity(self) -> dict[str, float]:
        """The inverse document frequency of the words that are not rare, from 0 to 1."""
        return self._vocabulary.rarity

    def screen(self, documents: Sequence[str]) -> Iterator[tuple[str, Topical]]:
        """Those that are plainly off the topic are left out."""
        yield from ((document, self._sampled[document]) for document in documents if document in self._sampled)
        found = self._separation
        for ids in batches((document for document in documents if document not in self._sampled), _SCREENED_AT_ONCE):
            words = self._vocabulary.vectors(bags_of(self._db, ids))
            if found and found.trust > _TRUSTED:
                kept = np.flatnonzero(found.contrast.scores(words, np.zeros(len(ids))) > self._least_by_words).tolist()
                ids, words = [ids[n] for n in kept], words[kept]
            if ids:
                meanings = self._meanings(ids)
                likeness = (meanings if self._embedder else words) @ self._anchor
                vectors = hstack([words, _MEANING_WEIGHT * meanings], "csr")
                scores = found.contrast.scores(vectors, likeness) if found else 0 * likeness
                yield from zip(ids, map(self._topical, scores.tolist(), likeness.tolist()), strict=True)

    def _topical(self, score: float, likeness: float) -> Topical:
        trust, boundary = (self._separation.trust, self._separation.boundary) if self._separation else (0.0, 0.0)
        share = likeness / self._usual if self._usual > 0 else 1.0
        alike = (1 - trust) * np.interp(share, *_BY_LIKENESS) + np.interp(share, *_BY_UNLIKENESS)
        least = _SUREST[0] * np.interp(share, _SPARED, [1, self._variety_seen])
        return Topical(trust * float(np.clip(_SLOPE * (score - boundary), least, _SUREST[1])), float(alike))

    def _meanings(self, ids: Sequence[str]) -> csr_matrix:
        """With no columns if the embedder is off."""
        if not (self._embedder and ids):
            return csr_matrix((len(ids), 0))
        packed = made_of_starts(self._db, "embedder", f"{self._embedder} {_EMBEDDED}", ids, _embedded)
        return csr_matrix(np.array([np.frombuffer(own, np.float16) for own in packed], float))


def _embedded(texts: list[str]) -> Iterator[bytes]:
    jobs = (([text[:_EMBEDDED] for text in batch],) for batch in batches(texts, _EMBEDDED_A_JOB))
    return (vector.tobytes() for vectors in in_workers(embed, jobs, threads=True) for vector in vectors)


def _described(template: Template) -> list[str]:
    """What it is, and then what is asked of it."""
    name = re.sub(r"[_-]", " ", template.name)
    return [
        f"{name}. {template.description}" if template.description else name,
        *map(template.question_of, template.slots),
    ]


def _anchored(vectors: csr_matrix, groups: NDArray[np.intp], description: Floats) -> tuple[Floats, Floats]:
    """The direction of the description and the known documents, and how near each row is, its own event aside."""
    count = len(groups)
    members = csr_matrix((1 / np.bincount(groups)[groups], (groups, np.arange(count))), (len(set(groups)), count))
    of_event = (members @ vectors[:count]).tocsr()
    total = np.asarray(of_event.sum(axis=0)).ravel() + _WORTH_OF_DESCRIPTION * description
    anchor = normalize([total])[0]
    likeness = vectors @ anchor
    for row, group in enumerate(groups.tolist()):
        rest = total - of_event[group].toarray().ravel()
        likeness[row] = (vectors[row] @ rest)[0] / (np.linalg.norm(rest) or 1)
    return anchor, likeness


def _most_like(likeness: Floats, is_wanted: bool) -> NDArray[np.bool_]:
    if not (is_wanted and len(likeness)):
        return np.zeros(len(likeness), dtype=bool)
    best = np.sort(likeness)[::-1][:_MOST_SEEDS]
    return np.asarray(likeness >= max(best[-1], _NEARLY_AS_LIKE * best[:3].mean(), 1e-9))
