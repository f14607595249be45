#include "arm_compute/core/Utils.h"
#include "arm_compute/runtime/CPP/CPPScheduler.h"
#include "tests/process/ChildProcess.h"
#include "tests/process/Workloads.h"
#include "tests/support/Catch.h"

#include <thread>

namespace arm_compute::test
{
namespace
{
std::atomic<int> completed_run_count{0};

void wait_for_more_runs()
{
    for (const int target_count = completed_run_count + 5; completed_run_count < target_count;)
    {
        std::this_thread::yield();
    }
}

/// Calls exit() while a detached thread loops. Its runs must stay correct after all static destructors.
std::string exit_during_runs(const std::function<CheckedRun()> &create_run)
{
    const auto scenario = [&]
    {
        // Registered before the library's first use, so it is called after all that the library registers.
        std::atexit(wait_for_more_runs);
        Scheduler::get().set_num_threads(3);
        const auto run_forever = [create_run]
        {
            for (const CheckedRun run = create_run();; ++completed_run_count)
            {
                require_in_child(run(), "the detached thread's result");
                require_in_child(string_from_data_layout(DataLayout::NHWC) == "NHWC", "the name of a layout");
            }
        };
        std::thread(run_forever).detach();
        wait_for_more_runs();
    };
    return run_in_child(scenario);
}

CheckedRun create_unmanaged_function_run()
{
    return create_function_run(nullptr);
}
} // namespace

TEST_CASE("the process ends while a detached thread runs on the CPU", "[exit]")
{
    const auto create_custom_scheduler_run = []
    {
        Scheduler::set(std::make_shared<CPPScheduler>());
        return create_unmanaged_function_run();
    };
    for (int iteration = 0; iteration < 5; ++iteration)
    {
        CHECK(exit_during_runs(create_unmanaged_function_run) == clean_exit);
        CHECK(exit_during_runs(create_custom_scheduler_run) == clean_exit);
        CHECK(exit_during_runs([] { return create_session_run(graph::Device::Cpu); }) == clean_exit);
    }
}

#ifdef TIDEPOOL_OPENCL
TEST_CASE("the process ends while a detached thread runs on OpenCL", "[exit]")
{
    CHECK(exit_during_runs(create_opencl_function_run) == clean_exit);
    CHECK(exit_during_runs([] { return create_session_run(graph::Device::OpenCl); }) == clean_exit);
}
#endif
} // namespace arm_compute::test
