#include "arm_compute/core/Helpers.h"
#include "arm_compute/runtime/CPP/CPPScheduler.h"
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"

#include <sched.h>

#include <ctime>
#include <future>
#include <latch>
#include <set>
#include <thread>

namespace arm_compute::test::runtime_fixture
{
namespace
{
/// Large enough for the functions to use several threads.
constexpr unsigned int large_side = 72;

/// Reports three threads, and runs their workloads in reverse order on the calling thread.
struct BackwardsScheduler final : IScheduler
{
    void         set_num_threads(unsigned int /*num_threads*/) override {}
    unsigned int num_threads() const override { return 3; }

    void run_workloads(std::vector<Workload> &workloads) override
    {
        for (std::size_t remaining = workloads.size(); remaining > 0; --remaining)
        {
            workloads[remaining - 1](ThreadInfo{});
            ++workloads_run;
        }
    }

    int workloads_run = 0;
};

struct CountingKernel final : ICPPKernel
{
    explicit CountingKernel(const TensorShape &extents) : shape(extents), visits(extents.total_size())
    {
        Window full_window;
        full_window.use_tensor_dimensions(shape);
        configure(full_window);
    }

    const char *name() const override { return "CountingKernel"; }

    void run(const Window &sub_window, const ThreadInfo & /*thread*/) override
    {
        execute_window_loop(sub_window,
                            [&](const Coordinates &position) { ++visits[coords2index(shape, position)]; });
    }

    TensorShape      shape;
    std::vector<int> visits;
};

/// Runs `function` on a new thread, whose affinity it may change.
template <typename Function>
auto run_on_new_thread(Function function)
{
    return std::async(std::launch::async, function).get();
}
} // namespace

TEST_CASE("the scheduler uses the requested number of threads", "[scheduler][threads]")
{
    CPPScheduler scheduler;
    scheduler.set_num_threads(3);
    std::vector<std::thread::id> thread_ids(7);
    // The caller reclaims a task that its worker has not started, so the latch blocks it.
    std::latch all_started(3);
    const auto work = [&](unsigned int task_index)
    {
        thread_ids[task_index] = std::this_thread::get_id();
        if (task_index < 3)
        {
            all_started.arrive_and_wait();
        }
    };
    scheduler.run_numbered(7, work);
    CHECK(std::set(thread_ids.begin(), thread_ids.end()).size() == 3);

    CHECK_THROWS_WITH(scheduler.set_num_threads(CPPScheduler::max_threads + 1), contains_text("limit"));
    scheduler.set_num_threads(0);
    CHECK(scheduler.num_threads() == scheduler.num_threads_hint());
}

TEST_CASE("the default thread count follows the CPU affinity", "[scheduler][threads][affinity]")
{
    const auto default_on_one_core = []
    {
        cpu_set_t cores;
        CPU_ZERO(&cores);
        CPU_SET(sched_getcpu(), &cores);
        return sched_setaffinity(0, sizeof cores, &cores) == 0 ? CPPScheduler().num_threads() : 0;
    };
    CHECK(run_on_new_thread(default_on_one_core) == 1);
}

TEST_CASE("threads are pinned to the cores that the program chooses", "[scheduler][threads][affinity]")
{
    const int  core       = sched_getcpu();
    const auto cores_used = [&]
    {
        CPPScheduler scheduler;
        scheduler.set_num_threads_with_affinity(2, [&](int, int) { return core; });
        std::vector<int> cores(2);
        scheduler.run_numbered(2, [&](unsigned int task_index) { cores[task_index] = sched_getcpu(); });
        return cores;
    };
    CHECK(run_on_new_thread(cores_used) == std::vector{core, core});
}

TEST_CASE("pinning the caller does not lower the count of cores", "[scheduler][threads][affinity]")
{
    const auto keeps_its_hint = []
    {
        CPPScheduler       scheduler;
        const unsigned int before = scheduler.num_threads_hint();
        scheduler.set_num_threads_with_affinity(1, [](int, int) { return sched_getcpu(); });
        return scheduler.num_threads_hint() == before;
    };
    CHECK(run_on_new_thread(keeps_its_hint));
}

TEST_CASE("a rejected affinity leaves the scheduler unchanged", "[scheduler][threads]")
{
    CPPScheduler scheduler;
    scheduler.set_num_threads(3);
    CHECK_THROWS_WITH(scheduler.set_num_threads_with_affinity(2, [](int, int) { return CPU_SETSIZE; }),
                      contains_text("may not run on core"));
    CHECK(scheduler.num_threads() == 3);
    CHECK_NOTHROW(scheduler.run_numbered(3, [](unsigned int) {}));
}

TEST_CASE("a kernel is run once at each point of its window", "[scheduler][threads]")
{
    const auto strategy  = GENERATE(IScheduler::StrategyHint::STATIC, IScheduler::StrategyHint::DYNAMIC);
    const auto dimension = GENERATE(0U, 1U, 3U, IScheduler::split_dimensions_all);
    const ScopedThreadCount threads(3);
    CountingKernel          kernel(TensorShape(2, 29, 3));
    Scheduler::get().schedule(&kernel, {dimension, strategy});
    CHECK(kernel.visits == std::vector(kernel.visits.size(), 1));
}

TEST_CASE("a worker's exception reaches the caller, and the scheduler remains usable", "[scheduler][threads]")
{
    const ScopedThreadCount           threads(2);
    std::atomic<int>                  runs{0};
    std::vector<IScheduler::Workload> workloads(2, [&](const ThreadInfo &) { ++runs; });
    workloads[1] = [](const ThreadInfo &) { throw std::runtime_error("from a worker"); };
    CHECK_THROWS_WITH(Scheduler::get().run_tagged_workloads(workloads, "test"), "from a worker");

    workloads[1] = workloads[0];
    Scheduler::get().run_tagged_workloads(workloads, "test");
    CHECK(runs == 3);
}

TEST_CASE("a user-defined scheduler runs the library's functions", "[scheduler]")
{
    const auto scheduler = std::make_shared<BackwardsScheduler>();
    Scheduler::set(scheduler);
    const Values result = ResidualNetwork::compute_expected(large_side);
    Scheduler::set(Scheduler::Type::ST);
    const Values expected = ResidualNetwork::compute_expected(large_side);
    Scheduler::set(Scheduler::Type::CPP);
    CHECK(scheduler->workloads_run > 0);
    CHECK(result == expected);
}

TEST_CASE("run() follows the thread count, and takes the scratch for it", "[scheduler][threads]")
{
    const ScopedThreadCount one(1);
    const auto              manager = make_manager();
    Allocator               allocator;
    const Tensor            input = make_filled_tensor(TensorShape(large_side, large_side, 16));
    Tensor                  output;
    NENormalizationLayer    normalization(manager);
    normalization.configure(&input, &output, cross_map_normalization);
    output.allocator()->allocate();
    manager->populate(allocator, 1);
    normalization.run();
    const Values      expected = read_values(output);
    const std::size_t tile     = manager->statistics().planned_bytes;

    const ScopedThreadCount four(4);
    write_pattern(output);
    normalization.run();
    CHECK(read_values(output) == expected);
    CHECK(manager->statistics().planned_bytes >= 4 * tile);
}

TEST_CASE("two threads each run a convolution of their own on the shared scheduler", "[scheduler][threads]")
{
    const ScopedThreadCount threads(2);
    const auto              count_mismatched_runs = [](unsigned int seed)
    {
        ResidualNetwork chain(nullptr, nullptr);
        chain.plan(32);
        write_pattern(chain.input, seed);
        chain.convolution.run();
        const Values expected       = read_values(chain.convolved);
        int          mismatch_count = 0;
        for (int run = 0; run < 1000; ++run)
        {
            chain.convolution.run();
            mismatch_count += read_values(chain.convolved) != expected ? 1 : 0;
        }
        return mismatch_count;
    };
    std::future<int> other = std::async(std::launch::async, count_mismatched_runs, 1);
    CHECK(count_mismatched_runs(2) == 0);
    CHECK(other.get() == 0);
}

TEST_CASE("an idle second after a run takes almost no CPU time", "[scheduler][threads]")
{
    const ScopedThreadCount threads(2);
    ResidualNetwork::compute_expected(large_side);
    const std::clock_t start = std::clock();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    CHECK(std::clock() - start < CLOCKS_PER_SEC / 10);
}
} // namespace arm_compute::test::runtime_fixture
