#include "src/core/operators/Layout.h"
#include "src/core/operators/Reshaping.h"
#include "tests/fixtures/operators/OperatorChecks.h"
#include "tests/support/Catch.h"

namespace arm_compute::test
{
namespace
{
using enum DataType;
using Source = std::function<NdShape(const NdShape &)>;

/// Each output element is the input's at the position that `source` gives.
void check_view(const OperatorUnderTest &op_under_test, const NdArrays &inputs, const NdShape &shape,
                const Source &source)
{
    const NdArray &input = inputs.front();
    check_operator(op_under_test, inputs,
                   {reference::generate_nd(input.type, shape,
                                           [&](const NdShape &coords) { return input[source(coords)]; })},
                   no_tolerance);
}

void check_reshaping(const OperatorUnderTest &op_under_test, const NdArrays &inputs, const NdShape &shape)
{
    check_operator(op_under_test, inputs, {{inputs.front().type, shape, inputs.front().values}},
                   no_tolerance);
}
} // namespace

TEST_CASE("view operators select the expected elements, at any element size", "[operators][layout]")
{
    Random        random;
    const NdArray x = generate_array(random, GENERATE(F32, S64, U8), {2, 8, 4, 6}, 0, 200);
    check_view(ops::Permute(), {x}, {6, 4, 8, 2},
               [](const NdShape &coords) { return NdShape(coords.rbegin(), coords.rend()); });
    check_view(ops::Slice(),
               {x, make_s64_vector({-1, 1, 9}), make_s64_vector({INT64_MIN, INT64_MAX, 0}),
                make_s64_vector({-1, 1, 2}), make_s64_vector({-2, 3, INT64_MIN})},
               {2, 3, 1, 3}, [](const NdShape &coords)
               { return NdShape{coords[0], 1 + 3 * coords[1], 3, 5 - 2 * coords[3]}; });
    check_view(ops::SplitOutput{1, 2, 3}, {x, {}}, {2, 2, 4, 6},
               [](const NdShape &coords) { return NdShape{coords[0], 6 + coords[1], coords[2], coords[3]}; });
    check_view(ops::SplitOutput{-1, 1, 3}, {x, make_s64_vector({1, 5, 0})}, {2, 8, 4, 5},
               [](const NdShape &coords) { return NdShape{coords[0], coords[1], coords[2], 1 + coords[3]}; });
    check_view(ops::Expand(), {x, make_s64_vector({3, 1, 8, 1, 1})}, {3, 2, 8, 4, 6},
               [](const NdShape &coords) { return coords; });
    check_view(ops::Tile(), {x, make_s64_vector({2, 1, 3, 2})}, {4, 8, 12, 12}, [](const NdShape &coords)
               { return NdShape{coords[0] % 2, coords[1], coords[2] % 4, coords[3] % 6}; });

    for (const ops::BlockOrder order : {ops::BlockOrder::PixelsOuter, ops::BlockOrder::ChannelsOuter})
    {
        const bool is_by_pixel = order == ops::BlockOrder::PixelsOuter;
        check_view(ops::DepthToSpace{2, order}, {x}, {2, 2, 8, 12},
                   [&](const NdShape &coords)
                   {
                       const std::int64_t pixel = coords[2] % 2 * 2 + coords[3] % 2;
                       return NdShape{coords[0], is_by_pixel ? pixel * 2 + coords[1] : coords[1] * 4 + pixel,
                                      coords[2] / 2, coords[3] / 2};
                   });
        check_view(ops::SpaceToDepth{2, order}, {x}, {2, 32, 2, 3},
                   [&](const NdShape &coords)
                   {
                       const std::int64_t pixel = is_by_pixel ? coords[1] / 8 : coords[1] % 4;
                       return NdShape{coords[0], is_by_pixel ? coords[1] % 8 : coords[1] / 4,
                                      coords[2] * 2 + pixel / 2, coords[3] * 2 + pixel % 2};
                   });
    }
}

TEST_CASE("reshaping keeps the elements in their order", "[operators][layout]")
{
    Random        random;
    const NdArray x = generate_array(random, F32, {2, 1, 4, 6});
    check_reshaping(ops::ReshapeTo(), {x, make_s64_vector({0, 3, -1})}, {2, 3, 8});
    check_reshaping(ops::Flatten{-1}, {x}, {8, 6});
    check_reshaping(ops::Flatten{4}, {x}, {48, 1});
    check_reshaping(ops::Squeeze(), {x, {}}, {2, 4, 6});
    check_reshaping(ops::Unsqueeze(), {x, make_s64_vector({-1, 0})}, {1, 2, 1, 4, 6, 1});
}

TEST_CASE("a shape's extents are read on the host", "[operators][cpu]")
{
    Random        random;
    const NdArray x = generate_array(random, F32, {2, 1, 4, 6});
    check_operator(ops::ShapeOf{-3, 99}, {x}, {make_s64_vector({1, 4, 6})});
    check_operator(ops::ShapeOf{.multiplies = true}, {x}, {make_scalar(S64, 48)});
}

TEST_CASE("view operators reject invalid parameters", "[operators][layout]")
{
    Random        random;
    const NdArray x = generate_array(random, F32, {2, 1, 4, 6});
    check_operator_rejects(ops::ReshapeTo(), {x, make_s64_vector({5, -1})},
                           "48 elements do not fit the shape 5x-1");
    check_operator_rejects(ops::ReshapeTo(), {x, make_s64_vector({-1, -1})}, "stands for nothing");
    check_operator_rejects(ops::ReshapeTo(), {x, make_s64_vector({INT64_MAX, INT64_MAX, 48})}, "do not fit");
    check_operator_rejects(ops::Squeeze(), {x, make_s64_vector({0})}, "axis 0 has an extent of 2");
    check_operator_rejects(ops::Unsqueeze(), {x, make_s64_vector({0, 1, 2, 3, 4})}, "9 axes");
    check_operator_rejects(ops::Slice(), {x, make_s64_vector({0}), make_s64_vector({1, 1}), {}, {}},
                           "1 starts but 2 ends");
    check_operator_rejects(ops::Slice(),
                           {x, make_s64_vector({0}), make_s64_vector({1}), {}, make_s64_vector({0})},
                           "a step is 0");
    check_operator_rejects(ops::SplitOutput{3, 0, 2}, {x, make_s64_vector({1, 4})}, "add up to 5");
    check_operator_rejects(ops::Expand(), {x, make_s64_vector({5})}, "does not broadcast");
    check_operator_rejects(ops::Tile(), {x, make_s64_vector({1, 1, 1, -1})}, "holds -1");
    check_operator_rejects(ops::SpaceToDepth{4}, {x}, "does not divide");
}
} // namespace arm_compute::test
