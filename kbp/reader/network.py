"""Run the reader on one question and one passage."""

import io
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbp.reader.runtime import Runtime

_START, _SEPARATOR = 0, 2
_MOST_PIECES, _MOST_IN_A_QUESTION, _MOST_IN_A_WORD = 384, 64, 12
_LARGEST_STATE = 6.0  # a few dimensions are huge and say nothing
_STEPS_A_UNIT = 2


class Encoding(NamedTuple):
    """A row for each word."""

    edges: NDArray[np.float32]  # the logits that the answer starts and ends here, less those of there being no answer
    vectors: NDArray[np.int8]  # how its hidden state differs from the passage's mean

    def packed(self) -> bytes:
        file = io.BytesIO()
        for part in self:
            np.save(file, part)
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)  # small numbers, in no order that repeats
        return packer.compress(file.getvalue()) + packer.flush()

    @classmethod
    def unpacked(cls, content: bytes) -> "Encoding":
        file = io.BytesIO(zlib.decompress(content))
        return cls(np.load(file), np.load(file))


class Network:
    def __init__(self, folder: Path) -> None:
        self._runtime = Runtime(folder)
        self._pieces = lru_cache(100_000)(self._runtime.pieces)

    def encode(self, question: str, words: Sequence[str]) -> Encoding:
        """`words` each have the space before them."""
        opening = [_START, *self._pieces(question)[:_MOST_IN_A_QUESTION], _SEPARATOR, _SEPARATOR]
        pieces = [self._pieces(word)[:_MOST_IN_A_WORD] for word in words]
        parts = [self._encode(opening, window) for window in _windows(pieces, _MOST_PIECES - len(opening) - 1)]
        return Encoding(np.vstack([part.edges for part in parts]), np.vstack([part.vectors for part in parts]))

    def _encode(self, opening: list[int], words: Sequence[list[int]]) -> Encoding:
        ids = [*opening, *(piece for word in words for piece in word), _SEPARATOR]
        logits, states = self._runtime.run(ids)
        lengths = np.array([len(word) for word in words])
        lasts = len(opening) + lengths.cumsum() - 1
        firsts = lasts - lengths + 1
        edges = np.stack([logits[firsts, 0], logits[lasts, 1]], axis=1) - logits[0]
        states = np.clip((states[firsts] + states[lasts]) / 2, -_LARGEST_STATE, _LARGEST_STATE)
        # Folded in half and rounded, they take a tenth of the room and teach nearly as much.
        folded = np.add(*np.hsplit(states - states.mean(axis=0), 2))
        return Encoding(edges, np.round(folded * _STEPS_A_UNIT).astype(np.int8))


def _windows(words: Sequence[list[int]], room: int) -> Iterator[Sequence[list[int]]]:
    first = filled = 0
    for number, word in enumerate(words):
        if filled + len(word) > room:
            yield words[first:number]
            first, filled = number, 0
        filled += len(word)
    yield words[first:]
