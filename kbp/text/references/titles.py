"""A title: its words in any order, its head word alone, or its abbreviation, and never its deputy."""

import re
from collections.abc import Iterator, Sequence

from kbp.text.references.tokens import Reference, Word, without_asides, words_of
from kbp.text.words import word_set

HONORIFICS = word_set(
    "mr mrs ms miss dr sir dame lord lady prof professor rev saint st king queen prince princess emperor empress "
    "sultan sheikh pope duke duchess count countess baron gen col capt lt maj sen rep gov"
)
LEADER_WORDS = word_set(
    "president chairman chairwoman chairperson chair ceo cfo coo chief executive director head leader secretary "
    "governor manager officer treasurer commissioner chancellor rector principal dean provost editor coach publisher "
    "presidency chairmanship leadership directorship"
)
TITLE_WORDS = LEADER_WORDS | word_set(
    "minister premier mayor senator representative congressman congresswoman ambassador envoy speaker judge justice "
    "general colonel captain admiral commander lieutenant marshal bishop archbishop cardinal king queen emperor "
    "sultan prince professor lecturer member partner controller counsel adviser advisor spokesman spokeswoman "
    "attorney deputy vice assistant acting managing operating financial prime democrat republican councillor "
    "actor actress singer guitarist producer writer economist founder"
)
_LESSER = word_set("vice deputy assistant lieutenant lt under associate shadow")
_SKIPPED = word_set("the of and for to in a an s")
_ORDINAL = re.compile(r"\d+(st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth")
_SAME_WORD = {
    **{"gov": "governor", "governorship": "governor", "sen": "senator", "rep": "representative", "chair": "chairman"},
    **{"chairwoman": "chairman", "chairmanship": "chairman", "presidency": "president", "leadership": "leader"},
    **{"mayoralty": "mayor", "premiership": "premier", "congressman": "representative"},
}


class Title:
    def __init__(self, name: str) -> None:
        words = words_of(without_asides(name)) or words_of(name)
        if len(words) > 2 and _ORDINAL.fullmatch(words[0].plain) and words[1].plain in TITLE_WORDS - {"minister"}:
            words = words[1:]
        plain = [_same(word) for word in words]
        if plain == ["ceo"] or plain[:3] == ["chief", "executive", "officer"]:
            plain = ["chief", "executive", *plain[3:]]
        # In "Prime Minister of Orna", the office is "Prime Minister".
        office = next((position for position, word in enumerate(plain) if position and word in _SKIPPED), len(plain))
        self._all, self._office = {word for word in plain if word not in _SKIPPED} or set(plain), plain[:office]
        self._acronym = (
            "ceo" if plain[:2] == ["chief", "executive"] else "".join(w[:1] for w in plain if w in self._all)
        )
        self.cues = {self._office[-1], self._acronym} | {k for k, v in _SAME_WORD.items() if v == self._office[-1]}
        self.short_phrase = self._office[-1]

    def search_phrases(self) -> list[str]:
        return [" ".join(self._office), *(["ceo"] if self._acronym == "ceo" else [])]

    def find(self, words: Sequence[Word]) -> Iterator[Reference]:
        for position, word in enumerate(words):
            if word.plain == self._acronym and len(word.text) > 1 and word.text.isupper():
                yield Reference(word.start, word.end, "short")
            if _same(word) != self._office[-1]:
                continue
            first, end = self._extent(words, position)
            said = {_same(word) for word in words[first:end]}
            if first and words[first - 1].plain in _LESSER - self._all and words[first].gap in " -":
                continue
            if self._all <= said:
                yield Reference(words[first].start, words[end - 1].end, "full")
            elif said >= set(self._office) and not self._names_another(words, first, end):
                yield Reference(words[first].start, words[end - 1].end, "short")

    def _extent(self, words: Sequence[Word], position: int) -> tuple[int, int]:
        """The stretch around this word that holds the title's other words, with at most one stranger at a time."""
        ends = []
        for step in -1, 1:
            reached, seen, strangers = position, {self._office[-1]}, 0
            for other in range(position + step, position + step * (3 * len(self._all) + 1), step):
                if not 0 <= other < len(words) or strangers > 1 or re.search("[;:()]", words[other + (step < 0)].gap):
                    break
                if _same(words[other]) in self._all - seen:
                    reached, strangers = other, 0
                    seen.add(_same(words[other]))
                elif words[other].plain not in _SKIPPED:
                    strangers += 1 if words[other].is_capitalised else 2
            ends.append(reached)
        return ends[0], ends[1] + 1

    def _names_another(self, words: Sequence[Word], first: int, end: int) -> bool:
        """Is it "Minister of Health" or "Prime Minister", where "Minister of Finance" is sought?"""
        following = [word for word in words[end : end + 3] if word.plain != "the"]
        if len(following) > 1 and following[0].plain in ("of", "for") and following[1].is_capitalised:
            return not self._all & {word.plain for word in words[end : end + 5]}
        return first > 0 and words[first].gap == " " and words[first - 1].plain in ("prime", "foreign", "chief")


def _same(word: Word) -> str:
    return _SAME_WORD.get(word.plain, word.plain)
