"""The full-text index. It only narrows a search: whoever asks confirms each hit on the text."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from kbp.db.connection import Database
from kbp.formats.document import Document
from kbp.text.prose import plain_text
from kbp.text.words import plain_words

# A chunk holds no positions, so PostgreSQL's limits on them cannot lose a word. Being short stands in for nearness.
_CHUNK_WORDS = 400
_LONGEST_PHRASE = 12  # words: chunks overlap by this much, so a phrase always lies whole in one


class Body(NamedTuple):
    id: str
    raw: str
    tagged: bool


def index_documents(db: Database, documents: Iterable[Document | Body]) -> None:
    store_chunks(db, chain.from_iterable(map(chunks_of, documents)))  # as a stream, since they may be a whole source


def store_chunks(db: Database, chunks: Iterable[tuple[str, str]]) -> None:
    db.copy("chunks", ["document", "words"], chunks)


def query_for(*phrases: str) -> str:
    """A tsquery for the chunks that hold every word of these phrases."""
    return " & ".join(word for phrase in phrases for word in plain_words(phrase)[:_LONGEST_PHRASE])


def search(db: Database, queries: Iterable[str]) -> dict[str, set[str]]:
    """The ids of the documents that may answer each query."""
    hits: dict[str, set[str]] = {query: set() for query in queries}
    asked = list(filter(None, hits))
    for number, document in db.rows(tuple[int, str], "corpus/search", queries=asked):
        hits[asked[number]].add(document)
    return hits


def chunks_of_all(documents: Iterable[Body]) -> list[tuple[str, str]]:
    return [chunk for document in documents for chunk in chunks_of(document)]


def chunks_of(document: Document | Body) -> Iterator[tuple[str, str]]:
    words = plain_words(plain_text(document.raw, document.tagged))
    for start in range(0, len(words), _CHUNK_WORDS):
        yield document.id, " ".join(set(words[start : start + _CHUNK_WORDS + _LONGEST_PHRASE]))
