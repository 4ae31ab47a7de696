"""More stories like the real ones, with other names and amounts, so that no cache answers for them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from pathlib import Path
from random import Random

from kbp.formats.documents import read_documents

NAME = re.compile(r"\b[A-Z][a-z]{3,}\b")
AMOUNT = re.compile(r"(?<=\d[.,])\d+")  # only the later digits, which leaves days and years alone
WELL_KNOWN = 40  # mentions: countries, months and common first names stay


class Stories:
    def __init__(self, folder: Path) -> None:
        self.raws = [document.raw for path in folder.glob("documents.*") for document in read_documents(path)]
        text = "\n".join(self.raws)
        ordinary = set(re.findall(r"\b[a-z]+", text))
        counts = Counter(NAME.findall(text))
        self._rare = sorted(name for name in counts if counts[name] < WELL_KNOWN and name.lower() not in ordinary)

    def copy(self, number: int, every: int = 1) -> Iterator[str]:
        """A rare name keeps its first half, and takes the second of another. It is the same throughout one copy."""
        random = Random(number)
        others = zip(self._rare, random.sample(self._rare, len(self._rare)), strict=True)
        names = {name: name[: len(name) // 2] + other[len(other) // 2 :] for name, other in others}
        digits = str.maketrans("123456789", "".join(random.sample("123456789", 9)))
        for raw in self.raws[number % every :: every]:
            text = NAME.sub(lambda name: names.get(name[0], name[0]), raw)
            yield AMOUNT.sub(lambda amount: amount[0].translate(digits), text).replace('id="', f'id="copy{number}-', 1)

    def write(self, file: Path, documents: int, first_copy: int = 1) -> Path:
        """So many, drawn evenly if they are fewer than the real ones."""
        every = max(len(self.raws) // documents, 1)
        stories = (raw for number in count(first_copy) for raw in self.copy(number, every))
        with file.open("w", encoding="utf-8") as written:
            written.writelines(raw + "\n" for raw in islice(stories, documents))
        return file


@cache
def stories_in(folder: Path) -> Stories:
    return Stories(folder)
