"""Loading a model, and the parts of the interface that follow ONNX Runtime's."""

import os
import re
from collections import defaultdict

import numpy as np
import onnx
import pytest
import tidepool
from models import PERCEPTRON, check_perceptron, create_perceptron, generate_rows, serialize_model
from tidepool import InferenceSession, NodeArg

TWO_OUTPUTS = serialize_model(
    """pair (float[n, 2] a, float[?, 2] b) => (float[n, 2] sum, bool[n, 2] less) {
        sum = Add(a, b)
        less = Less(a, b)
    }"""
)
FEEDS = {"b": np.array([[2, 0]], np.float32), "a": np.array([[1, 1]], np.float32)}


@pytest.mark.parametrize("convert", [str, lambda file: file, lambda file: bytearray(file.read_bytes())])
def test_a_model_loads_from_a_path_or_from_bytes(perceptron_file, convert):
    session = InferenceSession(convert(perceptron_file))
    perceptron_file.unlink()
    for row_count in (3, 100, 0, 1):
        check_perceptron(session, generate_rows(row_count))


def test_a_file_name_need_not_be_utf8(perceptron_file):
    file = perceptron_file.rename(perceptron_file.with_name(os.fsdecode(b"\xff.onnx")))
    check_perceptron(InferenceSession(file), generate_rows(2))


def test_output_names_select_and_order_the_outputs():
    session = InferenceSession(TWO_OUTPUTS)
    total, less = [[3, 1]], [[True, False]]
    for names, expected in [(None, [total, less]), ([], [total, less]), (["less", "sum"], [less, total])]:
        assert [output.tolist() for output in session.run(names, FEEDS)] == expected
    assert session.run(output_names=("less",), input_feed=FEEDS)[0].tolist() == less


def test_inputs_and_outputs_are_described_as_in_onnx_runtime():
    session = InferenceSession(TWO_OUTPUTS)
    assert session.get_inputs() == [
        NodeArg("a", "tensor(float)", ["n", 2]),
        NodeArg("b", "tensor(float)", [None, 2]),
    ]
    assert session.get_outputs()[1] == NodeArg("less", "tensor(bool)", ["n", 2])
    assert session.get_providers() == ["CPUExecutionProvider"]


def test_metadata_is_read():
    model = create_perceptron()
    model.producer_name, model.domain, model.model_version = "exporter", "org.example", 7
    model.doc_string, model.graph.doc_string = "A model", "Its graph"
    onnx.helper.set_model_props(model, {"names": "{0: 'café'}", "stride": "32"})
    assert InferenceSession(model.SerializeToString()).get_modelmeta() == tidepool.ModelMetadata(
        producer_name="exporter",
        domain="org.example",
        version=7,
        description="A model",
        graph_name="perceptron",
        graph_description="Its graph",
        custom_metadata_map={"names": "{0: 'café'}", "stride": "32"},
    )


def test_a_name_that_is_not_utf8_is_escaped():
    content = serialize_model("g (float[2] inQput) => (float[2] y) { y = Neg(inQput) }")
    session = InferenceSession(content.replace(b"inQput", b"in\xffput"))
    [name] = [value.name for value in session.get_inputs()]
    assert name == r"in\xffput"
    assert session.run(None, {name: [1, 2]})[0].tolist() == [-1, -2]
    with pytest.raises(ValueError, match=re.escape(name)):
        session.run(None, {name: [1, 2, 3]})


@pytest.mark.parametrize(
    ("arguments", "error_type", "message"),
    [
        ((None, {"a": FEEDS["a"]}), ValueError, "no value for the input 'b'"),
        ((None, {"a": FEEDS["a"], "c": FEEDS["b"]}), ValueError, "no input 'c'; it has 'a', 'b'"),
        ((None, defaultdict(list)), ValueError, "no value for the input 'a', 'b'"),
        ((None, FEEDS | {"c": 1}), ValueError, "no input 'c'"),
        ((None, list(FEEDS.values())), TypeError, "feeds must be a dict"),
        ((["total"], FEEDS), ValueError, "no output 'total'; it has 'sum', 'less'"),
        (("sum", FEEDS), TypeError, "must be a list"),
        ((FEEDS,), TypeError, "output_names and one dict"),
        ((None, {"a": np.ones((2, 2), "f"), "b": np.ones((3, 2), "f")}), RuntimeError, r"\(Add\)"),
    ],
)
def test_a_wrong_call_names_its_cause_and_leaves_the_session_usable(arguments, error_type, message):
    session = InferenceSession(TWO_OUTPUTS)
    session.run(None, FEEDS)
    with pytest.raises(error_type, match=message):
        session.run(*arguments)
    assert session.run(["sum"], FEEDS)[0].tolist() == [[3, 1]]


@pytest.mark.parametrize(
    ("options", "error_type", "message"),
    [
        ({"path_or_bytes": "missing.onnx"}, FileNotFoundError, "missing.onnx"),
        ({"path_or_bytes": 3}, TypeError, "path_or_bytes"),
        ({"path_or_bytes": PERCEPTRON[:100]}, RuntimeError, "truncated"),
        ({"path_or_bytes": serialize_model("g (float x) => (float y) { y = Foo(x) }")}, RuntimeError, "Foo"),
        ({"device": "cuda"}, ValueError, "device must be one of 'cpu', 'cl', not 'cuda'"),
        ({"precision": "int8"}, ValueError, "precision must be one of 'f32', 'f16', 'bf16'"),
        ({"num_threads": -1}, ValueError, "num_threads must be from 0 to 1024"),
        ({"num_threads": 1.5}, TypeError, "num_threads must be an integer"),
        ({"memory_budget": "1GB"}, TypeError, "memory_budget must be an integer"),
    ],
)
def test_a_failed_load_names_its_cause(options, error_type, message):
    with pytest.raises(error_type, match=message):
        InferenceSession(**{"path_or_bytes": PERCEPTRON} | options)


def test_the_build_is_described():
    assert re.fullmatch(r"\d+\.\d+\.\d+", tidepool.__version__)
    assert tidepool.get_instruction_set() in {"avx512", "avx2", "sse4", "baseline", "neon"}
    assert "Conv" in tidepool.get_supported_operators()
