"""The backend on which thinc runs the language model. It serves prediction only."""

from functools import cache, reduce
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper
from thinc.api import NumpyOps


class Arithmetic(NumpyOps):  # type: ignore[misc]
    def gemm(self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        """Thinc's BLIS takes twice as long or more, and so does NumPy with some builds of BLAS."""
        [product] = _product(trans1, trans2).run(None, {"x": x, "y": y})
        if out is not None:
            out[:] = product
        return product

    def maxout(self, pieces: Any) -> tuple[Any, Any]:
        """The greatest of each unit's pieces. Which piece that is matters only in training."""
        return reduce(np.maximum, (pieces[..., number] for number in range(pieces.shape[-1]))), None


@cache
def _product(is_x_transposed: bool, is_y_transposed: bool) -> onnxruntime.InferenceSession:
    x, y, product = (helper.make_tensor_value_info(n, TensorProto.FLOAT, [None, None]) for n in ("x", "y", "product"))
    node = helper.make_node("Gemm", ["x", "y"], ["product"], transA=is_x_transposed, transB=is_y_transposed)
    graph = helper.make_graph([node], "product", [x, y], [product])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
