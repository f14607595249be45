"""The inputs that run() accepts, and the ownership of its outputs."""

import tracemalloc

import numpy as np
import pytest
from models import check_perceptron, generate_rows, serialize_identity, serialize_model
from tidepool import InferenceSession

ONNX_TYPES = ["float", "float16", "int32", "int64", "int8", "uint8", "bool"]


class DlpackTensor:
    """Another library's tensor, which offers only DLPack."""

    def __init__(self, array):
        self._array = array

    def __dlpack__(self, **options):
        return self._array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self._array.__dlpack_device__()


def misalign(array):
    copy = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def make_read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize("onnx_type", ONNX_TYPES)
def test_every_type_passes_through(onnx_type):
    x = np.arange(6).reshape(2, 3).astype("float32" if onnx_type == "float" else onnx_type)
    session = InferenceSession(serialize_identity(onnx_type))
    assert session.get_inputs()[0].type == f"tensor({onnx_type})"
    for value in (x, DlpackTensor(x), x.tolist()):
        np.testing.assert_array_equal(session.run(None, {"x": value})[0], x, strict=True)


@pytest.mark.parametrize(
    "rearrange",
    [
        np.asfortranarray,
        lambda x: x[::-1, ::-1],
        lambda x: x[::2],
        lambda x: np.broadcast_to(x[0], x.shape),
        lambda x: x.astype(x.dtype.newbyteorder()),
        misalign,
        make_read_only,
        memoryview,
    ],
)
def test_an_input_may_have_any_layout(perceptron, rearrange):
    check_perceptron(perceptron, rearrange(generate_rows(7)))


def test_a_dlpack_input_may_have_any_strides():
    x = generate_rows(7).T[::3]
    [y] = InferenceSession(serialize_identity()).run(None, {"x": DlpackTensor(x)})
    np.testing.assert_array_equal(y, x)


@pytest.mark.parametrize("value", [np.array(3), np.int64(3), 3, [3]])
def test_a_scalar_has_rank_zero(value):
    [y] = InferenceSession(serialize_identity("int64", "")).run(None, {"x": value})
    np.testing.assert_array_equal(y, np.array(3), strict=True)


def test_a_large_int_beside_a_float_is_not_rounded():
    [y] = InferenceSession(serialize_identity("int64")).run(None, {"x": [[2**53 + 1, 1.0]]})
    assert y.tolist() == [[2**53 + 1, 1]]


def test_a_lazily_negated_tensor_is_resolved():
    tensor = DlpackTensor(np.ones((1, 1), np.float32))
    tensor.resolve_neg = lambda: DlpackTensor(-np.ones((1, 1), np.float32))
    assert InferenceSession(serialize_identity()).run(None, {"x": tensor})[0].item() == -1


def test_dense_inputs_and_outputs_that_are_fed_back_are_not_copied():
    session = InferenceSession(serialize_identity())
    x = np.ones((1024, 1024), np.float32)

    def measure_numpy_allocation(value):
        tracemalloc.start()
        session.run(None, {"x": value})
        peak_bytes = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak_bytes

    assert measure_numpy_allocation(x.T) >= x.nbytes
    for value in (x, DlpackTensor(x), session.run(None, {"x": x})[0]):
        assert measure_numpy_allocation(value) < x.nbytes / 100


@pytest.mark.parametrize(
    ("value", "error_type", "message"),
    [
        (np.ones((2, 3), np.int64), TypeError, "must be int32, but was given int64"),
        (DlpackTensor(np.ones((2, 3))), TypeError, "must be int32, but was given float64"),
        (np.array([["a"]], "T"), TypeError, "must be int32"),
        (None, TypeError, "must be int32"),
        ("text", TypeError, "must be int32"),
        ([[1, 2, 3.5]], TypeError, "cannot hold its values exactly"),
        ([[1, 2, 2**31]], TypeError, "cannot hold its values exactly"),
        ([["1", "2", "3"]], TypeError, "not all real numbers"),
        ([[1, 2, 3], [4]], TypeError, "inhomogeneous"),
        (DlpackTensor(np.ones((2, 3), ">i4")), TypeError, "byte order"),
        (np.ones((2, 4), np.int32), ValueError, r"must be int32 \[rows, 3\], but was given int32 2x4"),
        (np.ones(3, np.int32), ValueError, "was given int32 3"),
        (np.ones((1,) * 9, np.int32), ValueError, "9 axes"),
    ],
)
def test_a_wrong_dtype_or_shape_names_the_input(value, error_type, message):
    session = InferenceSession(serialize_identity("int32", "[rows, 3]"))
    with pytest.raises(error_type, match=f"input 'x'.*{message}"):
        session.run(None, {"x": value})


def test_outputs_outlive_later_runs_and_the_session():
    session = InferenceSession(serialize_identity())
    inputs = [generate_rows(row_count, seed) for seed, row_count in enumerate([5, 5, 5, 900, 2, 5])]
    # A view is all that refers to each output.
    outputs = [session.run(None, {"x": x})[0][1:] for x in inputs]
    session.trim()
    del session
    for x, y in zip(inputs, outputs, strict=True):
        np.testing.assert_array_equal(y, x[1:])


def test_outputs_can_be_fed_back():
    session = InferenceSession(serialize_model("g (float[n] x) => (float[n] y) { y = Add(x, x) }"))
    states = [np.ones(3, np.float32)]
    for _ in range(5):
        states += session.run(None, {"x": states[-1]})
    assert [state[0] for state in states] == [1, 2, 4, 8, 16, 32]


def test_writing_to_an_output_changes_no_input_constant_or_later_output():
    graph = """g (float[2] x) => (float[2] y, float[2] constant, int64[1] shape) {
        y = Identity(x)
        constant = Constant<value_floats = [3.0, 4.0]>()
        shape = Shape(x)
    }"""
    session = InferenceSession(serialize_model(graph))
    x = np.array([1, 2], np.float32)
    for _ in range(4):
        outputs = session.run(None, {"x": x})
        assert [output.tolist() for output in outputs] == [[1, 2], [3, 4], [2]]
        for output in outputs:
            output[...] = 0
