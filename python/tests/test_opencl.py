"""The OpenCL device, and how its library is found. Each case has a process of its own, as this one forks."""

import subprocess
from pathlib import Path

import pytest
from models import run_script

LIST_DEVICES = "import tidepool; print(tidepool.get_opencl_devices())"

# The interface of libOpenCL-pixel.so, on the system's library.
ANDROID_WRAPPER = """
#include <dlfcn.h>
static void *library;
void enableOpenCL(void) { library = dlopen(LIBRARY, RTLD_NOW); }
void *loadOpenCLPointer(const char *name) { return library ? dlsym(library, name) : 0; }
"""


@pytest.fixture(scope="module")
def system_library():
    memory_map = run_script(LIST_DEVICES + "; print(open('/proc/self/maps').read())")
    if memory_map.startswith("[]"):
        pytest.skip("there is no OpenCL device")
    return Path(next(word for word in memory_map.split() if "/libOpenCL.so" in word))


@pytest.fixture
def library_directory(tmp_path, monkeypatch):
    """It is first in LD_LIBRARY_PATH, and hides the system's library behind files that cannot be loaded."""
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path), prepend=":")
    for name in ("libOpenCL.so.1", "libOpenCL.so"):
        (tmp_path / name).touch()
    return tmp_path


def test_threads_share_a_session_on_the_device(system_library):
    source = """
        import concurrent.futures, models, tidepool
        session = tidepool.InferenceSession(models.PERCEPTRON, device="cl")
        def check(row_count):
            return len(models.check_perceptron(session, models.generate_rows(row_count, row_count)))
        print(sum(concurrent.futures.ThreadPoolExecutor(4).map(check, range(40))))
    """
    assert int(run_script(source)) == sum(range(40))


def test_without_a_library_the_cpu_runs_and_the_device_reports_why(library_directory):
    source = """
        import models, pytest, tidepool
        models.check_perceptron(tidepool.InferenceSession(models.PERCEPTRON), models.generate_rows(3))
        with pytest.raises(RuntimeError, match="no OpenCL library can be opened.*libOpenCL.so.1"):
            tidepool.InferenceSession(models.PERCEPTRON, device="cl")
        print(tidepool.get_opencl_devices())
    """
    assert run_script(source) == "[]\n"


@pytest.mark.parametrize("name", ["libGLES_mali.so", "libmali.so", "libOpenCL_adreno.so"])
def test_the_names_of_android_drivers_are_found(system_library, library_directory, name):
    (library_directory / name).symlink_to(system_library)
    assert "is_default=True" in run_script(LIST_DEVICES)


def test_an_android_wrapper_is_enabled_and_queried(system_library, library_directory):
    wrapper = library_directory / "libOpenCL-pixel.so"
    command = ["cc", "-shared", "-fPIC", f'-DLIBRARY="{system_library}"', "-x", "c", "-", "-o", wrapper]
    subprocess.run(command, input=ANDROID_WRAPPER, text=True, check=True)
    assert "is_default=True" in run_script(LIST_DEVICES)


def test_a_preloaded_library_is_used(system_library, library_directory):
    # Under another name, as a simulator's is.
    preloaded = library_directory / "preloaded.so"
    preloaded.write_bytes(system_library.read_bytes().replace(b"libOpenCL.so.1", b"preloaded.so.1"))
    assert "is_default=True" in run_script(LIST_DEVICES, LD_PRELOAD=str(preloaded))


def test_the_environment_variable_selects_the_library(system_library, library_directory):
    assert "is_default=True" in run_script(LIST_DEVICES, TIDEPOOL_CL_LIBRARY=str(system_library))
    assert run_script(LIST_DEVICES, TIDEPOOL_CL_LIBRARY="libm.so.6") == "[]\n"
