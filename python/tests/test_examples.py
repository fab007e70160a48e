"""The manual's examples, and the Dask one."""

import importlib
import re
from pathlib import Path

import numpy as np
import skerry

ROOT = Path(__file__).parents[2]


def test_the_manual_s_examples_run():
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    ran = 0
    for page in pages:
        names = {}
        for example in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL):
            exec(compile(example, page.name, "exec"), names)
            ran += 1
    assert ran >= 3


def test_a_cluster_makes_a_raster_larger_than_its_memory(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "python/examples")
    example = importlib.import_module("large_raster")
    regions = skerry.Partition(seed=7, cell=900)
    size, path = 14_001, tmp_path / "regions.npy"
    try:
        example.save(example.lazy_raster(regions, size, step=1, chunk=1500), path, "350MB")
        stored = np.load(path, mmap_mode="r")
        assert stored.shape == (size, size)
        assert stored.nbytes > 2 * 350e6
        for top in range(0, size, 1000):
            rows = stored[top : top + 1000]
            assert np.array_equal(rows, regions.raster((size, len(rows)), origin=(0, top), step=1))
    finally:
        path.unlink(missing_ok=True)
