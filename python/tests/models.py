"""Small ONNX models for the tests, and what the tests share."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import onnx

FEATURE_COUNT = 64
WEIGHTS = np.random.default_rng(0).standard_normal((FEATURE_COUNT, FEATURE_COUNT), dtype=np.float32) / 8


def parse_model(graph_text, **initializers):
    model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["" : 17]>\n{graph_text}')
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(array, name) for name, array in initializers.items()
    )
    return model


def serialize_model(graph_text, **initializers):
    return parse_model(graph_text, **initializers).SerializeToString()


def serialize_identity(onnx_type="float", shape="[rows, columns]"):
    return serialize_model(f"identity ({onnx_type}{shape} x) => ({onnx_type}{shape} y) {{ y = Identity(x) }}")


def create_perceptron(weights=WEIGHTS):
    """Two layers, so that there is an intermediate value in the arena."""
    size = len(weights)
    return parse_model(
        f"""perceptron (float[rows, {size}] x) => (float[rows, {size}] y) {{
            product = MatMul(x, weights)
            hidden = Relu(product)
            y = MatMul(hidden, weights)
        }}""",
        weights=weights,
    )


PERCEPTRON = create_perceptron().SerializeToString()


def generate_rows(row_count, seed=0):
    return np.random.default_rng(seed).standard_normal((row_count, FEATURE_COUNT), dtype=np.float32)


def check_perceptron(session, x):
    """Runs `session` on `x`, compares the output with NumPy's, and returns it."""
    [y] = session.run(None, {"x": x})
    expected = np.maximum(np.asarray(x, np.float64) @ WEIGHTS, 0) @ WEIGHTS
    np.testing.assert_allclose(y, expected, atol=1e-4)
    return y


def get_resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def run_script(source, **environment):
    """Runs `source` in a new interpreter that can import this module, and returns its standard output."""
    prologue = f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n"
    command = [sys.executable, "-c", prologue + textwrap.dedent(source)]
    result = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=300
    )
    assert result.returncode == 0, result.stderr
    return result.stdout
