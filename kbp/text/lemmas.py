"""Lemmas by word and tag, remembered: spaCy's rule components would work them out again for every token."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language

RULE_PIPES = ("attribute_ruler", "lemmatizer")
_MOST_REMEMBERED = 300_000

TaggedWord = tuple[str, str]


class Lemmas:
    def __init__(self, language: "Language") -> None:
        self._language = language
        self._known: dict[TaggedWord, str] = {}

    def of(self, tagged: Iterable[TaggedWord]) -> dict[TaggedWord, str]:
        """A table, in lower case, that has at least these words."""
        from spacy.tokens import Doc

        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}
        if new := list({word for word in tagged if word not in self._known}):
            # A full stop between the words keeps rules on two words from taking them for neighbours.
            words, tags = zip(*(pair for word in new for pair in (word, (".", "."))), strict=True)
            doc = Doc(self._language.vocab, list(words), tags=list(tags), deps=["dep"] * len(words))
            for name, pipe in self._language.pipeline:
                if name in RULE_PIPES:
                    doc = pipe(doc)
            self._known.update(zip(new, (token.lemma_.lower() for token in doc if token.i % 2 == 0), strict=True))
        return self._known
