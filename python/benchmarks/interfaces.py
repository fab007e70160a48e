"""Times every feature through Python and the program, and prints Google Benchmark's JSON.

    python interfaces.py PROGRAM [--benchmark_filter=PATTERN]

The jobs are those of experiments/benchmarks/sizes.cpp, which times them through C++ and C.
"""

import argparse
import itertools
import json
import math
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import skerry

SIZES = [(1, 1), (10, 10), (125, 80), (1250, 800), (4000, 2500)]
ORIGIN = (-4321, 987)
STEP = 0.21
CORNER = (-1e6, 3e5)
RADIUS = 0.37
PARTITION: dict[str, Any] = {"cell": 37.3, "depth": 7}
NOISE: dict[str, Any] = {"cell": 37.3, "octaves": 5, "samples": 3}
# Each method's density * radius^2 where it is not 0.65, and its options.
METHODS: dict[str, tuple[float, dict[str, Any]]] = {
    "darts": (0.55, {"throws": 10}),
    "bridson": (0.6, {"tries": 17}),
    "matern": (0.32, {}),
    "priority": (0.51, {"rounds": 4}),
    "maximal": (0.7, {}),
    "variable": (0.089, {"radius_max": 5 * RADIUS}),
    "regions": (0.46, PARTITION),
    "lloyd": (0.65, {"steps": 2}),
}
TURNS = 1021
LEAST_SECONDS = 0.03

Call = Callable[[], object]


@dataclass
class Job:
    feature: str
    #: Gives the same call at each of several seeds.
    calls: Callable[[], list[Call]]
    command: tuple[str, ...] = ()
    formats: tuple[str, ...] = ("csv",)


def options(**keywords: Any) -> tuple[str, ...]:
    def text(value: Any) -> str:
        return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)

    return tuple(f"--{key.replace('_', '-')}={text(value)}" for key, value in keywords.items())


def by_seed(
    generator: Callable[..., Any], method: str, *arguments: Any, **keywords: Any
) -> Callable[[], list[Call]]:
    return lambda: [
        partial(getattr(generator(seed=seed), method), *arguments, **keywords)
        for seed in range(TURNS)
    ]


def field_jobs(size: tuple[int, int], folder: Path) -> Iterator[Job]:
    count = math.prod(size)
    at = np.random.default_rng(0).random((count, 2)) * 1e5 + CORNER
    np.save(folder / "at.npy", at)
    partition, noise = partial(skerry.Partition, **PARTITION), partial(skerry.Noise, **NOISE)
    of_partition, of_noise = ("partition", *options(**PARTITION)), ("noise", *options(**NOISE))
    in_file = options(at=folder / "at.npy")
    pixels = options(size=f"{size[0]}x{size[1]}", origin=ORIGIN, step=STEP)
    labels, heights = np.ones(size[::-1], np.uint32), np.ones(size[::-1], np.float32)
    roots = by_seed(partition, "roots", at, out=np.ones((count, 2), np.int64))
    distances = by_seed(partition, "distances", at, out=np.ones((count, 2)))

    yield Job("hash_grid", lambda: [partial(skerry.hash_grid, size, 2**31, out=labels)])
    yield Job("partition", roots, of_partition + in_file)
    yield Job(
        "adaptive",
        by_seed(partition, "roots_adaptive", at),
        (*of_partition, *in_file, "--adaptive"),
    )
    yield Job("site_distances", distances, (*of_partition, *in_file, "--distances"))
    yield Job("noise", by_seed(noise, "values", at, out=heights.reshape(-1)), of_noise + in_file)
    formats = ("npy", "csv", "png")
    drawn = by_seed(partition, "raster", size, origin=ORIGIN, step=STEP, out=labels)
    yield Job("partition_raster", drawn, of_partition + pixels, formats)
    drawn = by_seed(noise, "raster", size, origin=ORIGIN, step=STEP, out=heights)
    yield Job("noise_raster", drawn, of_noise + pixels, formats)


def point_jobs(size: tuple[int, int]) -> Iterator[Job]:
    out = np.ones((math.prod(size) * 3 // 2 + 1000, 2))
    for method in skerry.methods():
        packing, own = METHODS.get(method.name, (0.65, {}))
        unit = RADIUS / math.sqrt(packing)
        box = (*CORNER, CORNER[0] + unit * size[0], CORNER[1] + unit * size[1])
        sampler = partial(skerry.Sampler, method.name, radius=RADIUS, **own)
        command = ("points", method.name, *options(box=box, radius=RADIUS, **own))
        yield Job(method.name, by_seed(sampler, "points", box, out=out), command, ("npy", "csv"))


def measure_jobs(size: tuple[int, int], folder: Path) -> Iterator[Job]:
    count = math.prod(size)
    pool = np.random.default_rng(0).random((count + 100 * TURNS, 2))
    np.save(folder / "set.npy", pool[:count])
    spacing = count**-0.5

    def job(measure: Callable[..., object], *more: Any, column: str = "") -> Job:
        sets = [pool[100 * turn :][:count] for turn in range(TURNS)]
        command = ("measure", str(folder / "set.npy"), *options(radius=spacing, measures=column))
        return Job(
            measure.__name__,
            lambda: [partial(measure, points, *more) for points in sets],
            command if column else (),
        )

    yield job(skerry.spacing, column="mean_nn")
    yield job(skerry.close_pairs, spacing, column="close_pairs")
    yield job(skerry.pair_histogram, 3 * spacing, 50)
    yield job(skerry.largest_gap, column="largest_gap")
    yield job(skerry.l2_star, column="l2_star")
    yield job(skerry.orientation_order, column="orientation_order")
    yield job(skerry.spectrum, 45)


def seconds_a_call(calls: list[Call]) -> float:
    """By the clock on the wall, since the program is another process."""
    repeats = 1
    while True:
        turns = list(itertools.islice(itertools.cycle(calls), repeats))
        start = time.perf_counter()
        for call in turns:
            call()
        if (seconds := time.perf_counter() - start) >= LEAST_SECONDS:
            return seconds / repeats
        repeats *= 4


def ways(job: Job, program: str, folder: Path) -> Iterator[tuple[str, Callable[[], list[Call]]]]:
    def run(extension: str) -> list[Call]:
        command = [program, *job.command, "--threads=1", "-o", str(folder / f"out.{extension}")]
        return [partial(subprocess.run, command, check=True, capture_output=True)]

    yield "Python", job.calls
    for extension in job.formats if job.command else ():
        yield extension, partial(run, extension)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--benchmark_filter", default=".")
    arguments, _ = parser.parse_known_args()
    runs = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for size in SIZES:
            repetitions = 3 if math.prod(size) <= 10**6 else 1
            jobs = field_jobs(size, folder), point_jobs(size), measure_jobs(size, folder)
            for job in itertools.chain(*jobs):
                for way, calls in ways(job, arguments.program, folder):
                    name = f"sizes/{job.feature}/{math.prod(size)}/any/via:{way}"
                    for _ in range(repetitions * bool(re.search(arguments.benchmark_filter, name))):
                        speed = math.prod(size) / seconds_a_call(calls())
                        runs.append({"name": name, "items_per_second": speed})
    if runs:
        print(json.dumps({"benchmarks": runs}))


if __name__ == "__main__":
    main()
