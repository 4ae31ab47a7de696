"""What several jobs read of the stored documents."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

from kbp.db.connection import Database


class StoredText(NamedTuple):
    id: str
    raw: str
    tagged: bool
    title: str | None
    date: datetime.date | None
    date_start_char: int | None
    date_end_char: int | None


class Version(NamedTuple):
    id: str
    source: int
    text_hash: str
    date: datetime.date | None
    title: str | None
    tagged: bool
    serial: int | None  # of its annotation


def stored_texts(db: Database, ids: Iterable[str]) -> list[StoredText]:
    return db.rows(StoredText, "corpus/texts", ids=list(ids))


def cited_as(document: str, page: int | None) -> str:
    return f"{document} (page {page})" if page else document


def versions(db: Database, ids: Iterable[str]) -> list[Version]:
    return db.rows(Version, "corpus/versions", ids=list(ids))
