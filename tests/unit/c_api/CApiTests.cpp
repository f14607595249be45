#include "tidepool/tidepool.h"

#include "tests/support/Catch.h"
#include "tests/support/OnnxWriter.h"
#include "tests/support/TemporaryDirectory.h"
#include "tests/support/TestDevice.h"

#include <future>
#include <memory>
#include <span>

namespace arm_compute::test::onnx
{
namespace
{
template <typename Object>
using Handle = std::unique_ptr<Object, void (*)(Object *)>;
using Floats = std::vector<float>;

void require_ok(tidepool_status status)
{
    INFO(tidepool_get_last_error());
    REQUIRE(status == TIDEPOOL_OK);
}

void check_failure(tidepool_status status, tidepool_status expected_status, const std::string &expected_text)
{
    CHECK(status == expected_status);
    CHECK_THAT(tidepool_get_last_error(), contains_text(expected_text));
}

/// y = 4 * x * w, where w swaps the two columns. Two of the values are in the arena.
Bytes encode_swap_model()
{
    return model(input("x", encode_tensor_type(FLOAT, {"rows", 2})) +
                 encode_initializer(
                     "w", encode_tensor(FLOAT, {2, 2}, encode_field(9, encode_raw(Floats{0, 1, 1, 0})))) +
                 node("Add", {"x", "x"}, "doubled") + node("MatMul", {"doubled", "w"}, "swapped") +
                 node("Add", {"swapped", "swapped"}, "y") + output("y"));
}

Handle<tidepool_model> parse_swap_model()
{
    const Bytes           bytes = encode_swap_model();
    const tidepool_device device =
        get_test_device() == graph::Device::Cpu ? TIDEPOOL_DEVICE_CPU : TIDEPOOL_DEVICE_OPENCL;
    tidepool_model *handle = nullptr;
    require_ok(tidepool_parse_model(bytes.data(), bytes.size(), device, TIDEPOOL_PRECISION_FLOAT32, &handle));
    return {handle, tidepool_release_model};
}

/// The model's handle is released at once.
Handle<tidepool_session> create_swap_session()
{
    tidepool_session *session = nullptr;
    require_ok(tidepool_create_session(parse_swap_model().get(), &session));
    return {session, tidepool_release_session};
}

tidepool_status set_rows(tidepool_session *session, std::int64_t row_count, const float *data,
                         const char *name = "x")
{
    const Int64List  shape{row_count, 2};
    tidepool_tensor *tensor = nullptr;
    require_ok(tidepool_wrap_tensor(TIDEPOOL_FLOAT32, shape.data(), 2, data, &tensor));
    return tidepool_set_input(session, name, Handle<tidepool_tensor>(tensor, tidepool_release_tensor).get());
}

Handle<tidepool_tensor> run_and_get_output(tidepool_session *session)
{
    tidepool_tensor *tensor = nullptr;
    require_ok(tidepool_run_session(session));
    require_ok(tidepool_get_output(session, "y", &tensor));
    return {tensor, tidepool_release_tensor};
}

tidepool_tensor_info get_info(const tidepool_tensor *tensor)
{
    tidepool_tensor_info info{};
    require_ok(tidepool_get_tensor_info(tensor, &info));
    return info;
}

Floats read_floats(const Handle<tidepool_tensor> &tensor)
{
    const tidepool_tensor_info info = get_info(tensor.get());
    const std::span            values(static_cast<const float *>(info.data), info.size_bytes / sizeof(float));
    return {values.begin(), values.end()};
}

tidepool_memory_statistics get_statistics(const tidepool_session *session)
{
    tidepool_memory_statistics statistics{};
    require_ok(tidepool_get_memory_statistics(session, &statistics));
    return statistics;
}
} // namespace

TEST_CASE("the C API describes a model that it loads from a file", "[c_api]")
{
    const TemporaryDirectory directory;
    tidepool_model          *loaded = nullptr;
    require_ok(tidepool_load_model(directory.write("model.onnx", encode_swap_model()).c_str(),
                                   TIDEPOOL_DEVICE_CPU, TIDEPOOL_PRECISION_BFLOAT16, &loaded));
    const Handle<tidepool_model> handle(loaded, tidepool_release_model);

    const tidepool_value_info *values = nullptr;
    std::size_t                count  = 0;
    require_ok(tidepool_get_model_inputs(loaded, &values, &count));
    REQUIRE(count == 1);
    CHECK(std::string(values->name) == "x");
    CHECK(values->type == TIDEPOOL_FLOAT32);
    CHECK(Int64List(values->shape, values->shape + values->rank) == Int64List{-1, 2});

    require_ok(tidepool_get_model_outputs(loaded, &values, &count));
    REQUIRE(count == 1);
    CHECK(std::string(values->name) == "y");
    CHECK(values->type == TIDEPOOL_FLOAT32);
    CHECK(values->rank == -1);
    CHECK(std::string(tidepool_get_version()) == TIDEPOOL_VERSION);
}

TEST_CASE("a C session reads its inputs in place, and its outputs outlive it", "[c_api][graph]")
{
    Handle<tidepool_session> session = create_swap_session();
    require_ok(tidepool_set_thread_count(session.get(), 2));
    Floats rows{1, 2, 3, 4};
    require_ok(set_rows(session.get(), 2, rows.data()));
    const auto first  = run_and_get_output(session.get());
    rows[0]           = 5;
    const auto second = run_and_get_output(session.get());
    require_ok(tidepool_set_input(session.get(), "x", first.get()));
    const auto fed_back = run_and_get_output(session.get());
    session.reset();

    CHECK(read_floats(first) == Floats{8, 4, 16, 12});
    CHECK(read_floats(second) == Floats{8, 20, 16, 12});
    CHECK(read_floats(fed_back) == Floats{16, 32, 48, 64});
}

TEST_CASE("a created C tensor owns a copy of its elements", "[c_api]")
{
    float            value  = 3;
    tidepool_tensor *tensor = nullptr;
    require_ok(tidepool_create_tensor(TIDEPOOL_FLOAT32, nullptr, 0, &value, &tensor));
    value = 4;
    CHECK(read_floats({tensor, tidepool_release_tensor}) == Floats{3});
}

TEST_CASE("a C session writes a bound output, whose size it can describe first", "[c_api][graph]")
{
    const auto   session = create_swap_session();
    const Floats rows{1, 2, 3, 4};
    require_ok(set_rows(session.get(), 2, rows.data()));
    tidepool_tensor *description = nullptr;
    require_ok(tidepool_describe_output(session.get(), "y", &description));
    const std::size_t size_bytes = get_info(description).size_bytes;
    tidepool_release_tensor(description);

    Floats bound(size_bytes / sizeof(float));
    require_ok(tidepool_bind_output(session.get(), "y", bound.data(), size_bytes - 1));
    check_failure(tidepool_run_session(session.get()), TIDEPOOL_RUN_FAILED, "output 'y'");
    require_ok(tidepool_bind_output(session.get(), "y", bound.data(), size_bytes));
    CHECK(get_info(run_and_get_output(session.get()).get()).data == bound.data());
    CHECK(bound == Floats{8, 4, 16, 12});
}

TEST_CASE("a C session plans, limits, counts and trims its memory", "[c_api][graph]")
{
    constexpr std::int64_t       row_count = 100000;
    const auto                   session   = create_swap_session();
    const Floats                 rows(2 * row_count, 1);
    tidepool_memory_requirements requirements{};
    require_ok(set_rows(session.get(), row_count, nullptr));
    require_ok(tidepool_set_memory_budget(session.get(), 1000));
    check_failure(tidepool_plan_memory(session.get(), &requirements), TIDEPOOL_OUT_OF_MEMORY,
                  "budget is 1000");

    require_ok(tidepool_set_memory_budget(session.get(), SIZE_MAX));
    require_ok(tidepool_plan_memory(session.get(), &requirements));
    CHECK(requirements.output_bytes == std::span(rows).size_bytes());
    CHECK(get_statistics(session.get()).held_bytes == 0);

    for (const std::int64_t count : {row_count, std::int64_t{1}})
    {
        require_ok(set_rows(session.get(), count, rows.data()));
        require_ok(tidepool_run_session(session.get()));
    }
    CHECK(get_statistics(session.get()).held_bytes >= requirements.arena_bytes);
    require_ok(tidepool_trim_memory(session.get()));
    const tidepool_memory_statistics statistics = get_statistics(session.get());
    CHECK(statistics.held_bytes == statistics.planned_bytes);
    CHECK(statistics.held_bytes < statistics.peak_bytes);
}

TEST_CASE("a failed C call gives its status and cause, and changes no output parameter", "[c_api]")
{
    constexpr tidepool_status invalid = TIDEPOOL_INVALID_ARGUMENT;
    tidepool_model           *loaded  = nullptr;
    check_failure(tidepool_load_model("missing.onnx", 0, 0, &loaded), TIDEPOOL_LOAD_FAILED, "missing.onnx");
    check_failure(tidepool_parse_model("text", 4, 0, 0, &loaded), TIDEPOOL_LOAD_FAILED, "not ONNX");
    check_failure(tidepool_load_model(nullptr, 0, 0, &loaded), invalid, "'path' is null");
    check_failure(tidepool_load_model("", 2, 0, &loaded), invalid, "2 is not a tidepool_device");
    check_failure(tidepool_load_model("", 0, -1, &loaded), invalid, "-1 is not a tidepool_precision");
    CHECK(loaded == nullptr);

    const Int64List  shape{-1, 1 << 30, 1 << 15};
    tidepool_tensor *tensor = nullptr;
    check_failure(tidepool_wrap_tensor(11, nullptr, 0, nullptr, &tensor), invalid,
                  "11 is not a tidepool_data_type");
    check_failure(tidepool_wrap_tensor(TIDEPOOL_INT8, nullptr, 1, nullptr, &tensor), invalid,
                  "'shape' is null");
    check_failure(tidepool_wrap_tensor(TIDEPOOL_INT8, shape.data(), 9, nullptr, &tensor), invalid,
                  "rank is 9");
    check_failure(tidepool_wrap_tensor(TIDEPOOL_INT8, shape.data(), 1, nullptr, &tensor), invalid, "-1");
    check_failure(tidepool_create_tensor(TIDEPOOL_INT8, &shape[1], 2, nullptr, &tensor), invalid,
                  "'data' is null");

    const auto session = create_swap_session();
    check_failure(tidepool_run_session(nullptr), invalid, "'session' is null");
    check_failure(tidepool_run_session(session.get()), TIDEPOOL_RUN_FAILED, "input 'x' has not been set");
    check_failure(set_rows(session.get(), 0, nullptr, "z"), invalid, "no input 'z'");
    check_failure(tidepool_get_output(session.get(), "z", &tensor), invalid, "no output 'z'");
    check_failure(tidepool_get_output(session.get(), "y", &tensor), TIDEPOOL_RUN_FAILED, "has no value");
    check_failure(tidepool_set_thread_count(session.get(), 1025), invalid, "1024");
    check_failure(tidepool_plan_memory(session.get(), nullptr), invalid, "'requirements' is null");
    CHECK(tensor == nullptr);
}

TEST_CASE("each thread has its own C error message", "[c_api][threads]")
{
    REQUIRE(tidepool_run_session(nullptr) == TIDEPOOL_INVALID_ARGUMENT);
    const auto fail_on_thread = []
    {
        const std::string initial_message = tidepool_get_last_error();
        tidepool_get_tensor_info(nullptr, nullptr);
        return initial_message + tidepool_get_last_error();
    };
    CHECK(std::async(std::launch::async, fail_on_thread).get() == "the argument 'tensor' is null");
    CHECK(std::string(tidepool_get_last_error()) == "the argument 'session' is null");
}
} // namespace arm_compute::test::onnx
