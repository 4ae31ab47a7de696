"""Build a model's ONNX graph from its publisher's weights, which come as safetensors alone."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper, save_model
from safetensors.numpy import load_file

Weights = NDArray[np.float32]

_CONTRIBUTED = "com.microsoft"  # the domain of ONNX Runtime's fused operators
# Seven bits: without VNNI, a processor adds two products of eight bits in sixteen, and saturates.
_LARGEST_WEIGHT = 63


class _Graph:
    def __init__(self, weights: dict[str, Weights], epsilon: float) -> None:
        self.weights, self.epsilon = weights, epsilon
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: NDArray[np.generic]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def node(self, kind: str, *inputs: str, domain: str = _CONTRIBUTED, **attributes: float) -> str:
        name = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], domain=domain, **attributes))  # type: ignore[arg-type]
        return name

    def dense(self, given: str, layer: str) -> str:
        """Weights are rounded to integers here, a scale for each column, and activations as they come."""
        matrix = self.weights[f"{layer}.weight"].T
        scales = np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT
        rounded = np.ascontiguousarray(np.round(matrix / scales), dtype=np.int8)
        bias = self.constant(self.weights[f"{layer}.bias"])
        return self.node("DynamicQuantizeMatMul", given, self.constant(rounded), self.constant(scales), "", bias)

    def normalised_sum(self, one: str, other: str, layer: str) -> str:
        scale, bias = (self.constant(self.weights[f"{layer}.LayerNorm.{part}"]) for part in ("weight", "bias"))
        return self.node("SkipLayerNormalization", one, other, scale, bias, epsilon=self.epsilon)

    def block(self, given: str, layer: str, heads: int) -> str:
        projected = (self.dense(given, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        attended = self.node("MultiHeadAttention", *projected, num_heads=heads)
        mixed = self.dense(attended, f"{layer}.attention.output.dense")
        mixed = self.normalised_sum(mixed, given, f"{layer}.attention.output")
        widened = self.node("Gelu", self.dense(mixed, f"{layer}.intermediate.dense"))
        return self.normalised_sum(self.dense(widened, f"{layer}.output.dense"), mixed, f"{layer}.output")


def convert(published: Path, folder: Path) -> None:
    """The graph takes embeddings, which stay beside it in a file that is mapped and never read whole."""
    config = json.loads((published / "config.json").read_text(encoding="utf-8"))
    weights = {name.removeprefix("roberta."): own for name, own in load_file(published / "model.safetensors").items()}
    np.save(folder / "words.npy", weights["embeddings.word_embeddings.weight"].astype(np.float16))
    unused = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    positions = weights["embeddings.position_embeddings.weight"][unused:]
    np.save(folder / "positions.npy", positions + weights["embeddings.token_type_embeddings.weight"][0])
    tokenizer = json.loads((published / "tokenizer.json").read_text(encoding="utf-8"))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer | {"padding": None, "truncation": None}), "utf-8")

    graph = _Graph(weights, config["layer_norm_eps"])
    states = [graph.normalised_sum("words", "positions", "embeddings")]
    for layer in range(config["num_hidden_layers"]):
        states.append(graph.block(states[-1], f"encoder.layer.{layer}", config["num_attention_heads"]))
    outputs = states[-1:]
    if "qa_outputs.weight" in weights:
        logits = graph.node("MatMul", states[-1], graph.constant(weights["qa_outputs.weight"].T), domain="")
        # The last layer holds little but the answer. The two below it say more about each word.
        outputs = [logits, graph.node("Add", states[-3], states[-2], domain="")]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", _tensors("words", "positions"), _tensors(*outputs), graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIBUTED, 1)],
        ir_version=8,
    )
    save_model(model, folder / "model.onnx")


def _tensors(*names: str) -> list[ValueInfoProto]:
    return [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "tokens", None]) for name in names]
