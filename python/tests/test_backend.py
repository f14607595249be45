import numpy as np
import onnx
import pytest
from models import parse_model
from tidepool import backend

A, B = np.array([5, 7], np.float32), np.array([1, 2], np.float32)
SUBTRACT = parse_model("g (float[n] a, float[n] b) => (float[n] difference) { difference = Sub(a, b) }")


@pytest.mark.parametrize("inputs", [[A, B], {"b": B, "a": A}])
def test_a_model_takes_inputs_by_position_or_name(inputs):
    outputs = backend.run_model(SUBTRACT, inputs)
    assert outputs[0].tolist() == outputs["difference"].tolist() == [4, 5]


def test_a_wrong_input_count_is_reported():
    with pytest.raises(ValueError, match=r"\['a', 'b'\], but was given 1"):
        backend.prepare(SUBTRACT).run(A)


def test_a_node_runs_without_its_optional_inputs():
    node = onnx.helper.make_node("Clip", ["x", "", "max"], ["y"])
    assert backend.run_node(node, [A, np.float32(6)])["y"].tolist() == [5, 6]
    assert backend.run_node(node, {"max": np.float32(6), "x": A})["y"].tolist() == [5, 6]


def test_devices_are_reported():
    assert backend.supports_device("CPU") and backend.supports_device("CPU:0")
    assert not backend.supports_device("CUDA")
