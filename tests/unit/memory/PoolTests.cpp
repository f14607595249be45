// Growth, trimming, budgets, scratch pools and failed allocations.
#include "tests/support/AllocationTracker.h"
#include "tests/support/Catch.h"
#include "tests/support/ManagerScenarios.h"

#include <future>
#include <latch>

namespace arm_compute::test::runtime_fixture
{
namespace
{
/// A chain whose images come from a populated manager of either type.
struct PoolFixture
{
    PoolFixture() { manager->populate(allocator, 1); }

    bool plans_and_runs(unsigned int side)
    {
        chain.plan(side);
        return chain.run() == ResidualNetwork::compute_expected(side);
    }

    CountingAllocator               allocator;
    std::shared_ptr<IMemoryManager> manager =
        make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    ResidualNetwork chain{manager, nullptr};
};

std::size_t get_chain_bytes(std::size_t side)
{
    return 3 * ResidualNetwork::get_image_bytes(side);
}
} // namespace

TEST_CASE_METHOD(PoolFixture, "a pool grows on demand, and frees its old block first", "[memory]")
{
    CHECK(plans_and_runs(8));
    CHECK(plans_and_runs(16));
    CHECK(allocator.counts().peak == get_chain_bytes(16));

    const MemoryStatistics statistics = manager->statistics();
    CHECK(statistics.planned_bytes == get_chain_bytes(16));
    CHECK(statistics.lower_bound_bytes == get_chain_bytes(16));
    CHECK(statistics.unshared_bytes == 4 * ResidualNetwork::get_image_bytes(16));
    CHECK(statistics.held_bytes == allocator.counts().held);
    CHECK(statistics.growths == 2);
}

TEST_CASE_METHOD(PoolFixture, "a smaller shape keeps the pool, until trim()", "[memory]")
{
    CHECK(plans_and_runs(8));
    CHECK(plans_and_runs(32));
    const std::size_t regions = allocator.counts().regions;
    CHECK(plans_and_runs(8));
    CHECK(allocator.counts().regions == regions);

    manager->trim();
    CHECK(allocator.counts().held == get_chain_bytes(8));
    CHECK(allocator.counts().peak == get_chain_bytes(32));
    CHECK(manager->statistics().peak_bytes == get_chain_bytes(32));
    CHECK(chain.run() == ResidualNetwork::compute_expected(8));
}

TEST_CASE_METHOD(PoolFixture, "a pool in use does not move, and is trimmed when it is released", "[memory]")
{
    CHECK(plans_and_runs(32));
    chain.plan(8);
    chain.group.acquire();
    write_pattern(chain.input);
    manager->trim();
    CHECK(allocator.counts().held == get_chain_bytes(32));
    chain.run_functions();
    CHECK(read_values(chain.output) == ResidualNetwork::compute_expected(8));
    chain.group.release();
    CHECK(allocator.counts().held == get_chain_bytes(8));
}

TEST_CASE_METHOD(PoolFixture, "a plan over budget states its size, and keeps the previous plan", "[memory]")
{
    manager->set_budget(get_chain_bytes(8));
    CHECK(plans_and_runs(8));
    CHECK_THROWS_WITH(chain.plan(16), contains_text(std::to_string(get_chain_bytes(16)) + " bytes"));
    CHECK(manager->statistics().planned_bytes == get_chain_bytes(8));
    CHECK_THROWS_WITH(chain.run_functions(), contains_text("'input'"));

    for (Tensor *image : {&chain.input, &chain.convolved, &chain.normalized, &chain.output})
    {
        image->info()->set_tensor_shape(TensorShape(8, 8, ResidualNetwork::channels));
    }
    CHECK(chain.run() == ResidualNetwork::compute_expected(8));
    CHECK(allocator.counts().peak == get_chain_bytes(8));

    manager->set_budget({});
    CHECK(plans_and_runs(16));
}

TEST_CASE_METHOD(PoolFixture, "a budget trims the pools, and counts all of them", "[memory]")
{
    CHECK(plans_and_runs(16));
    CHECK_THROWS_WITH(manager->set_budget(get_chain_bytes(8)), contains_text("budget"));
    chain.plan(8);
    manager->set_budget(get_chain_bytes(8));
    CHECK(allocator.counts().held == get_chain_bytes(8));

    manager->clear();
    CHECK_THROWS_WITH(manager->populate(allocator, 2), contains_text(std::to_string(2 * get_chain_bytes(8))));
    CHECK(manager->pool_manager()->num_pools() == 0);
}

TEST_CASE("a function that shares its manager with an open or acquired group needs one pool", "[memory]")
{
    const auto        manager = make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    CountingAllocator allocator;
    ResidualNetwork   chain(manager, manager);
    chain.plan(16);
    CHECK(chain.group.mappings().size() == 4);
    manager->populate(allocator, 1);
    CHECK(chain.run() == ResidualNetwork::compute_expected(16));
    const std::size_t small = allocator.counts().held;
    CHECK(small > manager->statistics().planned_bytes);
    CHECK(manager->statistics().held_bytes == small);
    CHECK(manager->statistics().growths == 0);

    chain.plan(24);
    CHECK(chain.run() == ResidualNetwork::compute_expected(24));
    chain.plan(16);
    manager->trim();
    CHECK(allocator.counts().held == small);
    manager->clear();
    CHECK(allocator.counts().held == 0);
}

TEST_CASE("acquire(), release() and a repeated run() allocate nothing", "[memory][threads]")
{
    const auto              manager = make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    const ScopedThreadCount threads(2);
    CountingAllocator       allocator;
    ResidualNetwork         chain(manager, manager);
    chain.weights.info()->set_are_values_constant(GENERATE(false, true));
    chain.plan(72);
    manager->populate(allocator, 1);
    chain.run();

    const std::size_t regions = allocator.counts().regions;
    const std::size_t before  = get_heap_allocation_count();
    chain.group.acquire();
    std::fill_n(chain.input.buffer(), chain.input.info()->total_size(), 0);
    chain.run_functions();
    chain.group.release();
    const std::size_t after = get_heap_allocation_count();
    CHECK(after == before);
    CHECK(allocator.counts().regions == regions);
}

TEST_CASE("a large convolution's scratch is small, planned in advance, and its only allocation", "[memory]")
{
    const auto         manager = make_manager();
    CountingAllocator  allocator;
    Tensor             input   = make_filled_tensor(TensorShape(714, 442, 3));
    const Tensor       weights = make_filled_tensor(TensorShape(9, 9, 3, 32));
    Tensor             output;
    NEConvolutionLayer layer(manager);
    layer.configure(&input, &weights, nullptr, &output, PadStrideInfo(1, 1, 4, 4));
    const std::size_t required_bytes = manager->statistics().planned_bytes;
    CHECK(required_bytes < Scheduler::get().num_threads() * (std::size_t{2} << 20));
    manager->populate(allocator, 1);
    CHECK(allocator.counts().peak == required_bytes);

    // The whole image would take minutes under an emulator.
    input = make_filled_tensor(TensorShape(714, 4, 3));
    layer.configure(&input, &weights, nullptr, &output, PadStrideInfo(1, 1, 4, 4));
    output.allocator()->allocate();
    const std::size_t tile_required_bytes = manager->statistics().planned_bytes;
    layer.run();
    CHECK(allocator.counts().peak == std::max(required_bytes, tile_required_bytes));
}

TEST_CASE("held bytes, metadata included, stay bounded over 10,000 shapes", "[memory]")
{
    const auto        manager = make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    CountingAllocator allocator;
    check_memory_is_bounded<Tensor, NENormalizationLayer>(manager, allocator,
                                                          [&] { return allocator.counts().held; });
}

TEST_CASE("whichever region allocation fails, there is an error, no leak, and a retry works", "[memory]")
{
    const MappingType type     = GENERATE(MappingType::OFFSETS, MappingType::BLOBS);
    const Values      expected = ResidualNetwork::compute_expected(8);
    CountingAllocator reliable;
    REQUIRE(count_failed_steps<ResidualNetwork>(type, reliable, expected) == 0);
    for (std::size_t region = 0; region < reliable.counts().regions; ++region)
    {
        CAPTURE(region);
        CountingAllocator allocator;
        allocator.failing_region_index = region;
        CHECK(count_failed_steps<ResidualNetwork>(type, allocator, expected) == 1);
        CHECK(allocator.counts().held == 0);
    }
}

TEST_CASE("whichever operator new fails, there is an error, no leak, and a retry works", "[memory]")
{
    const MappingType type     = GENERATE(MappingType::OFFSETS, MappingType::BLOBS);
    const Values      expected = ResidualNetwork::compute_expected(8);
    CountingAllocator allocator;
    count_failed_steps<ResidualNetwork>(type, allocator, expected);

    const std::size_t before    = get_live_heap_bytes();
    std::size_t       successes = 0;
    while (count_failed_steps<ResidualNetwork>(type, allocator, expected, successes) > 0)
    {
        ++successes;
    }
    const std::size_t after = get_live_heap_bytes();
    CHECK(after == before);
    CHECK(allocator.counts().held == 0);
    CHECK(successes > 100);
}

TEST_CASE("threads run small shapes while another grows and trims the same manager", "[memory][threads]")
{
    const auto              manager = make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    const ScopedThreadCount threads(1);
    CountingAllocator       allocator;
    manager->populate(allocator, GENERATE(1, 2));
    const auto count_mismatched_runs = [&](unsigned int small_side, unsigned int large_side)
    { return count_alternating_mismatches<ResidualNetwork>(manager, {small_side, large_side}, 100); };
    std::future<int> first  = std::async(std::launch::async, count_mismatched_runs, 5, 5);
    std::future<int> second = std::async(std::launch::async, count_mismatched_runs, 6, 6);
    CHECK(count_mismatched_runs(4, 24) == 0);
    CHECK(first.get() == 0);
    CHECK(second.get() == 0);
    manager->trim();
    CHECK(allocator.counts().held == 0);
}

TEST_CASE("of two threads that wait for each other's pools, one throws and the other proceeds",
          "[memory][threads]")
{
    const bool is_one_manager = GENERATE(true, false);
    const auto left           = make_manager();
    const auto right          = is_one_manager ? left : make_manager();
    Allocator  allocator;
    left->populate(allocator, is_one_manager ? 2 : 1);
    if (!is_one_manager)
    {
        right->populate(allocator, 1);
    }

    std::latch both_hold_one(2);
    const auto acquire_both =
        [&](const std::shared_ptr<IMemoryManager> &own, const std::shared_ptr<IMemoryManager> &other)
    {
        ResidualNetwork held(own, nullptr);
        ResidualNetwork requested(other, nullptr);
        held.plan(4);
        requested.plan(4);
        held.group.acquire();
        both_hold_one.arrive_and_wait();
        try
        {
            requested.group.acquire();
            return true;
        }
        catch (const std::runtime_error &)
        {
            return false;
        }
    };
    std::future<bool> other_thread = std::async(std::launch::async, acquire_both, left, right);
    const bool        this_thread  = acquire_both(right, left);
    CHECK(this_thread != other_thread.get());
}
} // namespace arm_compute::test::runtime_fixture
