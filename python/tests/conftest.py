import pytest
import tidepool
from models import PERCEPTRON


@pytest.fixture
def perceptron():
    return tidepool.InferenceSession(PERCEPTRON)


@pytest.fixture
def perceptron_file(tmp_path):
    file = tmp_path / "perceptron.onnx"
    file.write_bytes(PERCEPTRON)
    return file
