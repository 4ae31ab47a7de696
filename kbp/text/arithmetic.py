"""The backend on which thinc runs the language model. It serves prediction only."""

from functools import cache, reduce
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from thinc.api import NumpyOps


class Arithmetic(NumpyOps):  # type: ignore[misc]
    def gemm(self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        """Thinc's BLIS takes twice as long or more, and so does NumPy with some builds of BLAS."""
        [product] = _product().run(None, {"x": x.T if trans1 else x, "y": y if trans2 else y.T})
        if out is not None:
            out[:] = product
        return product

    def maxout(self, pieces: Any) -> tuple[Any, Any]:
        """The greatest of each unit's pieces. Which piece that is matters only in training."""
        return reduce(np.maximum, (pieces[..., number] for number in range(pieces.shape[-1]))), None


@cache
def _product() -> onnxruntime.InferenceSession:
    """Of x and the transpose of y. Its one node is a file, as importing onnx to make it takes 0.4 seconds."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(Path(__file__).with_name("product.onnx"), options, ["CPUExecutionProvider"])
