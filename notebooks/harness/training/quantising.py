"""Store an ONNX model's weights as int8, and leave all its arithmetic in float32.

The runtime's own quantiser also rounds the values that flow between the layers. That is faster,
but it magnifies the last bit in which processors differ until a note reads differently.
"""

from importlib import import_module
from pathlib import Path

import onnx
from onnx.helper import make_node

from roommap.notes.runtime import onnxruntime_offline


def quantise(exact: Path, target: Path) -> None:
    quantize_dynamic = import_module(
        ".quantization", onnxruntime_offline().__name__
    ).quantize_dynamic
    model = onnx.load(exact)
    # The runtime has a scale for each column of a matrix, but not for a stack of matrices.
    stacks = {tensor.name for tensor in model.graph.initializer if len(tensor.dims) > 2}
    stacked = [node.name for node in model.graph.node if stacks.intersection(node.input)]
    quantize_dynamic(model, target, nodes_to_quantize=stacked)
    quantize_dynamic(target, target, ["MatMul", "Gather"], per_channel=True)
    multiply_in_floats(target)


def multiply_in_floats(file: Path) -> None:
    """Rewrite each product of two int8 tensors as one of floats with the restored weights.

    The quantiser writes DynamicQuantizeLinear, MatMulInteger, Cast and Mul. They become Cast, Mul
    and MatMul. Its weights are symmetric, so their zero point is always 0.
    """
    model = onnx.load(file)
    graph = model.graph
    maker_of = {output: node for node in graph.node for output in node.output}
    user_of = {given: node for node in graph.node for given in node.input}
    nodes = []
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            rounded, weights = node.input[:2]
            rescaling = user_of[user_of[node.output[0]].output[0]]
            weight_scale = maker_of[rescaling.input[1]].input[1]
            [result] = rescaling.output
            floats, restored = f"{result}_floats", f"{result}_weights"
            nodes += [
                make_node("Cast", [weights], [floats], to=onnx.TensorProto.FLOAT),
                make_node("Mul", [floats, weight_scale], [restored]),
                make_node("MatMul", [maker_of[rounded].input[0], restored], [result]),
            ]
        else:
            nodes.append(node)
    _keep_needed(graph, nodes)
    onnx.checker.check_model(model)
    onnx.save(model, file)


def _keep_needed(graph: onnx.GraphProto, nodes: list[onnx.NodeProto]) -> None:
    """Give the graph those nodes and weights that its outputs need. A value's first maker wins."""
    maker_of = {output: node for node in reversed(nodes) for output in node.output}
    needed = {output.name for output in graph.output}
    kept = []
    for node in reversed(nodes):
        if any(output in needed and maker_of[output] is node for output in node.output):
            needed.update(node.input)
            kept.append(node)
    weights = [tensor for tensor in graph.initializer if tensor.name in needed]
    for field in ("node", "initializer", "value_info"):
        graph.ClearField(field)
    graph.node.extend(reversed(kept))
    graph.initializer.extend(weights)
