// Devices and compilers that support less than the one that the tests run on.
#include "src/core/ErrorFormat.h"
#include "src/gpu/cl/Kernel.h"
#include "src/gpu/cl/operators/gemm/GemmVariants.h"
#include "src/runtime/cl/Context.h"
#include "tests/unit/cl/DeviceFixture.h"
#include "tests/unit/graph/GraphFixture.h"

#include <cctype>
#include <set>

namespace arm_compute::test
{
namespace
{
/// A new context whose limits the test overrides.
struct SimulatedDeviceFixture
{
    SimulatedDeviceFixture()                                          = default;
    SimulatedDeviceFixture(const SimulatedDeviceFixture &)            = delete;
    SimulatedDeviceFixture &operator=(const SimulatedDeviceFixture &) = delete;
    ~SimulatedDeviceFixture() { CLScheduler::get().default_reinit(); }

    static gpu::DeviceInfo &create_context()
    {
        CLScheduler::get().default_reinit();
        return const_cast<gpu::DeviceInfo &>(gpu::Context::get_current()->get_device_info());
    }

    gpu::DeviceInfo &device_info = create_context();
};

/// The words of a program, outside its comments.
std::set<std::string> list_identifiers(std::string_view source)
{
    std::set<std::string> identifiers;
    while (!source.empty())
    {
        const auto is_word_character = [](unsigned char character)
        { return std::isalnum(character) != 0 || character == '_'; };
        const std::size_t word_length = std::ranges::find_if_not(source, is_word_character) - source.begin();
        identifiers.emplace(source.substr(0, word_length));
        const std::size_t token_length = source.starts_with("//")   ? source.find('\n')
                                         : source.starts_with("/*") ? source.find("*/")
                                                                    : std::max<std::size_t>(word_length, 1);
        source.remove_prefix(std::min(token_length, source.size()));
    }
    return identifiers;
}

/// The reserved types of OpenCL C 1.2, and the keywords and types that later versions add. A compiler may
/// accept these as identifiers, but none accepts the keywords of 1.2.
std::set<std::string> list_reserved_words()
{
    std::set<std::string>            words{"quad",         "complex",      "imaginary",    "ulonglong",
                                           "generic",      "uniform",      "pipe",         "queue_t",
                                           "ndrange_t",    "clk_event_t",  "reserve_id_t", "memory_order",
                                           "memory_scope", "atomic_flag",  "atomic_int",   "atomic_uint",
                                           "atomic_long",  "atomic_ulong", "atomic_float", "atomic_double"};
    const std::array<std::string, 5> widths{"2", "3", "4", "8", "16"};
    for (const std::string &width : widths)
    {
        for (const char *const type : {"bool", "half", "quad", "double", "ulonglong"})
        {
            words.insert(type + width);
        }
        for (const std::string &column_count : widths)
        {
            words.insert({format_text("float{}x{}", width, column_count),
                          format_text("double{}x{}", width, column_count)});
        }
    }
    return words;
}

Names find_reserved_words(std::string_view source)
{
    Names found;
    std::ranges::set_intersection(list_identifiers(source), list_reserved_words(), std::back_inserter(found));
    return found;
}
} // namespace

TEST_CASE("no program uses a reserved word of OpenCL C as an identifier", "[cl][portability]")
{
    REQUIRE(find_reserved_words("int quad, quads; // complex\nfloat float4x4; /* pipe */") ==
            Names{"float4x4", "quad"});
    for (const gpu::ProgramSource &source : gpu::get_program_sources())
    {
        CAPTURE(source.file);
        CHECK(find_reserved_words(source.text).empty());
    }

    // The names of a graph's values must not reach the generated code either.
    GraphBuilder      graph;
    const std::string sum = graph.add_node(
        "Add", {graph.add_f32_input("quad", 1), graph.add_f32_input("complex", 1)}, {}, "pipe");
    graph.mark_output(graph("Cast", {graph("Tanh", {sum})}, {{"to", 7}})).mark_output(sum);
    Session session{Model(graph, Device::OpenCl)};
    set_inputs(session, {{"quad", generate_random_floats({4})}, {"complex", generate_random_floats({4})}});
    const Plan plan = session.plan();
    REQUIRE_FALSE(plan.nodes.at(0).generated_source.empty());
    CHECK(find_reserved_words(plan.nodes.at(0).generated_source).empty());
}

TEST_CASE_METHOD(SimulatedDeviceFixture,
                 "the portable GEMM kernel runs if the tensor-core program fails to build",
                 "[cl][portability]")
{
    if (device_info.has_tensor_cores)
    {
        WARN("skipped, as this device's compiler accepts the inline PTX");
        return;
    }
    device_info.has_tensor_cores = true;
    GraphBuilder graph;
    graph.mark_output(graph("MatMul", {graph.add_f32_input("x", 2), graph.add_weights({24, 16})}));
    Session session{Model(graph, Device::OpenCl, {.precision = Precision::Float16})};
    check_run(session, graph, {{"x", generate_random_floats({5, 24})}}, fp16_graph_tolerance);

    const auto variants =
        gpu::make_variants(*gpu::Context::get_current(), gpu::GemmKernelKind::Gemm, DataType::F16);
    REQUIRE_FALSE(variants.empty());
    CHECK_FALSE(variants.front().tiling.is_tensor_tile());
}

TEST_CASE_METHOD(SimulatedDeviceFixture, "attention runs unfused on a device with 16 KiB of local memory",
                 "[cl][portability]")
{
    device_info.local_bytes = 16 << 10;
    GraphBuilder      graph;
    const std::string scores =
        graph("MatMul", {graph.add_f32_input("queries", 2), graph.add_weights({5, 70})});
    graph.mark_output(graph("MatMul", {graph("Softmax", {scores}), graph.add_weights({70, 6})}));
    for (const Precision precision : {Precision::Float32, Precision::Float16})
    {
        Session session{Model(graph, Device::OpenCl, {.precision = precision})};
        check_run(session, graph, {{"queries", generate_random_floats({18, 5})}},
                  precision == Precision::Float16 ? fp16_graph_tolerance : 1e-5);
        CHECK(std::ranges::count(get_operation_names(session.plan()), "Softmax") == 1);
    }
}

TEST_CASE("a transpose is exact over several tiles, on any device", "[cl][kernels]")
{
    const Shape  shape = GENERATE(Shape{45, 70}, Shape{9, 300}, Shape{300, 8});
    GraphBuilder graph;
    graph.mark_output(graph("Transpose", {graph.add_f32_input("x", 2)}));
    Session session{Model(graph, Device::OpenCl)};
    check_run(session, graph, {{"x", generate_random_floats(shape)}}, 0);
}
} // namespace arm_compute::test
