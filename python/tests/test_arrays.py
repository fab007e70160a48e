"""Arrays in and out, and errors."""

import tracemalloc

import numpy as np
import pytest
import skerry

POINTS = np.random.default_rng(1).integers(-99, 99, (500, 2)).astype(np.float64)
PARTITION = skerry.Partition(seed=3, cell=7)
NOISE = skerry.Noise(seed=3, cell=7)


def misaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize(
    "form",
    [
        lambda p: p.astype(np.float32),
        lambda p: p.astype(np.int16),
        lambda p: p.astype(">f8"),
        lambda p: np.repeat(p, 3, axis=0)[::3],
        lambda p: p[::-1, ::-1].copy()[::-1, ::-1],
        lambda p: np.frombuffer(p.tobytes()).reshape(-1, 2),
        lambda p: np.rec.fromarrays(p.T, names="x,y"),
        np.asfortranarray,
        misaligned,
        np.ndarray.tolist,
    ],
)
def test_any_form_of_points_gives_the_same_answer(form):
    box = (-99, -99, 99, 99)
    assert np.array_equal(PARTITION.roots(form(POINTS)), PARTITION.roots(POINTS))
    assert np.array_equal(NOISE.values(form(POINTS)), NOISE.values(POINTS))
    assert skerry.spacing(form(POINTS), box=box) == skerry.spacing(POINTS, box=box)


def test_queries_keep_the_leading_shape_and_agree_with_rasters():
    grid = np.stack(np.meshgrid(np.arange(-3, 6) * 0.5, np.arange(2, 7) * 0.5), axis=-1)
    where = {"size": (9, 5), "origin": (-3, 2), "step": 0.5}
    roots, labels = PARTITION.roots(grid), PARTITION.raster(**where)
    assert np.array_equal(NOISE.values(grid), NOISE.raster(**where))
    assert np.array_equal(labels, (roots[..., 0] & 0xFFFF | roots[..., 1] << 16).astype(np.uint32))
    assert (
        PARTITION.root(*grid[1, 2])
        == PARTITION.root_of(labels[1, 2], *grid[1, 2])
        == tuple(roots[1, 2])
    )
    assert NOISE.value(*grid[1, 2]) == NOISE.values(grid[1, 2])
    assert np.array_equal(PARTITION.roots_adaptive(grid)[0], roots)
    assert PARTITION.distances(PARTITION.sites(roots))[..., 0].max() < 1e-12
    assert PARTITION.roots([]).shape == skerry.Sampler("grid").points((0, 0, 0, 0)).shape == (0, 2)
    assert skerry.Sampler("grid").discs((0, 0, 0, 0)).shape == (0,)
    assert np.array_equal(
        skerry.hash_grid((3, 2), 5, origin=(-1, 2**32)), skerry.hash_keys([-1, 0, 1], [[0], [1]], 5)
    )


def test_nothing_is_copied():
    points = np.zeros((200_000, 2))
    out, canvas = np.empty(points.shape, np.int64), np.zeros((600, 600), np.float32)
    tracemalloc.start()
    assert PARTITION.roots(points, out=out) is out
    NOISE.raster((500, 400), out=canvas[100:500, 50:550])
    assert skerry.Sampler("sobol", density=1e5).points(out=points).base is points
    assert not skerry.Sampler("sobol", density=1e5).points().flags.owndata
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000
    assert np.array_equal(canvas, np.pad(NOISE.raster((500, 400)), ((100, 100), (50, 50))))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: skerry.Partition(depth=31), "depth must be in 0..30, not 31"),
        (lambda: skerry.Partition(depth=2**40), "depth is out of range"),
        (lambda: skerry.Partition(seed=-1), "seed must be in 0..4294967295"),
        (lambda: skerry.Noise(stack="4x4"), "stack must be"),
        (lambda: skerry.Sampler("poisson"), "method 'poisson' is not one of"),
        (lambda: skerry.Sampler("sobol", rounds=2), "rounds is for priority, not sobol"),
        (lambda: skerry.Sampler("regions", kinds="maximal:x"), "a kind's radius must be a number"),
        (lambda: skerry.Sampler("grid").points((1, 0, 0, 1)), "is inverted"),
        (lambda: skerry.Sampler("grid").points((0, 0, 1e6, 1e6)), "cannot be held in memory"),
        (lambda: skerry.Sampler("grid").points(out=np.empty((3, 2))), "out has room for 3"),
        (lambda: PARTITION.roots([[0, np.nan]]), "point must be finite"),
        (lambda: PARTITION.roots(POINTS.T), r"shape \(..., 2\), not \(2, 500\)"),
        (lambda: PARTITION.roots(POINTS * 1j), "must be real numbers"),
        (lambda: PARTITION.roots(np.ma.masked_less(POINTS, 0)), "masked"),
        (
            lambda: PARTITION.roots(POINTS, out=np.empty((500, 2), np.int32)),
            "out must be an array of int64",
        ),
        (lambda: PARTITION.distances(POINTS, out=POINTS), "must not overlap"),
        (lambda: NOISE.raster(4, out=np.empty((4, 4), np.float32).T), "contiguous rows"),
        (lambda: NOISE.raster(4, target="Z80"), "target 'Z80'"),
        (lambda: skerry.spacing(POINTS), "outside the box"),
    ],
)
def test_bad_arguments_raise_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: NOISE.raster(4, step="1"), "step"),
        (lambda: PARTITION.raster(4, step="1"), "step"),
        (lambda: skerry.pair_histogram([], "1", 3), "max_distance"),
        (lambda: skerry.pair_correlation([], "1", 3), "max_distance"),
        (lambda: skerry.Sampler("variable", sea_level="0"), "sea_level"),
        (lambda: skerry.Sampler("variable", field="noise", field_cell="1"), "field_cell"),
    ],
)
def test_what_is_not_a_number_is_named(call, name):
    with pytest.raises(TypeError, match=f"^{name} must be a number"):
        call()
