#include "arm_compute/runtime/PoolManager.h"
#include "tests/process/ChildProcess.h"
#include "tests/process/Workloads.h"
#include "tests/support/Catch.h"

#include <latch>
#include <thread>

namespace arm_compute::test
{
namespace
{
void require_clean_child(const std::function<void()> &scenario)
{
    const std::string result = run_in_child(scenario);
    require_in_child(result == clean_exit, result.c_str());
}

/// Returns only if the scheduler runs three tasks at the same time.
void run_concurrent_tasks()
{
    std::latch all_started(3);
    // The caller would reclaim a task that has not started, so its own task waits for the other two.
    Scheduler::get().run_numbered(3, [&](unsigned int) { all_started.arrive_and_wait(); });
}

std::shared_ptr<IMemoryManager> create_populated_manager(std::size_t pool_count)
{
    static Allocator allocator;
    const auto       manager = runtime_fixture::make_manager();
    manager->populate(allocator, pool_count);
    return manager;
}
} // namespace

TEST_CASE("a forked child gets its own workers, and exits cleanly whether or not it uses them", "[fork]")
{
    const auto scenario = []
    {
        Scheduler::get().set_num_threads(3);
        const CheckedRun run = create_session_run(graph::Device::Cpu);
        run_concurrent_tasks();
        require_clean_child([] { std::thread([] {}).join(); });
        require_clean_child(
            [&]
            {
                run_concurrent_tasks();
                require_in_child(run(), "the child's result");
                require_clean_child(run_concurrent_tasks);
            });
        run_concurrent_tasks();
        require_in_child(run(), "the parent's result");
    };
    CHECK(run_in_child(scenario) == clean_exit);
}

TEST_CASE("a child that is forked during another thread's job gets its own workers", "[fork]")
{
    const auto scenario = []
    {
        Scheduler::get().set_num_threads(3);
        std::latch all_started(4);
        std::latch has_forked(1);
        const auto wait_for_fork = [&](unsigned int)
        {
            all_started.count_down();
            has_forked.wait();
        };
        const std::jthread caller([&] { Scheduler::get().run_numbered(3, wait_for_fork); });
        all_started.arrive_and_wait();
        require_clean_child(run_concurrent_tasks);
        has_forked.count_down();
    };
    CHECK(run_in_child(scenario) == clean_exit);
}

TEST_CASE("a child can use a manager that other threads were using at the fork", "[fork]")
{
    const auto scenario = []
    {
        const auto manager           = create_populated_manager(2);
        const auto run_until_stopped = [&](const std::stop_token &stop)
        {
            for (const CheckedRun run = create_function_run(manager); !stop.stop_requested();)
            {
                require_in_child(run(), "the parent's result");
            }
        };
        const auto lock_until_stopped = [&](const std::stop_token &stop)
        {
            while (!stop.stop_requested())
            {
                manager->statistics();
                manager->pool_manager()->num_pools();
            }
        };
        const std::jthread runner(run_until_stopped);
        const std::jthread locker(lock_until_stopped);
        for (int iteration = 0; iteration < 30; ++iteration)
        {
            require_clean_child([&]
                                { require_in_child(create_function_run(manager)(), "the child's result"); });
        }
    };
    CHECK(run_in_child(scenario) == clean_exit);
}

TEST_CASE("a child does not wait for a pool that a thread of its parent holds", "[fork]")
{
    const auto scenario = []
    {
        const auto    manager = create_populated_manager(1);
        IPoolManager &pools   = *manager->pool_manager();
        std::latch    is_held(1);
        std::latch    has_forked(1);
        const auto    hold_pool = [&]
        {
            IMemoryPool *const pool = pools.lock_pool();
            is_held.count_down();
            has_forked.wait();
            pools.unlock_pool(pool);
        };
        const std::jthread holder(hold_pool);
        is_held.wait();
        const std::jthread waiter([&] { pools.unlock_pool(pools.lock_pool()); });
        require_clean_child(
            [&] { require_in_child(throws_with([&] { pools.lock_pool(); }, "fork()"), "the error"); });
        has_forked.count_down();
    };
    CHECK(run_in_child(scenario) == clean_exit);
}

#ifdef TIDEPOOL_OPENCL
TEST_CASE("OpenCL works in a child only if it was not used before the fork", "[fork]")
{
    const auto scenario = []
    {
        require_in_child(!CLScheduler::get().is_initialised(), "no context yet");
        require_clean_child(
            [] { require_in_child(create_opencl_function_run()(), "the first child's result"); });

        std::vector<CheckedRun> runs{create_opencl_function_run(), create_session_run(graph::Device::OpenCl)};
        const auto              run_all = [&] { return runs[0]() && runs[1](); };
        require_in_child(run_all(), "the parent's results");
        require_clean_child(
            [&]
            {
                require_in_child(throws_with(runs[0], "before fork()"), "the function's error");
                require_in_child(throws_with(runs[1], "before fork()"), "the session's error");
                require_in_child(throws_with(create_opencl_function_run, "before fork()"),
                                 "the error of configure()");
                require_in_child(throws_with([] { CLScheduler::get().default_reinit(); }, "before fork()"),
                                 "the scheduler's error");
                require_in_child(!opencl_is_available(), "OpenCL is unavailable");
                runs.clear();
                require_in_child(create_session_run(graph::Device::Cpu)(), "the CPU's result");
            });
        require_in_child(run_all(), "the parent's results after the fork");
    };
    CHECK(run_in_child(scenario) == clean_exit);
}
#endif
} // namespace arm_compute::test
