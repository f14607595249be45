// A model's files change while the library reads them.
#include "arm_compute/runtime/Scheduler.h"
#include "tests/support/OnnxWriter.h"
#include "tests/support/TemporaryDirectory.h"
#include "tests/unit/graph/GraphFixture.h"

#include <thread>

namespace arm_compute::test
{
namespace
{
/// y = x + w, where every element of w has one value. w is in the model file or in an external data file.
struct ModelFileFixture : TemporaryDirectory
{
    static constexpr std::int64_t weight_count = 1 << 19;

    ModelFileFixture()
    {
        write("model.onnx", serialize_model(1));
        write("weights.bin", serialize_weights(1));
    }

    static std::string serialize_weights(float value)
    {
        return onnx::encode_raw(Floats(weight_count, value));
    }

    std::string serialize_model(float value) const
    {
        using namespace onnx;
        const Bytes data =
            is_external ? encode_int64(14, 1) +
                              encode_field(13, encode_field(1, "location") + encode_field(2, "weights.bin"))
                        : encode_field(9, serialize_weights(value));
        return model(encode_initializer("w", encode_tensor(FLOAT, {weight_count}, data)) +
                     input("x", encode_tensor_type(FLOAT, {1})) + node("Add", {"x", "w"}, "y") + output("y"));
    }

    std::string serialize_data_file(float value) const
    {
        return is_external ? serialize_weights(value) : serialize_model(value);
    }

    void overwrite_in_place(float value) const
    {
        std::fstream(path(data_file_name), std::ios::binary | std::ios::in | std::ios::out)
            << serialize_data_file(value);
    }

    void truncate() const { std::filesystem::resize_file(path(data_file_name), 100); }

    Graph load() const { return load_onnx(path("model.onnx")); }

    static bool has_weights(const Model &model, float expected_value)
    {
        Session session(model);
        session.set_input("x", Array({1}, Floats{0}));
        session.run();
        return to_floats(session.output(0)) == Floats(weight_count, expected_value);
    }

    bool        is_external    = GENERATE(false, true);
    std::string data_file_name = is_external ? "weights.bin" : "model.onnx";
};

/// Calls a function before each job, which is after a Model has started to read its weights.
class InterruptingScheduler final : public IScheduler
{
public:
    explicit InterruptingScheduler(std::function<void()> interrupt) : _interrupt(std::move(interrupt)) {}

    void         set_num_threads(unsigned int /*num_threads*/) override {}
    unsigned int num_threads() const override { return 2; }

protected:
    void run_workloads(std::vector<Workload> &workloads) override
    {
        _interrupt();
        std::ranges::for_each(workloads, [](const Workload &workload) { workload({}); });
    }

private:
    std::function<void()> _interrupt;
};
} // namespace

TEST_CASE_METHOD(ModelFileFixture, "a file that changes before the Model is made is an error that names it",
                 "[graph]")
{
    const Graph graph = load();
    SECTION("truncated")
    {
        truncate();
    }
    SECTION("overwritten")
    {
        overwrite_in_place(2);
    }
    SECTION("overwritten and deleted")
    {
        overwrite_in_place(2);
        std::filesystem::remove(path(data_file_name));
    }
    SECTION("overwritten with its modification time restored")
    {
        const auto modification_time = std::filesystem::last_write_time(path(data_file_name));
        overwrite_in_place(2);
        std::filesystem::last_write_time(path(data_file_name), modification_time);
    }
    CHECK_THROWS_WITH(Model(graph, get_test_device()), contains_text(data_file_name + "' has changed"));
    CHECK_THROWS_WITH(graph.unsupported(), contains_text(data_file_name + "' has changed"));
}

TEST_CASE_METHOD(ModelFileFixture, "a file that changes while the Model is made is an error that names it",
                 "[graph][cpu]")
{
    const bool  truncates = GENERATE(false, true);
    const Graph graph     = load();
    Scheduler::set(std::make_shared<InterruptingScheduler>(
        [this, truncates] { truncates ? truncate() : overwrite_in_place(2); }));
    CHECK_THROWS_WITH(Model(graph), contains_text(data_file_name + "' has changed"));
    Scheduler::set(Scheduler::Type::CPP);
}

TEST_CASE_METHOD(ModelFileFixture, "a file that is replaced, moved or deleted gives the original model",
                 "[graph]")
{
    const Graph graph = load();
    SECTION("replaced")
    {
        std::filesystem::rename(write("new", serialize_data_file(2)), path(data_file_name));
    }
    SECTION("moved")
    {
        std::filesystem::rename(path(data_file_name), path("old"));
    }
    SECTION("deleted")
    {
        std::filesystem::remove(path(data_file_name));
    }
    CHECK(has_weights(Model(graph, get_test_device()), 1));
}

TEST_CASE_METHOD(ModelFileFixture, "a Model does not depend on its files", "[graph]")
{
    const Model model(load(), get_test_device());
    overwrite_in_place(2);
    CHECK(has_weights(model, 1));
    truncate();
    CHECK(has_weights(model, 1));
}

TEST_CASE_METHOD(ModelFileFixture,
                 "a file that is truncated during load_onnx gives the original model or an error",
                 "[graph][cpu]")
{
    for (int iteration = 0; iteration < 10; ++iteration)
    {
        write(data_file_name, serialize_data_file(1));
        const std::jthread writer([&] { truncate(); });
        try
        {
            const Model model(load());
            CHECK(has_weights(model, 1));
        }
        catch (const std::runtime_error &error)
        {
            CHECK_THAT(error.what(), contains_text(data_file_name));
        }
    }
}
} // namespace arm_compute::test
