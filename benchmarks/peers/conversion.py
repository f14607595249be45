"""Converts an ONNX file to a baseline's format. Results and failures are cached in `converted/` beside it."""

import hashlib
import importlib.util
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from workload import Workload, format_shape

TIME_LIMIT_SECONDS = 600
SOURCE = "model.onnx"


class Unavailable(Exception):
    """Why a runtime gives no measurement."""


def get_last_line(text: str) -> str:
    lines = re.sub(r"\x1b\[[0-9;]*m", "", text).strip().splitlines()
    return lines[-1].strip()[:120] if lines else ""


def format_exit_status(status: int) -> str:
    return f"died of {signal.Signals(-status).name}" if status < 0 else f"ended with status {status}"


def find_package_file(package: str, tool: str) -> Path:
    """Does not import it."""
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise Unavailable(f"{tool} is not installed")
    return Path(spec.origin)


def copy_without_nan_guards(source: Path, copy: Path) -> None:
    """PyTorch exports attention with Where(IsNaN(x), 0, x), for rows that are wholly masked.

    No input here has such a row, and MNN and ncnn have no IsNaN.
    """
    import onnx

    model = onnx.load(source)
    nodes = model.graph.node
    tested = {node.output[0]: node.input[0] for node in nodes if node.op_type == "IsNaN"}
    for node in nodes:
        if node.op_type == "Where" and tested.get(node.input[0]) == node.input[2]:
            node.op_type = "Identity"
            del node.input[:2]
    unread = tested.keys() - {name for node in nodes for name in node.input}
    for node in [node for node in nodes if node.output[0] in unread]:
        nodes.remove(node)
    onnx.save(model, copy)


def convert(
    workload: Workload, tool: str, program: Path, command: list[str], output_files: list[str]
) -> Path:
    """Runs a command that makes `output_files` from SOURCE, and returns the first of them.

    It works on a copy, as some converters rewrite their input. A new model or `program` converts again.
    """
    stamps = [(file.stat().st_size, file.stat().st_mtime_ns) for file in (workload.file, program)]
    key = hashlib.sha256(repr((stamps, [Path(word).name for word in command[1:]])).encode()).hexdigest()[:12]
    directory = workload.file.parent / "converted" / workload.file.stem / f"{tool}-{key}"
    failure = directory / "failure.txt"
    if not failure.exists() and not all((directory / output_file).exists() for output_file in output_files):
        print(f"converting {workload.file.stem} with {tool}", file=sys.stderr)
        directory.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(dir=directory) as temporary_directory,
            (directory / "log.txt").open("w") as log,
        ):
            copy_without_nan_guards(workload.file, Path(temporary_directory, SOURCE))
            try:
                status = subprocess.call(
                    command, cwd=temporary_directory, stdout=log, stderr=log, timeout=TIME_LIMIT_SECONDS
                )
            except subprocess.TimeoutExpired:
                raise Unavailable(f"{tool} took over {TIME_LIMIT_SECONDS} s") from None
            if status == 0 and all(
                Path(temporary_directory, output_file).exists() for output_file in output_files
            ):
                for output_file in output_files:
                    Path(temporary_directory, output_file).replace(directory / output_file)
            else:
                log_tail = get_last_line(Path(log.name).read_text(errors="replace"))
                failure.write_text(
                    f"does not convert: {tool} {format_exit_status(status)} after `{log_tail}`"
                )
    if failure.exists():
        raise Unavailable(failure.read_text())
    return directory / output_files[0]


def to_ncnn(workload: Workload, is_static: bool) -> Path:
    program = find_package_file("pnnx", "pnnx").with_name("pnnx")
    shapes = {"inputshape": workload.fixed}
    if not is_static:
        # pnnx keeps variable the axes in which a second shape differs.
        kept = 2 if workload.takes_image else 1
        shapes["inputshape2"] = (*workload.fixed[:kept], *(side * 3 // 4 for side in workload.fixed[kept:]))
    kind = "f32" if workload.takes_image else "i64"
    options = [
        f"{option}=" + ",".join(f"[{format_shape(shape, ',')}]{kind}" for _ in workload.inputs)
        for option, shape in shapes.items()
    ]
    command = [str(program), SOURCE, "fp16=0", *options]
    return convert(workload, "pnnx", program, command, ["model.ncnn.param", "model.ncnn.bin"])


def to_mnn(workload: Workload) -> Path:
    command = [sys.executable, str(Path(__file__).with_name("convert_to_mnn.py")), SOURCE, "model.mnn"]
    return convert(workload, "mnnconvert", find_package_file("_tools", "MNN"), command, ["model.mnn"])


def to_litert(workload: Workload, is_static: bool) -> Path:
    # onnx2tf pins its own versions of the other packages, so it is usually in an environment of its own.
    program = shutil.which("onnx2tf") or shutil.which("onnx2tf", path=os.path.dirname(sys.executable))
    if program is None:
        raise Unavailable("onnx2tf is not on the PATH")
    command = [program, "-i", SOURCE, "-o", ".", "--non_verbose", "--tflite_backend", "flatbuffer_direct"]
    if is_static:
        command += ["-ois", *(f"{name}:{format_shape(workload.fixed, ',')}" for name in workload.inputs)]
    return convert(workload, "onnx2tf", Path(program), command, ["model_float32.tflite"])
