"""A set of regular expressions over lower-case text, each with a function that says what its match means."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from kbp.text.dates.expression import Expression

Fields = dict[str, str]  # the named groups that matched
Reader = Callable[[Fields], Expression]

# A match neither begins nor ends inside a word or a longer number.
_OPENING = r"\b(?<!\d[.,:])|(?<= )(?=['’])"
_CLOSING = r"(?!\w|(?<=\d)[.,:]\d{1,3}\b)"


class Forms:
    def __init__(self) -> None:
        self._forms: list[tuple[str, Reader]] = []

    def add(self, *patterns: str) -> Callable[[Reader], Reader]:
        def register(reader: Reader) -> Reader:
            self._forms.extend((pattern, reader) for pattern in patterns)
            return reader

        return register

    @cached_property
    def _compiled(self) -> list[tuple[re.Pattern[str], Reader]]:
        """Compiled on first use, which keeps the import quick."""
        return [(re.compile(f"(?:{_OPENING})(?:{pattern}){_CLOSING}"), reader) for pattern, reader in self._forms]

    def find(self, text: str) -> Iterator[Expression]:
        """Every match of every form, so they may overlap."""
        for pattern, read in self._compiled:
            for match in pattern.finditer(text):
                expression = read({name: value for name, value in match.groupdict().items() if value})
                expression.start, expression.end = match.span()
                yield expression
