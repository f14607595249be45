// Memory manager scenarios that run on every back end. A `Network` has the interface of ResidualNetwork.
#pragma once

#include "tests/support/AllocationTracker.h"
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"

#include <array>
#include <functional>

namespace arm_compute::test::runtime_fixture
{
/// With one manager for the images and another for the scratch, both cleared between shapes.
template <typename Network>
void check_populate_per_shape(MappingType type, IAllocator &allocator)
{
    const auto image_manager     = make_manager(type);
    const auto workspace_manager = make_manager(type);
    Network    network(image_manager, workspace_manager);
    for (const unsigned int side : {7, 20, 5})
    {
        network.plan(side);
        image_manager->populate(allocator, 1);
        workspace_manager->populate(allocator, 1);
        CHECK(network.run() == Network::compute_expected(side));
        image_manager->clear();
        workspace_manager->clear();
    }
}

/// Plans, populates, runs and trims under one manager, retrying each step that throws. Returns the number of
/// steps that threw.
template <typename Network>
int count_failed_steps(MappingType type, IAllocator &allocator, const Values &expected,
                       std::optional<std::size_t> heap_successes = {})
{
    const auto                             manager = make_manager(type);
    Network                                network(manager, manager);
    Values                                 result;
    const std::function<void()>            steps[] = {[&] { network.plan(4); }, [&] { manager->populate(allocator, 2); },
                                                      [&] { network.run(); },   [&] { network.plan(12); },
                                                      [&] { network.run(); },   [&] { network.plan(8); },
                                                      [&] { manager->trim(); }, [&] { result = network.run(); }};
    std::optional<ScopedAllocationFailure> failure(heap_successes);
    int                                    failure_count = 0;
    for (const auto &step : steps)
    {
        try
        {
            step();
        }
        catch (const std::exception &)
        {
            ++failure_count;
            step();
        }
    }
    const bool was_swallowed = failure && failure->has_triggered() && failure_count == 0;
    failure.reset();
    if (was_swallowed || result != expected)
    {
        FAIL((was_swallowed ? "a failed allocation went unreported" : "the result is wrong"));
    }
    return failure_count;
}

/// Heap and allocator usage after 10,000 shapes is no higher than after the first hundred.
template <typename Image, typename Normalization>
void check_memory_is_bounded(const std::shared_ptr<IMemoryManager> &manager, IAllocator &allocator,
                             const std::function<std::size_t()> &allocator_bytes)
{
    MemoryGroup   group(manager);
    Image         input;
    Image         output;
    Normalization layer(manager);
    manager->populate(allocator, 1);
    const auto measure_held_bytes = [&](unsigned int shape_begin, unsigned int shape_end)
    {
        for (unsigned int shape_index = shape_begin; shape_index < shape_end; ++shape_index)
        {
            input.allocator()->init(
                make_f32_info(TensorShape(100 - shape_index % 100, 100 - shape_index / 100)));
            group.manage(&input);
            group.manage(&output);
            layer.configure(&input, &output, cross_map_normalization);
            input.allocator()->allocate();
            output.allocator()->allocate();
            const MemoryGroupResourceScope scope(group);
        }
        return allocator_bytes() + get_live_heap_bytes();
    };
    // malloc() rounds a block up by an amount that depends on what was freed before.
    constexpr std::size_t malloc_slack_bytes = 1024;
    const std::size_t     baseline_bytes     = measure_held_bytes(0, 100);
    const std::size_t     final_bytes        = measure_held_bytes(100, 10'000);
    CHECK(final_bytes <= baseline_bytes + malloc_slack_bytes);
}

/// Alternates between the two image `sides`, trimming if they differ, and counts the wrong results. It
/// asserts nothing, so any thread may call it.
template <typename Network>
int count_alternating_mismatches(const std::shared_ptr<IMemoryManager> &manager,
                                 std::array<unsigned int, 2> sides, int runs)
{
    const std::array expected{Network::compute_expected(sides[0]), Network::compute_expected(sides[1])};
    Network          network(manager, manager);
    int              mismatch_count = 0;
    for (int run = 0; run < runs; ++run)
    {
        network.plan(sides[run % 2]);
        if (sides[0] != sides[1])
        {
            manager->trim();
        }
        mismatch_count += network.run() != expected[run % 2] ? 1 : 0;
    }
    return mismatch_count;
}
} // namespace arm_compute::test::runtime_fixture
