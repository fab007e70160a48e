"""A raster larger than memory, made a chunk at a time by a Dask cluster.

python large_raster.py heights.npy 65536
"""

import argparse
from pathlib import Path
from typing import Any

import dask.array as da
import numpy as np
import skerry
from distributed import Client, LocalCluster
from numpy.typing import NDArray


def lazy_raster(
    generator: skerry.Noise | skerry.Partition, size: int, step: float, chunk: int
) -> Any:
    """A Dask array. Chunks need no overlap: a pixel depends only on its own index."""

    def make(block_info: dict[Any, Any]) -> NDArray[Any]:
        (top, bottom), (left, right) = block_info[None]["array-location"]
        return generator.raster((right - left, bottom - top), origin=(left, top), step=step)

    sides = (chunk,) * (size // chunk) + ((size % chunk,) if size % chunk else ())
    return da.map_blocks(make, chunks=(sides, sides), meta=generator.raster(0, step=step))


class NpyFile:
    """A target for `dask.array.store`. It pickles as a path, and maps the file for each write."""

    def __init__(self, path: Path, like: Any) -> None:
        self.path = path.resolve()
        np.lib.format.open_memmap(self.path, "w+", like.dtype, like.shape).flush()

    def __setitem__(self, where: tuple[slice, ...], block: NDArray[Any]) -> None:
        np.load(self.path, mmap_mode="r+")[where] = block


def save(raster: Any, path: Path, memory_limit: str = "500MB") -> None:
    """Writes a lazy raster as .npy, on two local workers that each have that much memory."""
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            memory_limit=memory_limit,
            host="127.0.0.1",
            dashboard_address=None,
        ) as cluster,
        Client(cluster),
    ):
        target: Any = NpyFile(path, raster)
        da.store(raster, target, lock=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="the .npy file to write")
    parser.add_argument("size", type=int, help="pixels a side")
    given = parser.parse_args()
    heights = skerry.Noise(seed=7, cell=512)
    save(lazy_raster(heights, given.size, step=1, chunk=2048), given.path)
