"""What the common templates of English Wikipedia show. Any other shows nothing."""

import re
from collections.abc import Callable, Mapping

from kbp.text.lexicon import MONTHS
from kbp.text.words import word_set

Argument = Callable[[str], str]  # by name or position; empty if not given

_FIXED: Mapping[str, str] = {
    **dict.fromkeys(("ndash", "endash", "--"), "–"),
    **dict.fromkeys(("snd", "spnd", "snds", "spacedndash", "spacedendash", "dash"), " – "),
    **dict.fromkeys(("mdash", "emdash"), "—"),
    **dict.fromkeys(("nbsp", "space", "spaces", "thinsp"), " "),
    **dict.fromkeys(("break", "br", "-", "clear", "·", "dot", "•"), "\n"),
    **dict.fromkeys(("usa", "us"), "United States"),
    **{"uk": "United Kingdom", "'": "'", "'s": "'s", "=": "=", "!": "|"},
}
_FIRST = word_set(
    "nowrap nobr small smaller big nobold noitalic center abbr tooltip flag flagu flagcountry date "
    "ill interlanguagelink nihongo quote blockquote cquote avoidwrap longitem nastaliq w plainlist flatlist"
)
_LAST = word_set("lang transl transliteration resize sort")
_LISTS = word_set("ubl ubil ublist unbulletedlist hlist bulletedlist collapsiblelist")
_DATES = word_set(
    "startdate enddate startdateandage enddateandage birthdate deathdate birthdateandage deathdateandage dts"
)
_SEASONS_OVER_NEW_YEAR = word_set("nbay nhly")
_SEASONS = word_set("nflyear mlby by baseballyear cflyear")
_SHIPS = word_set("uss hms ss mv rms hmas hmcs")


def shown(name: str, argument: Argument, positions: int) -> str:
    """The text of a template with this many unnamed arguments."""
    name = re.sub(r"[\s_]|(?<=\w)-", "", name.lower())

    def unnamed() -> list[str]:
        return [text for position in range(1, positions + 1) if (text := argument(str(position)))]

    if name in _FIXED:
        return _FIXED[name]
    if name in _DATES or name == "asof":
        return ("As of " if name == "asof" else "") + _date(argument)
    if name in _FIRST:
        return argument("1")
    if name in _LAST:
        return argument(str(positions))
    if name in _LISTS:
        return "\n" + "\n".join(unnamed()) + "\n"
    if name in ("marriage", "married"):
        return _marriage(argument)
    if name in ("convert", "cvt"):
        words = unnamed()
        return " ".join(words[: 4 if words[1:2] in (["to"], ["and"], ["or"], ["-"], ["–"]) else 2])
    if name in ("circa", "c."):
        return f"c. {argument('1')}"
    if name in _SEASONS_OVER_NEW_YEAR | _SEASONS and re.fullmatch(r"[0-9]{4}", year := argument("1")):
        return str(int(year) + (name in _SEASONS_OVER_NEW_YEAR and argument("2") == "end"))
    return f"{name.upper()} {argument('1')}" if name in _SHIPS else ""


def _date(argument: Argument) -> str:
    year, month, day = map(argument, "123")
    if re.fullmatch(r"0?[1-9]|1[0-2]", month):
        month = MONTHS[int(month) - 1].title()
    return " ".join(filter(None, (day.lstrip("0"), month, year))) if year.isdigit() else year


def _marriage(argument: Argument) -> str:
    spouse, start, end = (" ".join(argument(position).split()) for position in "123")
    dates = "; ".join(f"{word} {date}" for word, date in (("married", start), ("until", end)) if date)
    return f"{spouse} ({dates})\n" if dates else f"{spouse}\n"
