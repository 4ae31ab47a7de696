"""Cut a raw document into tag-free paragraphs that know where each character came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from kbp.text.markup import ELEMENT, ENTITY, INLINE_ELEMENTS, character_of, has_markup
from kbp.text.typesetting import FIRST_CHARACTERS, FOOTNOTE, HYPHEN, Hyphens, without_footnote
from kbp.text.words import word_set

# The parser's memory grows with a paragraph's length, so longer ones are cut, at a sentence's end if there is one.
LONGEST_PARAGRAPH = 10_000
_WIDEST_WRAPPED_LINE = 100
_LONG_LIST = 20  # lines

_HEADER_FIELD = (
    r"<(?:DOCID|DOCNO|DOCTYPE|DATETIME|DATE_TIME|POSTDATE|POSTER|FILEID|FIRST|SECOND|DCT|(?:LAST)?EXTRAINFO)\b"
    r"[^<>]*>(?:[^<]|</?TIMEX\d?\b[^<>]*>)*+"
)
# In a story these tags mean something else, so they are fields only before it, and not in the midst of words.
_FIELD_BEFORE_TEXT = re.compile(
    r"(?:^|[>\r])[ \t]*+(?P<header><(?:DATE1?|DD|(?:PUB|STORY|DOC)_?DATE|PROFILE|ACCESS|HT|AU|SO|IN|LENGTH|PARENT)"
    r"(?:\s[^<>]*)?>(?:\s*+<(?:P|TIMEX\d?)\b[^<>]*>)*+[^<]*)",
    re.IGNORECASE | re.MULTILINE,
)
_TEXT_START = re.compile(r"<(?:TEXT|POST)[\s>]", re.IGNORECASE)
_TAG = r"""</?(?P<tag>[A-Za-z][\w.:-]*)(?:\s(?:"[^"<]*"|[^<>])*+)?/?>"""
_SPACE = r"(?P<space>[\s\u200b\ufeff]{2,}|[^\S ])"
_RAISED_NOTE = r"<(?i:sup)\b[^<>]*>(?:</?(?i:a|span|i)\b[^<>]*>|&#9[13];|[\[\]\d,*†]){1,24}+</(?i:sup)>"
# This spares trying each kind of gap at every letter and every single space.
_MAY_OPEN_GAP = rf"(?=[\s\u200b\ufeff<&\]{FIRST_CHARACTERS}])(?! [^\s\u200b\ufeff])"
_PLAIN = f"(?P<entity>{ENTITY})|{HYPHEN}|{FOOTNOTE}|{_SPACE}"
_PLAIN_GAP = re.compile(f"{_MAY_OPEN_GAP}(?:{_PLAIN})")
_HTML_GAP = re.compile(f"{_MAY_OPEN_GAP}(?:{_RAISED_NOTE}|{ELEMENT}|{_PLAIN})")
_TAGGED_GAP = re.compile(f"{_MAY_OPEN_GAP}(?:(?P<header>(?i:{_HEADER_FIELD}))|{_RAISED_NOTE}|{_TAG}|{_PLAIN})")
_INLINE_TAGS = word_set("a b i u em strong span font sup sub wbr date timex timex2 timex3 event signal enamex numex")
FIELD_NAME = re.compile(r"[A-Z][\w-]{1,15}(?: [\w-]{1,15})? ?:\s")  # opens a line of a notice: "Speaker: Ada Vell"
_GOES_ON = re.compile(r"\s*[a-z]")
_YEARS = r"\d{4} ?[-–—] ?(?:\d{4}|\d\d|present)?\)?"
_LAST_YEARS, _LINE_WITH_YEARS = re.compile(rf"{_YEARS}$"), re.compile(rf"(?m)[^\sa-z].{{0,120}}{_YEARS}[ \r]*$")
_MAY_BE_ITEM = re.compile(r"\s*+[^a-z<][^a-z]*+[a-z]")  # text in capitals does not tell
_LINE_END = re.compile(r"\r\n|[\n\r\u2028\u2029]")


@dataclass
class Paragraph:
    """Text with single spaces and no markup. It is made of pieces, each with its span in the raw document."""

    text: str = ""
    piece_offsets: list[int] = field(default_factory=list)
    piece_spans: list[tuple[int, int]] = field(default_factory=list)

    def raw_span(self, start: int, end: int) -> tuple[int, int]:
        [raw_start], [raw_end] = self.raw_spans([start], [end])
        return raw_start, raw_end

    def raw_spans(self, starts: Sequence[int], ends: Sequence[int]) -> tuple[list[int], list[int]]:
        """Where spans of `text` start and end in the raw document."""
        offsets, (shifts, closing) = self.piece_offsets, self._raw_places
        return (
            [start + shifts[bisect_right(offsets, start)] for start in starts],
            [closing.get(end) or end + shifts[bisect_left(offsets, end)] for end in ends],
        )

    @cached_property
    def _raw_places(self) -> tuple[list[int], dict[int, int]]:
        """How far each piece has moved, and where it ends. Nothing is added to a paragraph once it is in use."""
        offsets, spans = self.piece_offsets, self.piece_spans
        shifts = [0, *(start - offset for offset, (start, _) in zip(offsets, spans, strict=True))]
        # A piece may be shorter than what it stands for, as "é" is than "&eacute;".
        return shifts, dict(zip([*offsets[1:], len(self.text)], (end for _, end in spans), strict=True))

    def add(self, text: str, raw_start: int, raw_end: int) -> None:
        if text.startswith(" ") and (not self.text or self.text.endswith(" ")):
            text, raw_start = text[1:], raw_start + 1
        if text:
            self.piece_offsets.append(len(self.text))
            self.piece_spans.append((raw_start, raw_end))
            self.text += text


def paragraphs(raw: str, tagged: bool = False) -> Iterator[Paragraph]:
    current = Paragraph()
    for text, start, end in _pieces(raw, tagged):
        if text is not None and len(current.text) + len(text) <= LONGEST_PARAGRAPH:
            current.add(text, start, end)
            continue
        if current.text.strip():
            yield current
        current = Paragraph()
        current.add(text or "", start, end)
    if current.text.strip():
        yield current


def plain_text(raw: str, tagged: bool = False) -> str:
    return "\n".join(paragraph.text.rstrip() for paragraph in paragraphs(raw, tagged))


def without_markup(title: str) -> str:
    return " ".join(plain_text(title).split()) if has_markup(title) or re.search(ENTITY, title) else title


def header_fields(raw: str) -> set[int]:
    """Where fields such as <DATE> begin, among those that stand before a tagged document's text."""
    text = _TEXT_START.search(raw)
    end = text.start() if text else len(raw)
    return {field.start("header") for field in _FIELD_BEFORE_TEXT.finditer(raw, 0, end)}


def _pieces(raw: str, tagged: bool) -> Iterator[tuple[str | None, int, int]]:
    """Stretches of text with their raw spans; None ends a paragraph."""
    lines = raw.splitlines()
    wrapped, listed = all(len(line) <= _WIDEST_WRAPPED_LINE or "<" in line for line in lines), _list_items(raw, lines)
    if tagged and (text := _TEXT_START.search(raw)):
        raw = _FIELD_BEFORE_TEXT.sub(_blanked, raw[: text.start()]) + raw[text.start() :]
    inline = _INLINE_TAGS if tagged else INLINE_ELEMENTS
    hyphens, position, last_character = Hyphens(raw), 0, ""
    for gap in (_TAGGED_GAP if tagged else _HTML_GAP if has_markup(raw) else _PLAIN_GAP).finditer(raw):
        yield from _bounded(raw, position, gap.start())
        if gap.start() > position:
            last_character = raw[gap.start() - 1]
        position = gap.end()
        if gap["space"]:
            yield (None if position in listed or _ends_paragraph(last_character, gap, wrapped) else " "), *gap.span()
        elif gap["hyphen"]:
            kept = hyphens.kept(gap)
            yield kept, gap.start(), gap.start() + len(kept)
        elif gap["footnote"]:
            yield without_footnote(gap), *gap.span()
        elif gap["entity"]:
            yield character_of(gap[0]), *gap.span()
            last_character = ";"
        elif (tagged and gap["header"]) or (gap["tag"] and gap["tag"].lower() not in inline):
            wraps_a_line = not tagged and gap["tag"].lower() == "br" and _GOES_ON.match(raw, position)
            yield (" " if wraps_a_line else None), *gap.span()
    yield from _bounded(raw, position, len(raw))


def _list_items(raw: str, lines: Sequence[str]) -> set[int]:
    """Where the items of long lists start. Wrapped prose has no such run of lines that all open with a capital."""
    kinds = "".join("i" if _MAY_BE_ITEM.match(line) else " " for line in lines) if len(lines) >= _LONG_LIST else ""
    items = [number for run in re.finditer("i" * _LONG_LIST + "+", kinds) for number in range(*run.span())]
    starts = list(accumulate(map(len, raw.splitlines(keepends=True)), initial=0)) if items else []
    return {starts[number] + len(lines[number]) - len(lines[number].lstrip()) for number in items}


def _blanked(field: re.Match[str]) -> str:
    return field[0].removesuffix(field["header"]) + "\n" * len(field["header"])


def _ends_paragraph(before: str, space: re.Match[str], wrapped: bool) -> bool:
    line_ends = len(_LINE_END.findall(space[0]))
    if line_ends != 1:
        return line_ends > 1
    if FIELD_NAME.match(space.string, space.end()) or _parts_list_lines(space):
        return True
    after = space.string[space.end() : space.end() + 1]
    return not wrapped and not after.islower() and (before in '.!?:"”' or after in "-*•")


def _parts_list_lines(space: re.Match[str]) -> bool:
    """Do the lines on both sides end in a span of years, as those of a list of office holders do?"""
    text, start = space.string, space.start()
    return bool(_LAST_YEARS.search(text, max(start - 16, 0), start) and _LINE_WITH_YEARS.match(text, space.end()))


def _bounded(raw: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    while end - start > LONGEST_PARAGRAPH:
        limit = start + LONGEST_PARAGRAPH
        cut = raw.rfind(". ", start, limit) + 1 or raw.rfind(" ", start + 1, limit) + 1 or limit
        yield raw[start:cut], start, cut
        start = cut
    if end > start:
        yield raw[start:end], start, end
