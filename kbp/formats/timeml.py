"""A TimeML file: one tagged document, dated by the TIMEX3 that is marked as its creation time."""

import datetime
import html
import re
from contextlib import suppress
from pathlib import Path

from kbp.errors import InputError
from kbp.formats.document import LONGEST_DOCUMENT, Document
from kbp.formats.files import read_text, storable

_ID = re.compile(r"<(?:DOCID|DOCNO)>\s*+([^<\r\n]+)")
_TITLE = re.compile(r"<TITLE>([^<]*)</")
_WRITTEN = re.compile(
    r"""<TIMEX3(?=[^<>]*\sfunctionInDocument=["'](?:CREATION|PUBLICATION)_TIME)[^<>]*?\svalue=["'](\d{4}-?\d\d-?\d\d)"""
)


def looks_like_timeml(head: bytes) -> bool:
    return bool(re.match(rb"(\xef\xbb\xbf)?\s*+(<[?!][^<>]*>\s*)*<TimeML[\s>]", head))


def read_timeml(path: Path, file_id: str) -> Document:
    text = storable(read_text(path, 4 * LONGEST_DOCUMENT))
    start, end = text.find("<TimeML"), text.rfind("</TimeML>")
    if end < start:
        raise InputError(path, text.count("\n") + 1, "the file ends without </TimeML>; it is cut short")
    raw = text[start : end + len("</TimeML>")]
    named, title = _ID.search(raw), _TITLE.search(raw)
    document = Document(path, 1, named[1].strip() if named else file_id, raw, tagged=True)
    document.title = " ".join(html.unescape(title[1]).split()) or None if title else None
    if written := _WRITTEN.search(raw):
        with suppress(ValueError):
            document.date, document.date_span = datetime.date.fromisoformat(written[1]), written.span(1)
    return document
