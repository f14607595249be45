"""Where a session's model comes from, so that a pickled session can be loaded again."""

import os
import pickle
from pathlib import Path

from . import _native

PathOrBytes = str | os.PathLike[str] | bytes | bytearray | memoryview


def get_file_version(file: Path) -> tuple[int, int, int]:
    status = file.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


class ModelFile:
    """Its content is not kept in memory, and is read again for pickling."""

    def __init__(self, file: Path) -> None:
        self._file = file.absolute()
        self._version = get_file_version(file)

    def load_model(self, device: _native.Device, precision: _native.Precision) -> _native.Model:
        return _native.load_model(self._file, device, precision)

    def __reduce__(self) -> tuple[object, ...]:
        try:
            content = self._file.read_bytes()
            if get_file_version(self._file) != self._version:
                raise OSError(f"'{self._file}' has changed")
        except OSError as error:
            raise pickle.PicklingError(f"cannot read the session's model again: {error}") from error
        return restore_model_source, (self._file, content)


class ModelBytes:
    def __init__(self, content: bytes, external_data_directory: Path | None = None) -> None:
        self._content = content
        self._directory = external_data_directory

    def load_model(self, device: _native.Device, precision: _native.Precision) -> _native.Model:
        return _native.parse_model(self._content, self._directory, device, precision)


ModelSource = ModelFile | ModelBytes


def create_model_source(path_or_bytes: PathOrBytes) -> ModelSource:
    if isinstance(path_or_bytes, str | os.PathLike):
        return ModelFile(Path(path_or_bytes))
    if isinstance(path_or_bytes, bytes | bytearray | memoryview):
        return ModelBytes(bytes(path_or_bytes))
    raise TypeError(f"path_or_bytes must be a path or a serialized model, not {type(path_or_bytes).__name__}")


def restore_model_source(file: Path, content: bytes) -> ModelSource:
    """Prefers `file` if it has this `content`, which the session then need not keep."""
    try:
        source = ModelFile(file)
        if file.stat().st_size == len(content) and file.read_bytes() == content:
            return source
    except OSError:
        pass  # This may be another machine.
    return ModelBytes(content, file.parent)
