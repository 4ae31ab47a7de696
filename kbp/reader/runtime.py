"""Run a prepared model on the ids of one text's word pieces."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


class Runtime:
    """Threads may share one. Each call runs alone on one core, so its answer depends on no other."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        self._words, self._positions = (np.load(folder / f"{name}.npy", "r") for name in ("words", "positions"))
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()

    def pieces(self, text: str) -> list[int]:
        # A "</s>" in a user's text is only text.
        return self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids

    def run(self, ids: Sequence[int]) -> list[NDArray[np.float32]]:
        """Each of the model's outputs, with a row for each piece."""
        given = {"words": self._words[ids][None].astype(np.float32), "positions": self._positions[None, : len(ids)]}
        return [output[0] for output in self._session.run(None, given)]
