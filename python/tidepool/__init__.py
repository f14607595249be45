"""Runs ONNX models whose shapes change between calls, through an interface like ONNX Runtime's."""

from . import planner
from ._native import VERSION
from ._reports import MemoryPlan, MemoryStatistics, PlannedNode, Profile
from ._session import InferenceSession, ModelMetadata
from ._system import OpenClDevice, get_instruction_set, get_opencl_devices, get_supported_operators
from ._values import NodeArg

__version__ = VERSION

__all__ = [
    "InferenceSession",
    "MemoryPlan",
    "MemoryStatistics",
    "ModelMetadata",
    "NodeArg",
    "OpenClDevice",
    "PlannedNode",
    "Profile",
    "get_instruction_set",
    "get_opencl_devices",
    "get_supported_operators",
    "planner",
]
