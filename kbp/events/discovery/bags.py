"""The start of a document as a bag of words. Bags are kept, so a corpus is soon screened again."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from kbp import text as text_package
from kbp.corpus.stored import versions
from kbp.db.bundled import digest_of
from kbp.db.cache import Cache
from kbp.db.connection import Database
from kbp.db.runs import fingerprint
from kbp.text.prose import plain_text
from kbp.text.words import plain_words

_RAW_START, _START, _OPENING = 6000, 3000, 400  # characters
_OPENING_WEIGHT, _START_WEIGHT = 0.5, 0.85


class _Start(NamedTuple):
    id: str
    raw: str
    tagged: bool


def starts_of(db: Database, ids: Sequence[str]) -> list[str]:
    rows = db.rows(_Start, "events/discovery/starts", ids=list(ids), length=_RAW_START)
    texts = {row.id: " ".join(plain_text(row.raw, row.tagged).split())[:_START] for row in rows}
    return [texts[document] for document in ids]


def made_of_starts(
    db: Database, producer: str, version: str, ids: Sequence[str], produce: Callable[[list[str]], Iterable[bytes]]
) -> list[bytes]:
    """What is made of each document's start. Its text is not read if that has been kept."""
    texts = {row.id: (row.id, row.text_hash, row.tagged) for row in versions(db, ids)}
    version = fingerprint(version, Path(__file__).read_bytes(), digest_of(Path(text_package.__file__).parent))
    inputs = [(document, texts[document]) for document in ids]
    return Cache(db).fetch(producer, version, inputs, lambda new: produce(starts_of(db, [own[0] for own in new])))


def bag_of(text: str) -> bytes:
    """How many words its opening has, the hashes of those, and the hashes of all."""
    opening = _words(text[:_OPENING])
    return np.array([len(opening), *map(crc32, map(str.encode, opening + _words(text)))], "<u4").tobytes()


def bags_of(db: Database, ids: Sequence[str]) -> list[bytes]:
    return made_of_starts(db, "bags", "", ids, lambda texts: map(bag_of, texts))


class Vocabulary:
    """Gives tf-idf vectors of a text's opening, and of more of it."""

    def __init__(self, texts: Sequence[str]) -> None:
        fitted = TfidfVectorizer(analyzer=_words, min_df=1 + (len(texts) > 50))
        fitted.fit([f"{text} the" for text in texts])  # or texts with no words would have no vocabulary
        words = fitted.get_feature_names_out().tolist()
        self.rarity = dict(zip(words, ((fitted.idf_ - 1) / np.log(len(texts) + 1)).tolist(), strict=True))
        self._hashes, columns = np.unique([crc32(word.encode()) for word in words], return_index=True)
        self._idf = fitted.idf_[columns]

    def vectors(self, bags: Sequence[bytes]) -> csr_matrix:
        hashed = [np.frombuffer(bag, "<u4") for bag in bags]
        openings, starts = [own[1 : own[0] + 1] for own in hashed], [own[own[0] + 1 :] for own in hashed]
        return hstack([_OPENING_WEIGHT * self._weighed(openings), _START_WEIGHT * self._weighed(starts)], "csr")

    def _weighed(self, texts: Sequence[np.ndarray]) -> csr_matrix:
        hashes, rows = np.concatenate(texts), np.repeat(np.arange(len(texts)), list(map(len, texts)))
        columns = np.minimum(np.searchsorted(self._hashes, hashes), len(self._hashes) - 1)
        known = self._hashes[columns] == hashes
        counts = csr_matrix((np.ones(known.sum()), (rows[known], columns[known])), (len(texts), len(self._hashes)))
        counts.data = (1 + np.log(counts.data)) * self._idf[counts.indices]
        return normalize(counts)


def _words(text: str) -> list[str]:
    return [word for word in plain_words(text) if len(word) > 1 and word.isalpha()]
