"""What this build of the library can run on this machine."""

from typing import NamedTuple

from . import _native


class OpenClDevice(NamedTuple):
    name: str
    platform: str
    is_gpu: bool
    is_default: bool
    """Whether `device="cl"` selects it. The environment variable TIDEPOOL_CL_DEVICE changes that."""


def get_opencl_devices() -> list[OpenClDevice]:
    """Returns the OpenCL devices in order of preference. The list is empty if there is no driver."""
    return [OpenClDevice(*row) for row in _native.list_opencl_devices()]


def get_instruction_set() -> str:
    """Returns the instruction set that the CPU kernels use, such as "avx2"."""
    return _native.get_instruction_set()


def get_supported_operators() -> list[str]:
    """Returns the ONNX operators in alphabetical order. One of another domain is "domain.Name"."""
    return _native.list_operators()
