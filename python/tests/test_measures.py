"""Each measure against NumPy, or against a set whose figures are known."""

import numpy as np
import pytest
import skerry

BOX = (0, 0, 2, 2)
POINTS = np.random.default_rng(2).random((300, 2)) * 2
GRID = skerry.Sampler("grid", density=64).points()


@pytest.mark.parametrize("torus", [False, True])
def test_distances(torus):
    apart = np.abs(POINTS[:, None] - POINTS)
    distances = np.hypot(*(np.minimum(apart, 2 - apart) if torus else apart).T)
    pairs = distances[np.triu_indices(len(POINTS), 1)]
    nearest = np.sort(distances)[:, 1]
    where = {"box": BOX, "torus": torus}
    row = skerry.measure(POINTS, radius=0.1, **where)
    assert (row["min_dist"], row["mean_nn"]) == pytest.approx((nearest.min(), nearest.mean()))
    assert skerry.spacing(POINTS, **where).mean_nn_hex == row["mean_nn_hex"]
    assert skerry.close_pairs(POINTS, 0.1, **where) == row["close_pairs"] == (pairs < 0.1).sum()
    assert skerry.largest_gap(POINTS, **where) == row["largest_gap"]
    assert np.array_equal(
        skerry.pair_histogram(POINTS, 0.5, 5, **where), np.histogram(pairs, 5, (0, 0.5))[0]
    )
    assert skerry.pair_correlation(POINTS, 1, 2, **where) == pytest.approx(
        np.array([[0.25, 1], [0.75, 1]]), abs=0.05
    )


def test_spectrum():
    k = np.arange(-5, 6)
    waves = [np.exp(-1j * np.pi * np.outer(k, axis)) for axis in POINTS.T]
    power = skerry.spectrum(POINTS, 5, box=BOX)
    assert power == pytest.approx(np.abs(waves[1] @ waves[0].T) ** 2 / len(POINTS), abs=1e-8)
    assert skerry.radial_power(np.full((9, 9), 3))[:, 1] == pytest.approx(3)
    assert np.array_equal(skerry.anisotropy(power)[:, 0], skerry.radial_power(power)[:, 0])


def test_known_sets():
    assert skerry.largest_gap(GRID) == pytest.approx(2**0.5 / 16)
    cornerless = GRID[1:]
    assert skerry.largest_gap(cornerless) > 1.5 * skerry.bulk_gap(cornerless)
    assert skerry.measure(cornerless, measures="bulk_gap") == {"bulk_gap": skerry.bulk_gap(GRID)}
    assert skerry.l2_star([[0.5, 0.5]]) == pytest.approx((1 / 9 - 9 / 32 + 1 / 4) ** 0.5)
    assert skerry.bounding_box(GRID) == (1 / 16, 1 / 16, 15 / 16, 15 / 16)
    assert (
        skerry.orientation_order(skerry.Sampler("hexagonal", density=1e4).points()).textbook > 0.95
    )
    tile = skerry.Sampler("maximal", density=4000, torus=True).points()
    assert 0.6 < skerry.spectral_figures(tile, torus=True).effective_nyquist < 0.8
    assert skerry.seam_test(skerry.Sampler("maximal")) == (0, True)
    assert skerry.seam_test(skerry.Sampler("bridson")).close_pairs > 10


def test_every_column():
    row = skerry.measure(GRID, radius=2**0.5 / 8, measures="all")
    assert (row["packing"], row["cell_power"], row["low_power"]) == pytest.approx((2, 64, 0))
    assert row["orientation_order_psa"] == skerry.orientation_order(GRID).psa
    assert row["oscillation"] == skerry.spectral_figures(GRID).oscillation
    noisy = skerry.Sampler("random", density=4096).points()
    assert np.isnan(skerry.measure(noisy, measures="effective_nyquist")["effective_nyquist"])
    assert skerry.measure(GRID, radius=1 / 32, measures=["bulk_packing"]) == {
        "bulk_packing": 1 / 16
    }
    assert skerry.measure(GRID, box="auto", measures="coverage")["coverage"] > row["coverage"]
    assert skerry.measure(GRID, measures=iter(["n"])) == {"n": 64}
    with pytest.raises(ValueError, match="'size' is not one of"):
        skerry.measure(GRID, measures="n,size")
