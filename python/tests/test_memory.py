"""Plans, budgets, statistics and profiles."""

from xml.etree import ElementTree

import numpy as np
import pytest
from models import (
    PERCEPTRON,
    WEIGHTS,
    check_perceptron,
    create_perceptron,
    generate_rows,
    get_resident_bytes,
    serialize_identity,
    serialize_model,
)
from tidepool import InferenceSession

MIB = 1 << 20


def test_resident_memory_is_level_over_10000_calls_at_changing_shapes(perceptron):
    x = generate_rows(512)
    row_counts = np.random.default_rng(1).integers(1, len(x), 10_000)

    def run_each(counts):
        for row_count in counts:
            [y] = perceptron.run(None, {"x": x[:row_count]})
            assert y.shape[0] == row_count

    run_each([len(x), *row_counts[:500]])
    resident_bytes = get_resident_bytes()
    run_each(row_counts)
    # A leak of 64 bytes a call would exceed this.
    assert get_resident_bytes() - resident_bytes < MIB / 2


def test_a_small_output_does_not_keep_the_memory_of_an_earlier_large_one():
    session = InferenceSession(serialize_identity())
    large, small = np.ones((2048, 1024), np.float32), np.ones((1, 4), np.float32)
    resident_bytes = get_resident_bytes()
    kept_outputs = []
    for _ in range(30):
        session.run(None, {"x": large})
        kept_outputs += session.run(None, {"x": small})
    assert get_resident_bytes() - resident_bytes < 4 * large.nbytes
    np.testing.assert_array_equal(np.stack(kept_outputs), 1)


def test_trim_frees_an_output_that_was_fed_back():
    session = InferenceSession(serialize_identity())
    large = np.ones((8192, 1024), np.float32)
    resident_bytes = get_resident_bytes()
    session.run(None, {"x": session.run(None, {"x": large})[0][:1]})
    session.trim()
    assert get_resident_bytes() - resident_bytes < large.nbytes / 4


def test_a_plan_allocates_nothing_and_predicts_the_run(perceptron):
    assert perceptron.plan_memory({"x": (2**28, 64)}).output_bytes == 2**36
    plan = perceptron.plan_memory({"x": (1000, 64)})
    assert perceptron.memory_statistics().held_bytes == 0
    assert plan.output_shapes == {"y": (1000, 64)}
    assert [node.operator for node in plan.nodes] == ["MatMul+Relu", "MatMul"]

    check_perceptron(perceptron, generate_rows(1000))
    statistics = perceptron.memory_statistics()
    assert statistics.held_bytes >= statistics.planned_bytes == plan.arena_bytes >= 1000 * 64 * 4
    assert statistics.lower_bound_bytes == plan.lower_bound_bytes
    assert statistics.weight_bytes >= WEIGHTS.nbytes


def test_a_plan_takes_fixed_shapes_from_the_model_and_values_from_arrays():
    graph = "g (float[1] x, int64[2] size) => (float[a, b] y) { y = Expand(x, size) }"
    session = InferenceSession(serialize_model(graph))
    assert session.plan_memory({"size": np.array([3, 5])}).output_shapes == {"y": (3, 5)}
    with pytest.raises(RuntimeError, match="'size'"):
        session.plan_memory()


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        ({}, r"input 'x' needs a shape, as the model declares \['rows', 64\]"),
        ({"x": (1, 63)}, "input 'x' must be"),
        ({"x": (-1, 64)}, "input 'x' needs extents from 0"),
        ({"x": "1x64"}, "input 'x' needs integer extents"),
        ({"z": (1, 64)}, "no input 'z'"),
    ],
)
def test_a_wrong_shape_for_a_plan_names_the_input(perceptron, shapes, message):
    with pytest.raises(ValueError, match=message):
        perceptron.plan_memory(shapes)


def test_a_plan_displays_as_svg_with_names_as_text():
    model = create_perceptron()
    name = "<script>&hidden"
    model.graph.node[1].output[0] = model.graph.node[2].input[0] = name
    plan = InferenceSession(model.SerializeToString()).plan_memory({"x": (1000, 64)})
    svg = ElementTree.fromstring(plan._repr_svg_())
    assert svg.tag.endswith("svg")
    assert any(name in text for text in svg.itertext())


def test_the_budget_rejects_only_the_shapes_that_exceed_it(perceptron):
    budget = perceptron.plan_memory({"x": (1000, 64)}).arena_bytes
    session = InferenceSession(PERCEPTRON, memory_budget=budget)
    with pytest.raises(MemoryError, match=f"budget is {budget} bytes"):
        session.run(None, {"x": generate_rows(5000)})
    assert session.plan_memory({"x": (5000, 64)}).arena_bytes > budget
    check_perceptron(session, generate_rows(1000))
    assert session.memory_statistics().peak_bytes == budget


def test_trim_frees_what_the_last_run_did_not_need(perceptron):
    for row_count in (50_000, 1):
        check_perceptron(perceptron, generate_rows(row_count))
    before = perceptron.memory_statistics()
    perceptron.trim()
    after = perceptron.memory_statistics()
    assert after.held_bytes == after.planned_bytes < before.held_bytes / 10
    assert (after.peak_bytes, after.growth_count) == (before.held_bytes, before.growth_count)
    check_perceptron(perceptron, generate_rows(300))


def test_a_profile_has_a_time_for_each_node(perceptron):
    profile = perceptron.profile({"x": generate_rows(10)})
    assert [node.operator for node in profile.nodes] == ["MatMul+Relu", "MatMul"]
    assert all(node.seconds > 0 and node.operation_count == 2 * 10 * 64 * 64 for node in profile.nodes)
    assert "MatMul+Relu" in str(profile)
