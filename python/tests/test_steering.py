"""Fields, masks and kinds."""

import gc
import pickle
import weakref

import numpy as np
import pytest
import skerry

BOX = (-200, -20, 200, 20)


def ramp(x, y):
    return np.clip(x / 100, 0, 1)


def variable(**keywords):
    return skerry.Sampler("variable", radius=1, radius_max=3, **keywords)


def test_functions_steer_on_any_thread():
    sampler = variable(field=ramp, mask=lambda x, y: y > 0)
    discs = sampler.discs(BOX, threads=2)
    assert len(discs) > 2000
    assert np.array_equal(discs, sampler.discs(BOX))
    assert discs["y"].min() > 0
    assert np.abs(discs["radius"] - 1 - 2 * ramp(discs["x"], 0)).max() < 0.01
    assert np.array_equal(
        pickle.loads(pickle.dumps(variable(field=ramp))).discs(BOX), variable(field=ramp).discs(BOX)
    )


def test_a_picture_means_the_same_in_any_type_and_is_copied():
    picture = np.array([[0, 51], [255, 102]], np.uint8)
    place = {"image_box": (0, 0, 40, 40)}
    sampler = variable(field=picture, **place)
    expected = sampler.discs()
    for same in (picture / 255, picture.astype(np.uint16) * 257, picture.T.copy().T):
        assert np.array_equal(variable(field=same, **place).discs(), expected)
    masked = variable(mask=picture > 200, **place).points((-9, -9, 99, 99))
    assert len(masked) > 20
    assert ((masked >= (0, 20)) & (masked < (20, 40))).all()
    picture[:] = 0
    assert np.array_equal(pickle.loads(pickle.dumps(sampler)).discs(), expected)


def test_a_noise_is_the_named_one():
    own = variable(field=skerry.Noise(cell=48, octaves=3), sea_level=0).discs(BOX)
    assert np.array_equal(own, variable(field="noise", sea_level=0).discs(BOX))
    assert skerry.Noise(cell=48, octaves=3).values(own).min() >= 0


def test_the_caller_chooses_each_region_s_kind():
    sampler = skerry.Sampler(
        "regions", cell=9, kinds=["none", ("maximal", 1)], kind_of=lambda i, j: i % 2
    )
    assert set(skerry.Partition(cell=9).roots(sampler.points(BOX, threads=2))[:, 0] % 2) == {1}


def test_a_function_s_exception_comes_through():
    with pytest.raises(ZeroDivisionError):
        variable(field=lambda x, y: 1 // 0).points((-900, -900, 900, 900), threads=2)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        (
            {"field": lambda x, y: x * np.nan},
            r"the field's value at \(.*\) must be in 0..1, not -?nan",
        ),
        ({"field": lambda x, y: x[0]}, "gave the shape"),
        ({"field": 2}, "field must be in 0..1"),
        ({"field": "map.png"}, "give a picture as an array"),
        ({"field": [[0, 7]]}, "row 0, column 1 must be in 0..1"),
        ({"field": np.zeros((4, 4, 3))}, "grey picture"),
        ({"mask": np.eye(3, dtype=np.uint8)}, "only 0 and 1"),
        ({"mask": lambda x, y: x}, "must give booleans"),
        ({"field_cell": 3}, "field_cell needs"),
    ],
)
def test_bad_fields_are_named(keywords, message):
    with pytest.raises(ValueError, match=message):
        variable(**keywords).points(BOX)


class Owner:
    def __init__(self):
        self.sampler = variable(field=self.height)

    def height(self, x, y):
        return 0.5


def test_a_sampler_that_its_function_refers_to_is_freed():
    owner = Owner()
    gc.collect()
    assert set(owner.sampler.discs(BOX)["radius"]) == {2}
    alive = weakref.ref(owner)
    del owner
    gc.collect()
    assert alive() is None


def test_kinds_may_be_a_mapping():
    forms = ({"priority": 0.2, "none": None}, "priority:0.2,none")
    assert np.array_equal(*(skerry.Sampler("regions", cell=0.3, kinds=k).discs() for k in forms))
