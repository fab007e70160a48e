"""The command line's jobs, with its options as keywords, give its bytes."""

import hashlib
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import skerry

ROOT = Path(__file__).parents[2]
JOBS = [
    line.split(" ", 1) for line in (ROOT / "tests/vectors/checksums.txt").read_text().splitlines()
]


def parse(text):
    if not text:
        return True
    if text == "3x3" or not re.fullmatch(r"[-\d.ex,]+", text):
        return text
    numbers = [int(n) if n.lstrip("-").isdigit() else float(n) for n in re.split("[x,]", text)]
    return numbers if len(numbers) > 1 else numbers[0]


def run(job, **how):
    command, *options = job.split(" --")
    keywords = {
        name.replace("-", "_"): parse(text) for name, _, text in (o.partition(" ") for o in options)
    }
    where = {
        name: keywords.pop(name) for name in ("size", "origin", "step", "box") if name in keywords
    }
    if command in ("partition", "noise"):
        generator = getattr(skerry, command.title())(**keywords)
        return pickle.loads(pickle.dumps(generator)).raster(**where, **how)
    sampler = pickle.loads(pickle.dumps(skerry.Sampler(command.split()[1], **keywords)))
    if not sampler.method.has_radii:
        return sampler.points(**where, **how)
    discs = sampler.discs(**where, **how)
    kind = [discs["id"] >> np.uint64(60)] if sampler.method.name == "regions" else []
    return np.column_stack([discs["x"], discs["y"], discs["radius"], *kind])


@pytest.mark.parametrize(("expected", "job"), JOBS)
def test_every_target_gives_the_checksum(expected, job):
    for target in skerry.targets():
        assert (
            hashlib.sha256(run(job, target=target, threads=2).tobytes()).hexdigest()[:16]
            == expected
        )


def test_every_method_has_a_job():
    assert {m.name for m in skerry.methods()} == {
        j.split()[1] for _, j in JOBS if j.startswith("points")
    }


def test_the_version_is_the_library_s():
    assert f"skerry VERSION {skerry.__version__} " in (ROOT / "CMakeLists.txt").read_text()
