"""Threads, forked workers, pickling and exit."""

import multiprocessing
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import onnx
import pytest
from models import (
    PERCEPTRON,
    check_perceptron,
    create_perceptron,
    generate_rows,
    get_resident_bytes,
    run_script,
)
from tidepool import InferenceSession


@contextmanager
def run_in_background(session, x):
    """Runs `session` repeatedly on another thread, which has started its first run when the block begins."""
    is_stopping = threading.Event()

    def run_until_stopped():
        while not is_stopping.is_set():
            session.run(None, {"x": x})

    thread = threading.Thread(target=run_until_stopped)
    thread.start()
    try:
        yield
    finally:
        is_stopping.set()
        thread.join()


def run_on_threads(function, thread_count=6):
    with ThreadPoolExecutor(thread_count) as pool:
        list(pool.map(function, range(thread_count)))


@pytest.mark.parametrize("options", [{}, {"num_threads": 1}, {"num_threads": 3}, {"memory_budget": 2 << 20}])
def test_threads_share_one_session(options):
    session = InferenceSession(PERCEPTRON, **options)

    def run_repeatedly(thread_index):
        for row_count in np.random.default_rng(thread_index).integers(1, 3000, 30):
            check_perceptron(session, generate_rows(row_count, thread_index))
            if thread_index == 0:
                session.trim()

    run_on_threads(run_repeatedly)
    assert session.memory_statistics().peak_bytes <= options.get("memory_budget", sys.maxsize)
    session.trim()
    assert session.memory_statistics().held_bytes <= session.plan_memory({"x": (3000, 64)}).arena_bytes


def test_threads_share_one_copy_of_the_weights():
    weights = np.ones((2048, 2048), np.float32)
    session = InferenceSession(create_perceptron(weights).SerializeToString(), num_threads=1)
    feeds = {"x": np.ones((16, 2048), np.float32)}
    session.run(None, feeds)
    resident_bytes = get_resident_bytes()
    run_on_threads(lambda _: [session.run(None, feeds) for _ in range(5)])
    assert get_resident_bytes() - resident_bytes < weights.nbytes


def test_run_releases_the_gil(perceptron):
    # With this interval a thread is never preempted, so this one continues only if run() releases the GIL.
    feeds = {"x": generate_rows(5000)}
    has_continued = False
    observations = []

    def run_until_other_thread_continues():
        for _ in range(10_000):
            perceptron.run(None, feeds)
            if has_continued:
                break
        observations.append(has_continued)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=run_until_other_thread_continues)
        thread.start()
        has_continued = True
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert observations == [True]


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("options", [{}, {"num_threads": 2, "memory_budget": 64 << 20}])
def test_a_forked_worker_runs_a_session_that_another_thread_was_running(options):
    session = InferenceSession(PERCEPTRON, **options)
    x = generate_rows(20_000)
    expected = check_perceptron(session, x)

    def check_in_child():
        np.testing.assert_array_equal(session.run(None, {"x": x})[0], expected)
        session.trim()

    with run_in_background(session, x):
        for _ in range(5):
            worker = multiprocessing.get_context("fork").Process(target=check_in_child, daemon=True)
            worker.start()
            worker.join(timeout=120)
            assert worker.exitcode == 0


def test_the_interpreter_exits_while_daemon_threads_run():
    source = """
        import threading, models, tidepool
        session = tidepool.InferenceSession(models.PERCEPTRON)
        feeds = {"x": models.generate_rows(50)}
        def run_forever():
            while True:
                session.run(None, feeds)
        for _ in range(4):
            threading.Thread(target=run_forever, daemon=True).start()
        print("exiting")
    """
    assert run_script(source) == "exiting\n"


def test_a_pickle_keeps_the_model_and_the_options():
    session = pickle.loads(pickle.dumps(InferenceSession(PERCEPTRON, num_threads=1, memory_budget=1 << 20)))
    check_perceptron(session, generate_rows(3))
    with pytest.raises(MemoryError):
        session.run(None, {"x": generate_rows(10_000)})


@pytest.mark.parametrize(
    "change_file", [lambda file: None, os.unlink, lambda file: file.write_bytes(b"other")]
)
def test_a_pickle_does_not_depend_on_the_model_file(perceptron_file, change_file):
    pickled = pickle.dumps(InferenceSession(perceptron_file))
    change_file(perceptron_file)
    pickled_again = pickle.dumps(pickle.loads(pickled))
    check_perceptron(pickle.loads(pickled_again), generate_rows(3))


@pytest.mark.parametrize("change_file", [os.unlink, lambda file: file.write_bytes(b"other")])
def test_pickling_reports_a_file_that_changed_after_loading(perceptron_file, change_file):
    session = InferenceSession(perceptron_file)
    change_file(perceptron_file)
    with pytest.raises(pickle.PicklingError, match=perceptron_file.name):
        pickle.dumps(session)


def test_a_spawned_worker_receives_a_session_with_external_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    onnx.save(create_perceptron(), "model.onnx", save_as_external_data=True, location="weights.bin")
    session = InferenceSession("model.onnx")
    monkeypatch.undo()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(check_perceptron, (session, generate_rows(3))).shape == (3, 64)
