// Groups that plan dynamic tensors at acquire().
#include "tests/support/AllocationTracker.h"
#include "tests/support/Catch.h"
#include "tests/support/DynamicNetwork.h"

#include <future>

namespace arm_compute::test::runtime_fixture
{
namespace
{
using CpuDynamicNetwork = DynamicNetwork<Tensor, NEActivationLayer, NEConvolutionLayer, NEArithmeticAddition>;

struct DynamicPlanningFixture
{
    DynamicPlanningFixture() { manager->populate(allocator, 1); }

    CountingAllocator               allocator;
    std::shared_ptr<IMemoryManager> manager =
        make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
};
} // namespace

TEST_CASE_METHOD(DynamicPlanningFixture, "acquire() plans dynamic tensors from the input's shape",
                 "[memory][dynamic]")
{
    manager->enable_checks();
    CpuDynamicNetwork network(manager);
    for (const unsigned int side : {8, 20, 4, 20})
    {
        CHECK(network.run(side) == CpuDynamicNetwork::compute_expected(side));
        CHECK(network.output.info()->tensor_shape() == CpuDynamicNetwork::get_shape(side));

        // The weights were packed by the first run, and are never read again.
        CHECK_FALSE(network.weights.is_used());
        network.weights.allocator()->free();
    }
}

TEST_CASE_METHOD(DynamicPlanningFixture, "dynamic tensors share memory, and trim() follows their shapes",
                 "[memory][dynamic]")
{
    const ScopedThreadCount single_thread(1); // Keeps the scratch smaller than the images.
    CpuDynamicNetwork       network(manager);
    const auto              get_held_bytes_at = [&](unsigned int side)
    {
        network.run(side);
        manager->trim();
        return manager->statistics().held_bytes;
    };
    network.run(64);
    const std::size_t small_bytes = get_held_bytes_at(8);
    CHECK(get_held_bytes_at(256) > small_bytes);
    CHECK(manager->statistics().lower_bound_bytes == 3 * ResidualNetwork::get_image_bytes(256));
    CHECK(get_held_bytes_at(8) == small_bytes);
}

TEST_CASE_METHOD(DynamicPlanningFixture, "a repeated run on dynamic tensors allocates nothing",
                 "[memory][dynamic]")
{
    CpuDynamicNetwork network(manager);
    network.run(8);
    const auto count_allocations = [](const auto &function)
    {
        const std::size_t initial_count = get_heap_allocation_count();
        function();
        return get_heap_allocation_count() - initial_count;
    };
    const auto run_without_input = [&]
    {
        const MemoryGroupResourceScope scope(network.group);
        network.activation.run();
        network.convolution.run();
        network.addition.run();
    };
    CHECK(count_allocations(run_without_input) == 0);
}

TEST_CASE_METHOD(DynamicPlanningFixture, "allocate() sets a dynamic tensor's minimum size without manage()",
                 "[memory][dynamic]")
{
    CpuDynamicNetwork network(manager);
    for (Tensor *image : {&network.input, &network.rectified, &network.convolved, &network.output})
    {
        image->info()->set_tensor_shape(CpuDynamicNetwork::get_shape(16));
        image->allocator()->allocate();
    }
    network.input.info()->set_tensor_shape(CpuDynamicNetwork::get_shape(4));

    const MemoryGroupResourceScope scope(network.group);
    for (const unsigned int side : {4, 16, 9})
    {
        network.input.info()->set_tensor_shape(CpuDynamicNetwork::get_shape(side));
        network.run_functions();
        CHECK(read_values(network.output) == CpuDynamicNetwork::compute_expected(side));
    }
    network.input.info()->set_tensor_shape(CpuDynamicNetwork::get_shape(17));
    CHECK_THROWS_WITH(network.activation.run(),
                      contains_text("'input'") && contains_text("before acquire()"));
    CHECK(network.rectified.info()->tensor_shape() == CpuDynamicNetwork::get_shape(9));
}

TEST_CASE_METHOD(DynamicPlanningFixture, "a dynamic plan over the budget keeps the previous plan",
                 "[memory][dynamic]")
{
    CpuDynamicNetwork network(manager);
    manager->set_budget(1 << 20);
    network.run(8);
    CHECK_THROWS_WITH(network.run(512), contains_text("acquire") && contains_text("budget"));
    CHECK(network.run(8) == CpuDynamicNetwork::compute_expected(8));
}

TEST_CASE_METHOD(DynamicPlanningFixture, "a dynamic run can be retried after any allocation fails",
                 "[memory][dynamic]")
{
    const Values expected = CpuDynamicNetwork::compute_expected(6);
    for (std::size_t success_count = 0;; ++success_count)
    {
        CpuDynamicNetwork network(manager);
        try
        {
            const ScopedAllocationFailure failure(success_count);
            network.run(6);
            if (!failure.has_triggered())
            {
                break;
            }
        }
        catch (const std::bad_alloc &)
        {
            // The run below is the retry.
        }
        REQUIRE(network.run(6) == expected);
    }
}

TEST_CASE_METHOD(DynamicPlanningFixture, "acquire() infers through unmanaged tensors, and changes no shape",
                 "[memory][dynamic]")
{
    // state = copy(tile(relu(state))), so the state doubles in each run.
    MemoryGroup group(manager);
    Tensor      state = make_filled_tensor(TensorShape(3));
    Tensor      rectified;
    Tensor      tiled;
    state.info()->set_dynamic(true);
    NEActivationLayer activation;
    NETile            tile;
    NECopy            copy;
    activation.configure(&state, &rectified, relu);
    group.manage(&tiled);
    tile.configure(&rectified, &tiled, {2});
    copy.configure(&tiled, &state);
    tiled.allocator()->allocate();

    state.info()->set_tensor_shape(TensorShape(3));
    for (const std::size_t length : {3, 6, 12})
    {
        const MemoryGroupResourceScope scope(group);
        CHECK(state.info()->dimension(0) == length);
        activation.run();
        tile.run();
        copy.run();
    }
    CHECK(state.info()->dimension(0) == 24);
}

TEST_CASE_METHOD(DynamicPlanningFixture, "a function that is configured again keeps its position in the plan",
                 "[memory][dynamic]")
{
    CpuDynamicNetwork network(manager);
    network.run(4);
    network.activation.configure(&network.input, &network.rectified, relu);
    CHECK(network.run(12) == CpuDynamicNetwork::compute_expected(12));
}

TEST_CASE("groups on two threads may share a function upstream", "[memory][dynamic][threads]")
{
    Tensor input = make_filled_tensor(TensorShape(64));
    Tensor left;
    Tensor right;
    input.info()->set_dynamic(true);
    NESplit split;
    split.configure(&input, {&left, &right}, 0);
    split.run();

    const auto count_mismatched_runs = [](const Tensor &source)
    {
        Allocator  allocator;
        const auto manager = make_manager();
        manager->populate(allocator, 1);
        MemoryGroup       group(manager);
        Tensor            output;
        NEActivationLayer activation;
        group.manage(&output);
        activation.configure(&source, &output, multiply_by_two);
        output.allocator()->allocate();
        int mismatch_count = 0;
        for (int iteration = 0; iteration < 100; ++iteration)
        {
            const MemoryGroupResourceScope scope(group);
            activation.run();
            mismatch_count += read_values(output) != scale_values(read_values(source), 2) ? 1 : 0;
        }
        return mismatch_count;
    };
    std::future<int> first  = std::async(std::launch::async, count_mismatched_runs, std::cref(left));
    std::future<int> second = std::async(std::launch::async, count_mismatched_runs, std::cref(right));
    CHECK(first.get() + second.get() == 0);
}
} // namespace arm_compute::test::runtime_fixture
