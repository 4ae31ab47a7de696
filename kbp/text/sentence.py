"""A parsed sentence as plain lists, one entry a token: the form in which it is stored and read back."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property


@dataclass
class Sentence:
    paragraph: int
    text: str  # tag-free, with single spaces; text in capitals has been given ordinary case
    words: list[str]
    lemmas: list[str]  # lower case
    tags: list[str]  # Penn Treebank
    heads: list[int]  # the root points at itself
    dependencies: list[str]
    entities: list[str]  # spaCy's labels as B-ORG, I-ORG, or an empty string
    offsets: list[int]  # where each word starts in `text`
    starts: list[int]  # where each word starts in the raw document
    ends: list[int]

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.words]
        for token, head in enumerate(self.heads):
            if head != token:
                children[head].append(token)
        return children

    def token_at(self, offset: int) -> int:
        """The token that holds this character of `text`, or the one before it."""
        return max(bisect_right(self.offsets, offset) - 1, 0)

    def token_span(self, start: int, end: int) -> tuple[int, int]:
        """The tokens, end exclusive, that hold characters `start` to `end` of `text`."""
        return self.token_at(start), self.token_at(end - 1) + 1

    def raw_span(self, start: int, end: int) -> tuple[int, int]:
        """Where characters `start` to `end` of `text` stand in the raw document."""
        first, last = self.token_at(start), self.token_at(end - 1)
        whole_word = end - self.offsets[last] >= len(self.words[last])
        raw_end = self.ends[last] if whole_word else self.starts[last] + end - self.offsets[last]
        return self.starts[first] + start - self.offsets[first], raw_end

    def text_span(self, first: int, end: int) -> tuple[int, int]:
        """The characters of `text` that tokens `first` to `end` (exclusive) cover."""
        return self.offsets[first], self.offsets[end - 1] + len(self.words[end - 1])

    def phrase(self, first: int, end: int) -> str:
        return self.text[slice(*self.text_span(first, end))]

    def part(self, first: int, end: int) -> "Sentence":
        """These tokens as a sentence. One whose head is left out becomes a root."""
        own = slice(first, end)
        heads = [(head if first <= head < end else token) - first for token, head in enumerate(self.heads[own], first)]
        return Sentence(
            *(self.paragraph, self.phrase(first, end), self.words[own], self.lemmas[own], self.tags[own], heads),
            *(self.dependencies[own], self.entities[own], [at - self.offsets[first] for at in self.offsets[own]]),
            *(self.starts[own], self.ends[own]),
        )

    def ancestors(self, token: int) -> list[int]:
        """The token, its head, and so on up to the root."""
        chain = [token]
        while self.heads[chain[-1]] != chain[-1]:
            chain.append(self.heads[chain[-1]])
        return chain

    def head_of(self, first: int, end: int) -> int:
        """The token by which a span hangs in the tree."""
        outward = [t for t in range(first, end) if self.heads[t] == t or not first <= self.heads[t] < end]
        return min(reversed(outward), key=lambda token: len(self.ancestors(token)))

    def entity_spans(self) -> list[tuple[int, int, str]]:
        spans: list[tuple[int, int, str]] = []
        for token, entity in enumerate(self.entities):
            if entity.startswith("I-") and spans and spans[-1][1] == token:
                spans[-1] = (spans[-1][0], token + 1, spans[-1][2])
            elif entity:
                spans.append((token, token + 1, entity[2:]))
        return spans
