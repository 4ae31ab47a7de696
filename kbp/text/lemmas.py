"""Lemmas by word and tag, remembered: spaCy's rule components would work them out again for every token."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

RULE_PIPES = ("attribute_ruler", "lemmatizer")
_MOST_REMEMBERED = 300_000

TaggedWord = tuple[str, str]


def lemma_table(language: "Language", name: str) -> Any:
    """One of the rule lemmatizer's tables, by part of speech. Empty if the model has none."""
    lookups = getattr(language.get_pipe("lemmatizer"), "lookups", None) if language.has_pipe("lemmatizer") else None
    return lookups.get_table(f"lemma_{name}", {}) if lookups else {}


class Lemmas:
    def __init__(self, language: "Language") -> None:
        self._language = language
        self._known: dict[TaggedWord, str] = {}
        # spaCy keeps its dictionary in lists, and would search one from end to end for each new word.
        index = lemma_table(language, "index")
        for part, words in list(index.items()):
            index[part] = frozenset(words)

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
