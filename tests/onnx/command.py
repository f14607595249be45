"""The tidepool command, as compare_models.py calls it."""

import argparse
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Inputs = Mapping[str, Array]


class CommandError(Exception):
    """The command reported an error. A crash is subprocess.CalledProcessError instead."""


class Command:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self._program = arguments.tidepool
        self._device = arguments.device

    @staticmethod
    def add_options(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--tidepool", default="build/bin/tidepool", help="the program")
        parser.add_argument("--device", default="cpu", choices=["cpu", "cl"])

    def run(self, model: Path, runs: Sequence[Inputs]) -> list[list[Array]]:
        """The outputs of each run, all from one session."""
        with tempfile.TemporaryDirectory() as temporary_directory:
            directory = Path(temporary_directory)
            options: list[str] = []
            for inputs in runs:
                for name, array in inputs.items():
                    file = directory / f"{len(options)}.npy"
                    np.save(file, array)
                    options += ["--input", f"{name}={file}"]
            self._call("run", str(model), "--device", self._device, "--output", temporary_directory, *options)
            return [load_outputs(directory / str(run)) for run in range(len(runs))]

    def _call(self, *arguments: str) -> str:
        result = subprocess.run([self._program, *arguments], capture_output=True, text=True)
        if result.returncode == 1 and result.stderr.startswith("tidepool: "):
            raise CommandError(" ".join(result.stderr.split()))
        result.check_returncode()
        return result.stdout


def load_outputs(directory: Path) -> list[Array]:
    return [np.load(file) for file in sorted(directory.iterdir(), key=lambda file: int(file.stem))]
