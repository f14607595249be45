#include "arm_compute/runtime/CPP/CPPScheduler.h"
#include "tests/unit/graph/GraphFixture.h"

#include <thread>

namespace arm_compute::test
{
namespace
{
/// Claims three threads, runs all work on the caller's, and counts the workloads.
struct SerialCountingScheduler final : IScheduler
{
    void         set_num_threads(unsigned int /*num_threads*/) override {}
    unsigned int num_threads() const override { return 3; }

    void run_workloads(std::vector<Workload> &workloads) override
    {
        workload_count += workloads.size();
        std::ranges::for_each(workloads, [](const Workload &workload) { workload(ThreadInfo()); });
    }

    std::size_t workload_count = 0;
};

GraphBuilder make_two_convolutions()
{
    GraphBuilder g;
    return g.mark_output(g.add_conv(g("Relu", {g.add_conv(g.add_f32_input("x"), 8, 16)}), 16, 16));
}
} // namespace

TEST_CASE("a session runs on its own scheduler until it is given none", "[graph][cpu]")
{
    const Model model(make_two_convolutions());
    Session     session(model);
    session.set_input("x", generate_random_floats({1, 8, 60, 60}));
    session.run();
    const Floats expected = to_floats(session.output(0));

    const auto scheduler = std::make_shared<SerialCountingScheduler>();
    session.set_scheduler(scheduler);
    session.run();
    CHECK((to_floats(session.output(0)) == expected));
    CHECK(std::exchange(scheduler->workload_count, 0) >= 3);

    session.set_scheduler(nullptr);
    session.run();
    CHECK((to_floats(session.output(0)) == expected));
    CHECK(scheduler->workload_count == 0);
}

TEST_CASE("sessions with thread pools of their own run at once", "[graph][cpu][threads]")
{
    const Model           model(make_two_convolutions());
    const Array           image = generate_random_floats({1, 8, 40, 40});
    std::array<Floats, 3> outputs;
    const auto            run_session = [&](std::size_t index)
    {
        const auto scheduler = std::make_shared<CPPScheduler>();
        scheduler->set_num_threads(static_cast<unsigned int>(index) + 1);
        Session session(model);
        session.set_scheduler(scheduler);
        session.set_input("x", image);
        session.run();
        const float *const values = session.output(0).values<float>();
        outputs[index].assign(values, values + session.output(0).size());
    };
    run_session(0);
    {
        const std::jthread first(run_session, 1);
        const std::jthread second(run_session, 2);
    }
    CHECK((outputs[1] == outputs[0]));
    CHECK((outputs[2] == outputs[0]));
}
} // namespace arm_compute::test
