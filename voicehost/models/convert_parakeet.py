"""Turns the maker's Parakeet CTC checkpoint into an int8 ONNX model, without PyTorch.

Run as `python -m voicehost.models.convert_parakeet SOURCE TARGET`. The graph follows the Fast Conformer
(Rekesh and others, 2023). It takes `features`, one row for each 10 ms, and gives `logits` and the output of
all its `layers`, one row for each 80 ms.
"""

import json
import sys
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import numpy.typing as npt
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from voicehost.models.installed import PARAKEET_GRAPH, PARAKEET_TOKENS

_WEIGHTS = "parakeet.weights"
_MOST_FRAMES = 128  # about ten seconds, for which the positions are worked out in advance
_LARGEST_WEIGHT = 63  # at 127, sums overflow on x86 processors without VNNI
_PAGE = 1 << 16  # Windows maps a file from multiples of this

Array = npt.NDArray[Any]


class _Graph:
    """Collects nodes. Large constants go straight to a file, so that the model is never whole in memory."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: str | Array | list[int], name: str = "", **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        name = name or f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [name], **attributes))
        return name

    def _constant(self, values: Array | list[int]) -> str:
        array = np.array(values, np.int64) if isinstance(values, list) else values
        name = f"constant{len(self.constants)}"
        if array.nbytes < _PAGE:
            self.constants.append(numpy_helper.from_array(array, name))
            return name
        self._file.write(bytes(-self._file.tell() % _PAGE))
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, data_type=kind, dims=array.shape, data_location=TensorProto.EXTERNAL)
        for key, value in {"location": _WEIGHTS, "offset": self._file.tell(), "length": array.nbytes}.items():
            tensor.external_data.add(key=key, value=str(value))
        self._file.write(array.tobytes())
        self.constants.append(tensor)
        return name


class _Conformer:
    def __init__(self, checkpoint: Path, config: dict[str, Any], graph: _Graph) -> None:
        self._checkpoint, self._config, self._node = checkpoint, config, graph
        self._width, self._heads = config["hidden_size"], config["num_attention_heads"]

    def build(self) -> None:
        node = self._node
        x = self._subsampled("features")
        distances = self._distances(node("Shape", x, end=1))
        layers = []
        for number in range(self._config["num_hidden_layers"]):
            name = f"encoder.layers.{number}"
            x = node("Add", x, self._feed_forward(x, name, 1))
            x = node("Add", x, self._attention(self._norm(x, f"{name}.norm_self_att"), f"{name}.self_attn", *distances))
            x = node("Add", x, self._convolution(self._norm(x, f"{name}.norm_conv"), f"{name}.conv"))
            x = self._norm(node("Add", x, self._feed_forward(x, name, 2)), f"{name}.norm_out")
            layers.append(node("Unsqueeze", x, [0]))
        node("Concat", *layers, axis=0, name="layers")
        weight, bias = self._parameters("ctc_head")
        node("Gemm", x, weight[:, :, 0], bias, transB=1, name="logits")

    def _subsampled(self, features: str) -> str:
        node, name = self._node, "encoder.subsampling"
        halving: dict[str, Any] = {"strides": [2, 2], "pads": [1] * 4}
        x = node("Conv", node("Unsqueeze", features, [0, 1]), *self._parameters(f"{name}.layers.0"), **halving)
        for number in (2, 5):
            weight, bias = self._parameters(f"{name}.layers.{number}")
            x = node("Conv", node("Relu", x), weight, bias, group=len(weight), **halving)
            x = node("Conv", x, *self._parameters(f"{name}.layers.{number + 1}"))
        x = node("Flatten", node("Transpose", node("Relu", x), perm=[0, 2, 1, 3]), axis=2)
        scale = self._width**0.5 if self._config["scale_input"] else 1
        return node("Gemm", x, *(each * scale for each in self._parameters(f"{name}.linear")), transB=1)

    def _distances(self, length: str) -> tuple[str, str, str]:
        """The part of the table of positions that is needed, and the place in it for each pair of frames."""
        node = self._node
        frames = node("Range", np.array(0, np.int64), node("Squeeze", length), np.array(1, np.int64))
        places = node("Sub", node("Add", frames, node("Sub", length, [1])), node("Unsqueeze", frames, [1]))
        first, last = node("Sub", [_MOST_FRAMES], length), node("Add", [_MOST_FRAMES - 1], length)
        return first, last, node("Expand", places, [self._heads, 1, 1])

    def _attention(self, x: str, name: str, first: str, last: str, places: str) -> str:
        node, heads, depth = self._node, self._heads, self._width // self._heads

        def by_head(part: str, order: list[int], scale: float = 1) -> str:
            rows = node("Reshape", self._linear(x, f"{name}.{part}_proj", scale), [-1, heads, depth])
            return node("Transpose", rows, perm=order)

        query = by_head("q", [1, 0, 2], depth**-0.5)
        for_content, for_position = (
            node("Add", query, self._tensor(f"{name}.bias_{each}")[:, None] * depth**-0.5) for each in "uv"
        )
        rates = 10000 ** -(np.arange(0, self._width, 2) / self._width)
        angles = np.outer(np.arange(_MOST_FRAMES - 1, -_MOST_FRAMES, -1), rates)
        sinusoids = np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(len(angles), -1).astype(np.float32)
        table = (self._tensor(f"{name}.relative_k_proj.weight") @ sinusoids.T).reshape(heads, depth, -1)
        by_distance = node("MatMul", for_position, node("Slice", table, first, last, [2]))
        by_content = node("MatMul", for_content, by_head("k", [1, 2, 0]))
        weights = node("Softmax", node("Add", by_content, node("GatherElements", by_distance, places, axis=2)))
        mixed = node("Transpose", node("MatMul", weights, by_head("v", [1, 0, 2])), perm=[1, 0, 2])
        return self._linear(node("Flatten", mixed), f"{name}.o_proj")

    def _convolution(self, x: str, name: str) -> str:
        node, width = self._node, self._width
        both = self._linear(x, f"{name}.pointwise_conv1")
        value, gate = (node("Slice", both, [start], [start + width], [1]) for start in (0, width))
        x = node("Unsqueeze", node("Transpose", node("Mul", value, node("Sigmoid", gate))), [0])
        # The batch norm is folded into the convolution.
        (weight, bias), (gain, shift) = self._parameters(f"{name}.depthwise_conv"), self._parameters(f"{name}.norm")
        gain = gain / np.sqrt(self._tensor(f"{name}.norm.running_var") + 1e-5)
        bias = (bias - self._tensor(f"{name}.norm.running_mean")) * gain + shift
        x = node("Conv", x, weight * gain[:, None, None], bias, group=width, pads=[weight.shape[2] // 2] * 2)
        return self._linear(self._swish(node("Transpose", node("Squeeze", x, [0]))), f"{name}.pointwise_conv2")

    def _feed_forward(self, x: str, layer: str, number: int) -> str:
        name = f"{layer}.feed_forward{number}"
        hidden = self._linear(self._norm(x, f"{layer}.norm_feed_forward{number}"), f"{name}.linear1")
        return self._linear(self._swish(hidden), f"{name}.linear2", scale=0.5)

    def _linear(self, x: str, name: str, scale: float = 1) -> str:
        weight, bias = self._parameters(name)
        weight = weight.reshape(len(weight), -1)
        steps = np.maximum(np.abs(weight).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        rounded = np.rint(weight / steps[:, None]).astype(np.int8).T
        return self._node("DynamicQuantizeMatMul", x, rounded, steps * scale, "", bias * scale, domain="com.microsoft")

    def _swish(self, x: str) -> str:
        return self._node("Mul", x, self._node("Sigmoid", x))

    def _norm(self, x: str, name: str) -> str:
        return self._node("LayerNormalization", x, *self._parameters(name))

    def _parameters(self, name: str) -> tuple[Array, Array]:
        return self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _tensor(self, name: str) -> Array:
        # Opened for each tensor, so that the mapped file is never resident as a whole.
        with safe_open(self._checkpoint, framework="numpy") as file:  # type: ignore[no-untyped-call, unused-ignore]
            return np.asarray(file.get_tensor(name), np.float32)


def convert(source: Path, target: Path) -> None:
    config, tokenizer = (json.loads((source / f"{name}.json").read_bytes()) for name in ("config", "tokenizer"))
    target.mkdir(parents=True, exist_ok=True)
    with (target / _WEIGHTS).open("wb") as file:
        graph = _Graph(file)
        _Conformer(source / "model.safetensors", config["encoder_config"], graph).build()
    features, logits, layers = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [None] * rank)
        for name, rank in (("features", 2), ("logits", 2), ("layers", 3))
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "parakeet", [features], [logits, layers], graph.constants),
        ir_version=8,
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
    )
    (target / PARAKEET_GRAPH).write_bytes(model.SerializeToString())
    vocabulary = tokenizer["model"]["vocab"]
    stored = {"format": 1, "tokens": sorted(vocabulary, key=vocabulary.get)}
    (target / PARAKEET_TOKENS).write_text(json.dumps(stored), encoding="utf-8")


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
