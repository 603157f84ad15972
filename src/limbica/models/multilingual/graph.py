"""Build the model's layers as an ONNX graph, from the weights that its makers publish.

The graph takes each token's row of the vocabulary, and not its id, so the vocabulary stays on
disk. Weights are rounded to a byte, with a scale for each column.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from limbica.models.multilingual.tensors import Tensors

_LAYERS, _HEADS, _WIDTH, _EPSILON = 6, 12, 384, 1e-12
_TOKEN_LAYER = 4  # The later ones serve the sentence's vector, and tell words apart less well.
_LEVELS = 63  # Without VNNI, a processor's sum of two products of full bytes can overflow.
_FUSED = "com.microsoft"  # The domain of onnxruntime's own operators.


def build(weights: Tensors) -> bytes:
    """A graph from `words` and `places` to the states of the token layer and of the last."""
    builder = _Builder(weights)
    states = [builder.normalized("words", "places", "embeddings.LayerNorm")]
    for number in range(_LAYERS):
        states.append(builder.layer(states[-1], f"encoder.layer.{number}"))
    inputs, outputs = _described("words", "places"), _described(states[_TOKEN_LAYER], states[-1])
    graph = helper.make_graph(builder.nodes, "encoder", inputs, outputs, builder.constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return bytes(helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString())


def _described(*names: str) -> list[ValueInfoProto]:
    shape: list[int | str] = [1, "tokens", _WIDTH]
    return [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in names]


class _Builder:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, weights: Tensors) -> None:
        self._weights = weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def layer(self, hidden: str, name: str) -> str:
        parts = (
            self._dense(hidden, f"{name}.attention.self.{one}") for one in ("query", "key", "value")
        )
        mixed = self._node("MultiHeadAttention", *parts, num_heads=_HEADS)
        hidden = self._output(mixed, hidden, f"{name}.attention.output")
        # A few dimensions have a large gain, and would leave the others too few steps of a byte.
        gains = np.abs(self._weights[f"{name}.attention.output.LayerNorm.weight"])
        excess = np.maximum(gains / np.median(gains), 1)
        evened = self._node("Div", hidden, self._constant(excess), domain="")
        inner = self._dense(evened, f"{name}.intermediate.dense", excess)
        return self._output(self._node("Gelu", inner), hidden, f"{name}.output")

    def normalized(self, first: str, second: str, name: str) -> str:
        """The layer normalization of their sum."""
        gain, bias = (self._constant(self._weights[f"{name}.{one}"]) for one in ("weight", "bias"))
        return self._node("SkipLayerNormalization", first, second, gain, bias, epsilon=_EPSILON)

    def _output(self, inner: str, residual: str, name: str) -> str:
        return self.normalized(self._dense(inner, f"{name}.dense"), residual, f"{name}.LayerNorm")

    def _dense(self, source: str, name: str, input_scales: NDArray[Any] | int = 1) -> str:
        matrix = (self._weights[f"{name}.weight"] * input_scales).T
        scales = np.abs(matrix).max(axis=0) / np.float32(_LEVELS)
        parts = map(self._constant, (np.rint(matrix / scales).astype(np.int8), scales))
        bias = self._constant(self._weights[f"{name}.bias"])
        return self._node("DynamicQuantizeMatMul", source, *parts, "", bias)

    def _constant(self, values: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(values, f"weight{len(self.constants)}"))
        return self.constants[-1].name

    def _node(self, kind: str, *inputs: str, domain: str = _FUSED, **attributes: Any) -> str:
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], domain=domain, **attributes))
        return output
