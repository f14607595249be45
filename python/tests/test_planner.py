import itertools
from xml.etree import ElementTree

import numpy as np
import pytest
from tidepool import planner

CHAIN = [(0, 2, 100), (1, 3, 50), planner.Buffer(2, 4, 100, name="<output>")]


def test_buffers_with_disjoint_lifetimes_share_memory():
    plan = planner.plan_offsets(CHAIN)
    assert (plan.size, plan.lower_bound) == (150, 150)
    assert plan.offsets[0] == plan.offsets[2] != plan.offsets[1]

    blob_plan = planner.plan_blobs(CHAIN)
    assert (blob_plan.blob_indices, blob_plan.blobs) == ([0, 1, 0], [(100, 1), (50, 1)])


def test_random_plans_are_aligned_and_free_of_overlaps():
    random = np.random.default_rng(0)
    lowers = random.integers(0, 30, 60)
    rows = np.stack([lowers, lowers + random.integers(1, 9, 60), random.integers(1, 999, 60), [16] * 60], 1)
    plan = planner.plan_offsets(rows)
    placed = list(zip(plan.buffers, plan.offsets, strict=True))
    assert all(offset % 16 == 0 and offset + buffer.size <= plan.size for buffer, offset in placed)
    for (a, a_offset), (b, b_offset) in itertools.combinations(placed, 2):
        if a.lower < b.upper and b.lower < a.upper:
            assert a_offset + a.size <= b_offset or b_offset + b.size <= a_offset


def test_a_search_reports_what_it_proved():
    assert planner.search_offsets(CHAIN).is_optimal
    assert planner.search_offsets(CHAIN, capacity=149).is_capacity_too_small
    assert not planner.search_offsets(CHAIN, capacity=150).is_capacity_too_small


@pytest.mark.parametrize("make_plan", [planner.plan_offsets, planner.search_offsets, planner.plan_blobs])
def test_a_plan_displays_as_svg(make_plan):
    svg = ElementTree.fromstring(make_plan(CHAIN)._repr_svg_())
    assert any("<output>" in text for text in svg.itertext())


@pytest.mark.parametrize("buffer", [(3, 1, 8), (0, 1, -8), (0, 1, 8, 3), (0, 1), (0, 1.5, 8), (0, 2**63, 8)])
def test_an_invalid_buffer_is_named_by_its_index(buffer):
    with pytest.raises(ValueError, match="buffer 1"):
        planner.plan_offsets([CHAIN[0], buffer])
