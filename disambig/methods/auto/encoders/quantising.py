"""Turns a BERT's published weights into an 8-bit ONNX model: a quarter of the size, and faster."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from .....graph.support.arrays import Floats

_FUSED = "com.microsoft"
_HEADS = 12
# Seven bits: on x86 processors without VNNI, ONNX Runtime's sums of products saturate with eight.
_LARGEST_WEIGHT = 63


def quantised(weights: Path) -> bytes:
    """Maps `input_ids` to each token's vector."""
    named = load_file(weights)
    graph = _Graph(named)
    state = graph.embeddings()
    for layer in range(sum(name.endswith("query.weight") for name in named)):
        state = graph.layer(f"encoder.layer.{layer}", state)
    inputs = [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])]
    vectors = helper.make_tensor_value_info(state, TensorProto.FLOAT, None)
    whole = helper.make_graph(graph.nodes, "encoder", inputs, [vectors], graph.constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return bytes(helper.make_model(whole, opset_imports=opsets, ir_version=8).SerializeToString())


class _Graph:
    def __init__(self, weights: dict[str, Floats]) -> None:
        self._weights = weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def embeddings(self) -> str:
        table, scales = _rounded(self._weights["embeddings.word_embeddings.weight"], 127)
        words = self._add("Cast", self._add("Gather", table, "input_ids"), to=TensorProto.FLOAT)
        words = self._add("Mul", words, self._add("Gather", scales[:, None], "input_ids"))
        offsets = self._weights["embeddings.position_embeddings.weight"]
        offsets = offsets + self._weights["embeddings.token_type_embeddings.weight"][0]
        places = self._add("Slice", offsets, np.zeros(1, np.int64), self._add("Shape", "input_ids", start=1))
        return self._normalised("embeddings", self._add("Add", words, places))

    def layer(self, name: str, state: str) -> str:
        parts = [self._linear(f"{name}.attention.self.{part}", state) for part in ("query", "key", "value")]
        attended = self._add("MultiHeadAttention", *parts, domain=_FUSED, num_heads=_HEADS)
        attended = self._linear(f"{name}.attention.output.dense", attended)
        state = self._normalised(f"{name}.attention.output", self._add("Add", attended, state))
        widened = self._add("Gelu", self._linear(f"{name}.intermediate.dense", state), domain=_FUSED)
        narrowed = self._linear(f"{name}.output.dense", widened)
        return self._normalised(f"{name}.output", self._add("Add", narrowed, state))

    def _linear(self, name: str, state: str) -> str:
        matrix, scales = _rounded(self._weights[f"{name}.weight"], _LARGEST_WEIGHT)
        bias = self._weights[f"{name}.bias"]
        return self._add("DynamicQuantizeMatMul", state, matrix.T, scales, "", bias, domain=_FUSED)

    def _normalised(self, name: str, state: str) -> str:
        scale, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self._add("LayerNormalization", state, scale, bias, epsilon=1e-12)

    def _add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        output = f"value {len(self.nodes)}"
        names = [one if isinstance(one, str) else f"{output}, input {at}" for at, one in enumerate(inputs)]
        arrays = [(one, name) for one, name in zip(inputs, names, strict=True) if not isinstance(one, str)]
        self.constants += [numpy_helper.from_array(array, name) for array, name in arrays]
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output


def _rounded(matrix: Floats, largest: int) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers, and each row's scale."""
    scales = np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), 1e-12) / np.float32(largest)
    scaled = matrix / scales[:, None]
    return np.rint(scaled, out=scaled).astype(np.int8), scales
