"""Store documents. A known id with other content replaces the old document and all that pointed into it."""

import datetime
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from psycopg.types.json import Jsonb

from kbp.batching import sized_batches
from kbp.corpus.search import Body, chunks_of, chunks_of_all, index_documents, store_chunks
from kbp.db.connection import Database
from kbp.db.runs import fingerprint
from kbp.db.sources import Digests, LoadCounts, load_sources, sort_out, without_conflicts
from kbp.db.staging import keeping_aliases
from kbp.errors import InputError
from kbp.formats.document import Document
from kbp.formats.documents import documents_on, read_documents, shared_ids
from kbp.formats.dumps import PAGE_READERS, dump_kind, read_pages
from kbp.formats.frames import Readable
from kbp.formats.pages import Page
from kbp.progress import Tally, counted, listed, log
from kbp.text.prose import without_markup
from kbp.workers import in_workers, usable_cores

_COLUMNS = [
    *("id", "source", "title", "date", "date_start_char", "date_end_char"),
    *("raw", "tagged", "extra", "text_hash", "digest", "page_starts"),
]
_BATCH_CHARACTERS = 2_000_000
_BATCHES_BEFORE_WORKERS = 3  # a smaller file is not worth starting them


class _Hashed(NamedTuple):
    document: Document
    text_hash: str
    digest: str
    chunks: list[tuple[str, str]] | None = None  # if a worker has made them


class _StoredDocument(NamedTuple):
    name: str
    digest: str
    own_digest: str | None
    text_hash: str
    title: str | None
    date: datetime.date | None
    tagged: bool


def load_documents(db: Database, paths: Sequence[Readable], renames: Mapping[str, str], skip_bad: bool) -> LoadCounts:
    replaced, namesakes = Tally(), shared_ids(Path(path.name) for path in paths if isinstance(path, Path))

    def read(path: Readable) -> Iterator[_Hashed | InputError]:
        if isinstance(path, Path) and (kind := dump_kind(path)) and kind in PAGE_READERS:
            # A dump's titles differ, and to remember them would make memory grow.
            return keeping_aliases(db, path, "documents", None, read_pages(path, kind, partial(_indexed, path)))
        documents = keeping_aliases(db, path, "documents", None, read_documents(path, renames, namesakes))
        hashed = (item if isinstance(item, InputError) else _hash(item) for item in documents)
        return without_conflicts(hashed, lambda h: (h.document.id, h.digest, h.document.file, h.document.line))

    def store(source: int, documents: Iterator[_Hashed], counts: LoadCounts) -> None:
        batches = sized_batches(documents, lambda item: len(item.document.raw), _BATCH_CHARACTERS)
        stored = (_store_batch(db, source, batch, counts, replaced) for batch in batches)
        unindexed = filter(None, stored)
        for bodies in islice(unindexed, _BATCHES_BEFORE_WORKERS):
            index_documents(db, bodies)
        for chunks in in_workers(chunks_of_all, zip(unindexed), usable_cores()):
            store_chunks(db, chunks)

    counts = load_sources(db, paths, "documents", read, store, settings=renames, skip_bad=skip_bad)
    if replaced.count:
        log.warning(
            "Replaced %s under a known id: %s. Mentions, labels, fills and events from the old text were removed.",
            *(counted(replaced.count, "document"), listed(replaced.examples, total=replaced.count)),
        )
    if counts.added or counts.changed:
        db.execute("corpus/settle_index")
        db.analyze_if_grown("documents", "chunks")
    return counts


def withdraw_documents(db: Database, source: int) -> int:
    """Remove a source's documents and bring back those that they had replaced. Returns how many came back."""
    db.execute("corpus/drop_superseded", source=source, ids=None)
    ids = db.column(str, "corpus/documents_of_source", source=source)
    db.execute("corpus/delete_documents", ids=ids)
    restored = db.rows(Body, "corpus/restore_superseded", ids=ids)
    index_documents(db, restored)
    return len(restored)


def _hash(document: Document) -> _Hashed:
    text_hash = hashlib.sha256(document.raw.encode()).hexdigest()[:32]
    pages = document.page_starts or ()
    digest = fingerprint(text_hash, document.title, document.date, document.tagged, document.extra, *pages)
    return _Hashed(document, text_hash, digest)


def _indexed(path: Path, page: Page) -> Iterator[_Hashed]:
    for document in documents_on(path, page):
        yield _hash(document)._replace(chunks=list(chunks_of(document)))


def _store_batch(db: Database, source: int, batch: list[_Hashed], counts: LoadCounts, gone: Tally) -> list[Body]:
    """Returns the documents that have yet to be indexed. Those that were replaced are added to `gone`."""
    incoming = {item.document.id: item for item in batch}
    stored = db.rows(_StoredDocument, "corpus/stored_digests", ids=list(incoming), source=source)
    digests = (Digests(row.name, row.digest, row.own_digest) for row in stored)
    added, changed, twins = sort_out({name: item.digest for name, item in incoming.items()}, digests, counts)
    counts.unchanged += len(batch) - len(incoming)
    same_text = {row.name for row in stored if _has_same_text(incoming[row.name], row)}
    replaced = [name for name in changed if name not in same_text]
    if changed or twins:
        db.execute("corpus/drop_superseded", source=source, ids=changed + twins)
        db.execute("corpus/supersede", source=source, ids=changed)
        db.execute("corpus/delete_documents", ids=replaced)
        db.execute("outcomes/drop")
        updates = [_beside_text(incoming[name]) for name in same_text.intersection(changed)]
        db.execute("corpus/update_extra", source=source, documents=Jsonb(updates))
        db.copy("superseded_documents", _COLUMNS, (_row(source, incoming[name]) for name in twins))
    db.copy("documents", _COLUMNS, (_row(source, incoming[name]) for name in added + replaced))
    for name in replaced:
        gone.add(name)
    new = [incoming[name] for name in added + replaced]
    store_chunks(db, (chunk for item in new for chunk in item.chunks or ()))
    return [Body(own.id, own.raw, own.tagged) for own, _, _, chunks in new if chunks is None]


def _has_same_text(hashed: _Hashed, stored: _StoredDocument) -> bool:
    document = hashed.document
    same_title = document.title in (stored.title, without_markup(stored.title or ""))
    return same_title and (hashed.text_hash, document.date, document.tagged) == (
        stored.text_hash,
        stored.date,
        stored.tagged,
    )


def _beside_text(hashed: _Hashed) -> dict[str, object]:
    own = {name: getattr(hashed.document, name) for name in ("id", "title", "extra", "page_starts")}
    return {**own, "digest": hashed.digest}


def _row(source: int, hashed: _Hashed) -> tuple[object, ...]:
    document = hashed.document
    return (
        *(document.id, source, document.title, document.date, *(document.date_span or (None, None))),
        *(document.raw, document.tagged, Jsonb(document.extra), hashed.text_hash, hashed.digest),
        document.page_starts,
    )
