// A NaN in a graph's input reaches exactly the outputs that read it, alone and in fused kernels.
#include "tests/unit/graph/GraphFixture.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
/// Compares with NaN equal to NaN.
void check_floats_equal(const Array &actual, const Floats &expected)
{
    const Floats actual_values = to_floats(actual);
    CAPTURE(actual_values, expected);
    CHECK(std::ranges::equal(actual_values, expected, [](float lhs, float rhs)
                             { return lhs == rhs || (std::isnan(lhs) && std::isnan(rhs)); }));
}
} // namespace

TEST_CASE("NaN propagates through minima, maxima, clamps, pooling and Sign", "[graph][nan]")
{
    const bool                      is_float16 = GENERATE(false, true);
    const std::vector<std::int64_t> width_axis{3};
    const Attributes                window{{"kernel_shape", std::vector<std::int64_t>{1, 2}}};
    GraphBuilder                    g;
    const std::string               x = g.add_f32_input("x");
    const std::vector<std::pair<std::string, Floats>> expected_outputs{
        {g("Sign", {x}), {NAN, NAN, -1, NAN, 0, 1}},
        {g("ReduceMax", {x, g.add_int64_list(width_axis)}), {NAN, NAN, 3}},
        {g("ReduceMin", {x, g.add_int64_list(width_axis)}), {NAN, NAN, 0}},
        {g("GlobalMaxPool", {x}), {NAN, NAN, 3}},
        {g.add_clip(g("MaxPool", {x}, window), 0, 2), {NAN, NAN, 2}},
        {g("Relu", {g("Min", {g.add_scalar(2), g("Max", {g.add_scalar(-1), x})})}), {NAN, NAN, 0, NAN, 0, 2}},
        {g("Clip", {x, g.add_scalar(NAN), g.add_scalar(1)}), Floats(6, NAN)},
    };
    for (const auto &[name, expected] : expected_outputs)
    {
        g.mark_output(name);
    }
    g.mark_output(g("ArgMax", {x}, {{"axis", 3}})).mark_output(g("ArgMin", {x}, {{"axis", 3}}));

    const Array input({1, 3, 1, 2}, Floats{NAN, NAN, -2, NAN, 0, 3});
    Session     session(Model(is_float16 ? to_fp16(g) : Graph(g), get_test_device()));
    session.set_input("x", is_float16 ? to_fp16(input) : input);
    session.run();
    for (const auto &[name, expected] : expected_outputs)
    {
        CAPTURE(name, is_float16);
        check_floats_equal(session.output(name), expected);
    }
    const auto get_indices = [&](std::size_t index)
    { return std::span(session.output(expected_outputs.size() + index).values<std::int64_t>(), 3); };
    CHECK(std::ranges::equal(get_indices(0), std::array{0, 1, 1}));
    CHECK(std::ranges::equal(get_indices(1), std::array{0, 1, 0}));
}

TEST_CASE("NaN propagates through a depth-first chain of convolution, activation and max pooling",
          "[graph][nan][cpu]")
{
    constexpr std::int64_t          side          = 256;
    constexpr std::int64_t          channel_count = 8;
    const std::vector<std::int64_t> window{2, 2};
    GraphBuilder                    g;
    const std::string               pooled =
        g("MaxPool", {g("Relu", {g.add_conv(g.add_f32_input("x"), 3, channel_count, 1)})},
          {{"kernel_shape", window}, {"strides", window}});
    g.mark_output(g.add_conv(pooled, channel_count, 1, 1));
    Floats pixels(3 * side * side, 1);
    pixels[side + 1] = NAN;

    Session session{Model(g)};
    session.set_input("x", Array({1, 3, side, side}, pixels));
    CHECK_THAT(get_operation_names(session.plan()).front(), contains_text("> MaxPool"));
    session.run();
    const Floats output = to_floats(session.output(0));
    CHECK(std::isnan(output.front()));
    CHECK(std::ranges::count_if(output, [](float value) { return std::isnan(value); }) == 1);
}

TEST_CASE("a NaN bound propagates from the attributes of an early Clip", "[graph]")
{
    GraphBuilder g;
    g.opset = 10;
    g.mark_output(g("Clip", {g.add_f32_input("x", 1)}, {{"min", NAN}}));
    Session session(Model(g, get_test_device()));
    session.set_input("x", Array({2}, Floats{1, -2}));
    session.run();
    CHECK(std::ranges::all_of(to_floats(session.output(0)), [](float value) { return std::isnan(value); }));
}
} // namespace arm_compute::test
