import numpy as np
import pytest

from roommap.notes.runtime import onnxruntime_offline

onnx = pytest.importorskip("onnx")

RANDOM = np.random.default_rng(0)
MATRIX, STACK = (RANDOM.normal(size=shape).astype("f") for shape in [(64, 32), (2, 32, 16)])


def test_weights_are_stored_as_int8_and_a_huge_value_costs_the_others_no_precision(tmp_path):
    from harness.training.quantising import quantise

    helper, stored = onnx.helper, onnx.numpy_helper.from_array
    graph = helper.make_graph(
        [
            helper.make_node("MatMul", ["given", "matrix"], ["hidden"], "by_matrix"),
            helper.make_node("MatMul", ["hidden", "stack"], ["result"], "by_stack"),
        ],
        "two products",
        [helper.make_tensor_value_info("given", onnx.TensorProto.FLOAT, [2, 3, 64])],
        [helper.make_tensor_value_info("result", onnx.TensorProto.FLOAT, [2, 3, 16])],
        [stored(MATRIX, "matrix"), stored(STACK, "stack")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 18)])
    onnx.save(model, tmp_path / "exact.onnx")
    quantise(tmp_path / "exact.onnx", tmp_path / "small.onnx")

    weights = onnx.load(tmp_path / "small.onnx").graph.initializer
    assert [each.data_type for each in weights if len(each.dims) > 1] == [onnx.TensorProto.INT8] * 2
    given = RANDOM.normal(size=(2, 3, 64)).astype("f")
    given[0, 0, 0] = 10_000
    session = onnxruntime_offline().InferenceSession(tmp_path / "small.onnx")
    [result] = session.run(None, {"given": given})
    assert result[1] == pytest.approx((given @ MATRIX @ STACK)[1], abs=2)
