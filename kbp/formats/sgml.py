"""Runs of <DOC> elements as Gigaword, TAC and Tipster have them: no root, and not always well formed."""

import datetime
import html
import re
from collections.abc import Iterator
from pathlib import Path

from kbp.errors import InputError
from kbp.formats.document import LONGEST_DOCUMENT, Document, too_long
from kbp.formats.files import check_decoded, read_lines, storable

_BOUNDARY = re.compile(r"<doc(?=[\s>])|</doc\s*>", re.IGNORECASE)
_ID = re.compile(
    r"""\A<doc\s[^<>]*?\bid\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)'|([^\s<>]+))|<(?:docid|docno)>\s*([^<\r\n]*)""",
    re.IGNORECASE,
)
_TITLE = re.compile(r"<(?:headline|head|hl|title)>([^<]*)", re.IGNORECASE)
_DATE_FIELD = re.compile(
    r"""(?:<(?:datetime|date_time|postdate)>\s*|<post\s[^<>]*?datetime=["'])((\d{4})-?(\d\d)-?(\d\d))""", re.IGNORECASE
)
_DATE_IN_ID = re.compile(r"(?<!\d)(([12]\d{3})(\d\d)(\d\d))(?!\d)|^[A-Z]{2,4}(([89]\d)(\d\d)(\d\d))-")


def looks_like_sgml(head: bytes) -> bool:
    return bool(re.match(rb"(?is)(\xef\xbb\xbf)?\s*(<[^<>]*>\s*){0,5}?<doc[\s>]", head))


def date_in_id(identifier: str) -> tuple[datetime.date, tuple[int, int]] | None:
    """The day in an id such as AFP_ENG_20081208.0592 or AP880212-0001, and its place there."""
    match = _DATE_IN_ID.search(identifier)
    return _dated(match, 1 if match[1] else 5) if match else None


def read_sgml(path: Path) -> Iterator[Document | InputError]:
    found = False
    for line, raw in _elements(path):
        found = True
        try:
            check_decoded(raw, path, line)
            yield _document(path, line, storable(raw))
        except InputError as error:
            yield error
    if not found:
        raise InputError(path, None, "no <DOC> element found; SGML must be in UTF-8 or ASCII")


def _elements(path: Path) -> Iterator[tuple[int, str]]:
    first_line, size = 0, 0
    parts: list[str] = []
    for number, line in read_lines(path):
        position = 0
        for tag in _BOUNDARY.finditer(line):
            closes = tag[0].startswith("</")
            if first_line and not closes:
                raise InputError(path, first_line, f"this document has no </DOC> before the next, on line {number}")
            if first_line:
                yield first_line, "".join([*parts, line[position : tag.end()]])
            elif closes:
                raise InputError(path, number, "</DOC> closes nothing; the <DOC> tag before it is missing or broken")
            first_line, size, parts, position = (0 if closes else number), 0, [], tag.start()
        if first_line:
            parts.append(line[position:])
            size += len(parts[-1])
            if size > LONGEST_DOCUMENT:
                raise too_long(path, first_line)
    if first_line:
        raise InputError(path, first_line, "the file ends inside this document; it is cut short, or </DOC> is missing")


def _document(path: Path, line: int, raw: str) -> Document:
    named = _ID.search(raw)
    group = named.lastindex or 0 if named else 0
    if not named or not named[group].strip():
        raise InputError(path, line, "the document has no id attribute, DOCID or DOCNO")
    field = _DATE_FIELD.search(raw)
    dated = _dated(field, 1) if field else None
    if not dated and (in_id := date_in_id(named[group])):
        day, (start, end) = in_id
        dated = day, (named.start(group) + start, named.start(group) + end)
    title = _TITLE.search(raw)
    return Document(
        path,
        line,
        id=named[group].strip(),
        raw=raw,
        title=" ".join(html.unescape(title[1]).split()) or None if title else None,
        date=dated[0] if dated else None,
        date_span=dated[1] if dated else None,
        tagged=True,
    )


def _dated(match: re.Match[str], group: int) -> tuple[datetime.date, tuple[int, int]] | None:
    year, month, day = map(int, match.group(group + 1, group + 2, group + 3))
    try:
        return datetime.date(year + 1900 if year < 100 else year, month, day), match.span(group)
    except ValueError:
        return None
