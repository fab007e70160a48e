"""Threads, forks, exits and pickles."""

import multiprocessing
import pickle
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
import skerry


def test_the_gil_is_released():
    """With the GIL held, the other thread could not run from the start of the call to its end."""
    canvas = np.full((2000, 2000), np.nan, np.float32)
    slow = skerry.Noise(samples=32)
    worker = threading.Thread(target=lambda: slow.raster(2000, out=canvas))
    worker.start()
    seen_half_done = False
    while worker.is_alive() and not seen_half_done:
        seen_half_done = not np.isnan(canvas[0, 0]) and np.isnan(canvas[-1, -1])
        time.sleep(0)
    worker.join()
    assert seen_half_done


def many_points():
    return skerry.Sampler("priority", density=5e5).points(threads=2)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_works_after_its_parent_used_threads():
    expected = many_points()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(pool.apply_async(many_points).get(timeout=60), expected)


@pytest.mark.parametrize("field", ["0.5", "lambda x, y: x * 0"])
def test_python_exits_cleanly_while_a_daemon_thread_samples(field):
    script = f"""
import threading, time, skerry
sampler = skerry.Sampler("variable", field={field})
def work():
    while True:
        sampler.points()
threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


class Forest(skerry.Sampler):
    def __init__(self, seed):
        super().__init__("maximal", seed=seed)
        self.name = "oaks"


def test_a_subclass_pickles():
    copy = pickle.loads(pickle.dumps(Forest(3)))
    assert (type(copy), copy.name) == (Forest, "oaks")
    assert np.array_equal(copy.points(), Forest(3).points())
