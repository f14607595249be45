#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Attributes.h"
#include "tests/fixtures/functions/Typed.h"
#include "tests/reference/Indexing.h"
#include "tests/reference/Layout.h"

namespace arm_compute::test
{
namespace
{
using enum DataType;
using reference::Index;

/// The output has `shape`, and each of its elements is the input's at `source`.
TypedCase make_view_case(const std::string &name, const FunctionCall &call, const Shape &input,
                         const Shape &shape, const std::function<Index(const Index &)> &source,
                         DataLayout layout = DataLayout::NCHW)
{
    const auto pick = [=](const Arrays &in)
    { return reference::generate(shape, [&](const Index &coords) { return in[0][source(coords)]; }); };
    return {name, {input}, pick, call, layout, UNKNOWN, -1000, 1000};
}

/// Checks one type of each element size, bit for bit.
void check_data_movement(const TypedCase &params)
{
    for (const DataType type : {QASYMM8, S16, F32, S64})
    {
        TestCase test_case = make_typed_case(params, type);
        test_case.is_exact = true;
        check_storage_variants(test_case);
    }
}

TestArgument make_s32_operand(const Shape &shape, const std::vector<double> &values)
{
    TestArgument operand    = input(Array(shape), DataLayout::NCHW, S32);
    operand.values.values() = values;
    return operand;
}

/// The first tensor is the input, and the others are a list of outputs.
template <typename Backend, typename Function, typename Axis>
TestCase make_split_case(const std::string &name, const Shape &shape, Axis axis,
                         const std::vector<Shape>                       &parts,
                         const std::function<Index(int, const Index &)> &source)
{
    const auto make_arguments = [axis](const auto &tensors)
    { return std::tuple(tensors[0], std::vector(tensors.begin() + 1, tensors.end()), axis); };
    TestCase test_case{name,
                       {input(Random().generate_floats(shape))},
                       {},
                       make_call_with_adapter<Backend, Function>(make_arguments),
                       true};
    for (const Shape &part : parts)
    {
        const int  number  = static_cast<int>(test_case.operands.size()) - 1;
        const auto element = [&](const Index &coords)
        { return test_case.operands[0].values[source(number, coords)]; };
        const Array values                               = reference::generate(part, element);
        test_case.operands.emplace_back(output()).values = values;
    }
    return test_case;
}

TestCase make_generator_case(const std::string &name, const FunctionCall &call, const Array &expected,
                             DataType type)
{
    TestCase test_case = make_typed_case({name, {}, [=](const Arrays &) { return expected; }, call}, type);
    test_case.infers_outputs = false;
    return test_case;
}
} // namespace

BACKEND_TEST_CASE("Copy, Transpose, FlattenLayer and Tile move any type", "[catalogue][movement]")
{
    check_data_movement(make_view_case("Copy", CALL_OF(Copy, 2)(), {7, 3, 2}, {7, 3, 2}, std::identity()));
    check_data_movement({"Transpose",
                         {{7, 3, 2}},
                         [](const Arrays &in) { return reference::transpose(in[0]); },
                         CALL_OF(Transpose, 2)()});
    check_data_movement({"FlattenLayer",
                         {{4, 3, 2, 5}},
                         [](const Arrays &in) { return reference::reshape(in[0], {24, 5}); },
                         CALL_OF(FlattenLayer, 2)()});
    const auto tiled = [](const Multiples &multiples)
    {
        return make_view_case("Tile", CALL_OF(Tile, 2)(multiples), {4, 3}, {8, 3, 3},
                              [](const Index &coords) { return Index{coords[0] % 4, coords[1]}; });
    };
    check_data_movement(tiled({2, 1, 3}));
    check_rejected(make_typed_case(tiled({2, 0}), F32), "no elements");
    check_rejected(make_typed_case(tiled(Multiples(7, 1)), F32), "multiples");
}

BACKEND_TEST_CASE("slices take their bounds fastest first", "[catalogue][movement]")
{
    const auto box = [](const Coordinates &starts, const Coordinates &ends)
    {
        return make_view_case("Slice", CALL_OF(Slice, 2)(starts, ends), {7, 5, 3}, {4, 3, 3},
                              [](const Index &coords)
                              { return Index{coords[0] + 1, coords[1] + 2, coords[2]}; });
    };
    check_data_movement(box({1, 2}, {5, -2}));
    check_rejected(make_typed_case(box({-1, 2}, {5, 5}), F32), "negative");
    check_rejected(make_typed_case(box({5, 2}, {5, 5}), F32), "no elements");

    const auto strided = [](const Coordinates &starts, const Coordinates &ends, const BiStrides &strides,
                            int begin_mask, int end_mask, int shrink_mask)
    { return CALL_OF(StridedSlice, 2)(starts, ends, strides, begin_mask, end_mask, shrink_mask); };
    check_data_movement(make_view_case("StridedSlice", strided({1, -2}, {-1, 0}, {2, -1}, 0, 0, 0), {7, 5, 3},
                                       {3, 3, 3}, [](const Index &coords)
                                       { return Index{1 + 2 * coords[0], 3 - coords[1], coords[2]}; }));
    check_data_movement(make_view_case("StridedSlice", strided({2, -1, 1}, {3, 0, 2}, {-3, 1, 1}, 1, 5, 2),
                                       {7, 5, 3}, {3, 2}, [](const Index &coords)
                                       { return Index{6 - 3 * coords[0], 4, 1 + coords[1]}; }));
    check_rejected(
        make_typed_case(
            make_view_case("StridedSlice", strided({0}, {7}, {0}, 0, 0, 0), {7}, {7}, std::identity()), F32),
        "step");
}

BACKEND_TEST_CASE("Split and Unstack fill each output, and StackLayer joins them", "[catalogue][movement]")
{
    const auto split = [](const std::vector<Shape> &parts, int size)
    {
        return make_split_case<TestType, typename TestType::Split>(
            "Split", {5, 6, 2}, 1U, parts, [=](int part, const Index &coords)
            { return Index{coords[0], coords[1] + size * part, coords[2]}; });
    };
    check_storage_variants(split({{5, 2, 2}, {5, 2, 2}, {5, 2, 2}}, 2));
    TestCase uneven       = split({{5, 1, 2}, {5, 5, 2}}, 1);
    uneven.infers_outputs = false;
    check(uneven);
    check_rejected(split({{5, 1, 2}, {5, 1, 2}, {5, 1, 2}, {5, 1, 2}}, 1), "equal parts");
    check_rejected(split({{5, 3, 2}, {4, 3, 2}}, 3), "output 1");
    check_rejected(split({}, 1), "no outputs");

    const auto unstack = [](int axis)
    {
        return make_split_case<TestType, typename TestType::Unstack>(
            "Unstack", {5, 4, 2}, axis, {{5, 2}, {5, 2}, {5, 2}},
            [](int part, const Index &coords) { return Index{coords[0], part, coords[1]}; });
    };
    check_storage_variants(unstack(1));
    check_storage_variants(unstack(-2));
    check_rejected(unstack(-4), "axis");

    for (const int axis : {0, 1, -1})
    {
        const auto make_arguments = [axis](const auto &tensors)
        { return std::tuple(std::vector(tensors.begin(), tensors.end() - 1), axis, tensors.back()); };
        const auto stacked = [axis](const Arrays &in)
        {
            return reference::permute(reference::concatenate(in, 2), axis == 0   ? Shape{2, 0, 1}
                                                                     : axis == 1 ? Shape{0, 2, 1}
                                                                                 : Shape{0, 1, 2});
        };
        const TypedCase params{
            "StackLayer",
            {{5, 4, 1}, {5, 4, 1}, {5, 4, 1}},
            stacked,
            make_call_with_adapter<TestType, typename TestType::StackLayer>(make_arguments)};
        check_data_movement(params);
        check_rejected(with_operand_shape(make_typed_case(params, F32), 1, {5, 3}), "input 1");
    }
}

BACKEND_TEST_CASE("Split infers its outputs again, and a rejected call changes none", "[catalogue][movement]")
{
    const TestType device;
    const auto     whole   = device.make_tensor(TensorInfo(TensorShape(4U, 6U), 1, F32));
    const auto     first   = device.make_tensor({});
    const auto     second  = device.make_tensor({});
    const auto     invalid = device.make_tensor(TensorInfo(TensorShape(1U), 1, F32));
    const auto     typed   = [](const auto &tensor)
    { return static_cast<typename TestType::TensorInterface *>(tensor.get()); };

    typename TestType::Split split;
    CHECK_THROWS_WITH(split.run(), contains_text("not configured"));
    split.configure(typed(whole), {typed(first), typed(second)}, 1);
    whole->info()->set_tensor_shape(TensorShape(4U, 10U));
    CHECK_THROWS_WITH(split.configure(typed(whole), {typed(first), typed(invalid)}, 1),
                      contains_text("output 1"));
    CHECK(first->info()->dimension(1) == 3);
    split.configure(typed(whole), {typed(first), typed(second)}, 1);
    CHECK(first->info()->dimension(1) == 5);
    CHECK(second->info()->dimension(1) == 5);
}

BACKEND_TEST_CASE("Reverse reads its axes on every run, until they are captured", "[catalogue][movement]")
{
    const auto reversed = [](const std::vector<double> &axes, bool is_inverted,
                             const std::function<Index(const Index &)> &source)
    {
        TestCase test_case = make_typed_case(
            make_view_case("Reverse", CALL_OF(Reverse, 3)(is_inverted), {7, 5, 3}, {7, 5, 3}, source), S16);
        test_case.operands.push_back(make_s32_operand({2}, axes));
        return test_case;
    };
    const auto     outer = [](const Index &coords) { return Index{coords[0], 4 - coords[1], 2 - coords[2]}; };
    const TestCase first = reversed({0, -1}, false, [](const Index &coords)
                                    { return Index{6 - coords[0], coords[1], 2 - coords[2]}; });
    const TestCase second = reversed({2, 1}, false, outer);
    check_storage_variants(reversed({0, -2}, true, outer));

    FunctionRunner runner(first);
    runner.start();
    runner.run_and_check(first);
    runner.load(second);
    runner.run_and_check(second);
    runner.load(reversed({0, 9}, false, outer));
    CHECK_THROWS_WITH(runner.function().run(), contains_text("Reverse: axis holds 9"));

    runner.load(first);
    runner.function().prepare();
    runner.load(second);
    runner.run_and_check(first);

    // As an S32, this would be -1.
    TestCase unsigned_axes         = reversed({0, UINT32_MAX}, false, outer);
    unsigned_axes.operands[2].type = U32;
    FunctionRunner failing_runner(unsigned_axes, {});
    failing_runner.start();
    CHECK_THROWS_WITH(failing_runner.function().run(), contains_text("axis holds 4294967295"));
}

BACKEND_TEST_CASE("long rows are reversed, strided and transposed, at each element size",
                  "[catalogue][movement]")
{
    const Shape shape{75, 21};
    check_data_movement(make_view_case("Transpose", CALL_OF(Transpose, 2)(), shape, {21, 75},
                                       [](const Index &coords) { return Index{coords[1], coords[0]}; }));
    check_data_movement(make_view_case(
        "StridedSlice", CALL_OF(StridedSlice, 2)(Coordinates(0), Coordinates(75), BiStrides(2)), shape,
        {38, 21}, [](const Index &coords) { return Index{2 * coords[0], coords[1]}; }));
    check_data_movement(make_view_case(
        "StridedSlice", CALL_OF(StridedSlice, 2)(Coordinates(74), Coordinates(0), BiStrides(-1)), shape,
        {74, 21}, [](const Index &coords) { return Index{74 - coords[0], coords[1]}; }));
}

BACKEND_TEST_CASE("Gather puts the indices' dimensions in place of the axis", "[catalogue][movement]")
{
    for (const auto &[axis, shape] : {std::pair(0, Shape{6}), {1, {3, 2}}, {-1, {1}}})
    {
        const Array indices  = Random().generate_integers(shape, 0, 3);
        const auto  gathered = [&, along = axis < 0 ? 0 : 2 - axis](const Arrays &in)
        {
            return from_nd_array(
                reference::gather(to_nd_array(in[0], 3),
                                  to_nd_array(indices, static_cast<int>(indices.shape().size())), along));
        };
        for (const DataType type : {QASYMM8, S16, F32, S64})
        {
            TestCase test_case =
                make_typed_case({"Gather", {{7, 5, 4}}, gathered, CALL_OF(Gather, 3)(axis)}, type);
            test_case.operands.insert(test_case.operands.begin() + 1,
                                      input(indices, DataLayout::NCHW, type == F32 ? S32 : U32));
            check_storage_variants(test_case);

            test_case.operands[1].values.values().back() = 7;
            FunctionRunner runner(test_case);
            runner.start();
            CHECK_THROWS_WITH(runner.function().run(), contains_text("index 7 is out of range"));

            test_case.operands[1].type                   = S32;
            test_case.operands[1].values.values().back() = -1;
            FunctionRunner negative_runner(test_case);
            negative_runner.start();
            CHECK_THROWS_WITH(negative_runner.function().run(), contains_text("index -1 is out of range"));

            test_case.operands[1].type = F32;
            check_rejected(test_case, "indices is F32");
        }
    }
}

BACKEND_TEST_CASE("PadLayer pads with a constant or with either mirror image", "[catalogue][movement]")
{
    for (const auto &[mode, named] : {std::pair(PaddingMode::CONSTANT, ops::Pad::Mode::Constant),
                                      {PaddingMode::REFLECT, ops::Pad::Mode::Reflect},
                                      {PaddingMode::SYMMETRIC, ops::Pad::Mode::Symmetric}})
    {
        const auto padded = [as = named](const Arrays &in)
        { return from_nd_array(reference::pad(to_nd_array(in[0], 3), {1, 0, 2, 0, 8, 1}, as, 7)); };
        check_in_types({join_text("PadLayer", mode),
                        {{5, 3}},
                        padded,
                        CALL_OF(PadLayer, 2)(PaddingList{{2, 1}, {0, 8}, {1, 0}}, PixelValue(7), mode)},
                       {S8, F16, U16, F32, S64});
    }
}

BACKEND_TEST_CASE("Fill and Range write any of their types", "[catalogue][movement]")
{
    const auto range = [](float start, float end, float step, int count, DataType type)
    {
        return make_generator_case("Range", CALL_OF(Range, 1)(start, end, step),
                                   reference::generate({count}, [=](const Index &coords)
                                                       { return double{start} + coords[0] * double{step}; }),
                                   type);
    };
    for (const DataType type : {U8, S8, U16, S16, U32, S32, F16, F32})
    {
        check_storage_variants(
            make_generator_case("Fill", CALL_OF(Fill, 1)(PixelValue(77)), Array({7, 3, 2}, 77), type));
        check_storage_variants(range(100, 2, -3, 33, type));
    }
    check_storage_variants(
        make_generator_case("Fill", CALL_OF(Fill, 1)(PixelValue(-5)), Array({7}, -5), S64));
    check(range(-1, 1, 0.25F, 8, QASYMM8));
    check(range(0x1p24F, 0x1p24F + 8, 1, 8, S32));

    const auto unshaped = TestType().make_tensor(TensorInfo(TensorShape(), 1, S16));
    typename TestType::Range().configure(static_cast<typename TestType::TensorInterface *>(unshaped.get()), 0,
                                         5, 2);
    CHECK(unshaped->info()->tensor_shape() == TensorShape(3U));
    CHECK(unshaped->info()->data_type() == S16);
    check_rejected(range(0, 5, -1, 5, F32), "do not lead");
    check_rejected(range(0, 5, 1, 4, F32), "output");
}

BACKEND_TEST_CASE("channel shuffle and the space, depth and batch transforms are correct in both layouts",
                  "[catalogue][movement]")
{
    for (const DataLayout layout : both_layouts)
    {
        const auto shuffled = [&](unsigned int groups)
        {
            return make_view_case(
                "ChannelShuffleLayer", CALL_OF(ChannelShuffleLayer, 2)(groups), {5, 3, 6, 2}, {5, 3, 6, 2},
                [](const Index &coords)
                { return Index{coords[0], coords[1], coords[2] % 2 * 3 + coords[2] / 2, coords[3]}; },
                layout);
        };
        check_data_movement(shuffled(2));
        check_rejected(make_typed_case(shuffled(4), F32), "groups");
        check_data_movement(make_view_case(
            "SpaceToDepthLayer", CALL_OF(SpaceToDepthLayer, 2)(2), {6, 4, 3, 2}, {3, 2, 12, 2},
            [](const Index &coords)
            {
                return Index{2 * coords[0] + coords[2] / 3 % 2, 2 * coords[1] + coords[2] / 6, coords[2] % 3,
                             coords[3]};
            },
            layout));

        const auto to_batch = [&](int block_width, int left)
        {
            const auto make_arguments = [=](const auto &tensors)
            { return std::tuple(tensors[0], block_width, 2, Size2D(left, 0), Size2D(0, 1), tensors[1]); };
            const auto blocks = [=](const Arrays &in)
            {
                const Array padded = from_nd_array(reference::pad(
                    to_nd_array(in[0], 4), {0, 0, 0, left, 0, 0, 1, 0}, ops::Pad::Mode::Constant, 0));
                return reference::generate(
                    {2, 2, 3, 12},
                    [&](const Index &coords)
                    {
                        return padded[{3 * coords[0] + coords[3] / 2 % 3, 2 * coords[1] + coords[3] / 6,
                                       coords[2], coords[3] % 2}];
                    });
            };
            return TypedCase{
                "SpaceToBatchLayer",
                {{6 - left, 3, 3, 2}},
                blocks,
                make_call_with_adapter<TestType, typename TestType::SpaceToBatchLayer>(make_arguments),
                layout};
        };
        check_data_movement(to_batch(3, 2));
        check_rejected(make_typed_case(to_batch(4, 0), F32), "does not divide");
        check_rejected(make_typed_case(to_batch(0, 0), F32), "positive");

        // The same calls with their numbers in tensors.
        const auto with_parameter_tensors =
            [](const TypedCase &params, const FunctionCall &call, const std::vector<TestArgument> &numbers)
        {
            TestCase test_case       = make_typed_case(params, QASYMM8);
            test_case.call           = call;
            test_case.infers_outputs = false;
            test_case.operands.insert(test_case.operands.begin() + 1, numbers.begin(), numbers.end());
            return test_case;
        };
        const auto batched = [&](double block_width, double left)
        {
            return with_parameter_tensors(
                to_batch(3, 2), CALL_OF(SpaceToBatchLayer, 4)(),
                {make_s32_operand({2}, {block_width, 2}), make_s32_operand({2, 2}, {left, 0, 0, 1})});
        };
        const TestCase valid_batches = batched(3, 2);
        check_storage_variants(valid_batches);
        check_rejected(with_operand_shape(valid_batches, 1, {3}), "3 values in block_shape");
        check_rejected(with_operand_shape(valid_batches, 3, {2, 2, 5, 12}), "no block can give");
        FunctionRunner runner(valid_batches);
        runner.start();
        for (const auto &[invalid, reason] :
             {std::pair(batched(2, 2), "output"), {batched(0, 2), "positive"}, {batched(3, -1), "negative"}})
        {
            runner.load(invalid);
            CHECK_THROWS_WITH(runner.function().run(), contains_text(reason));
            runner.load(valid_batches);
            runner.run_and_check(valid_batches);
        }

        const auto to_space = [&](int left, int bottom)
        {
            const auto make_arguments = [=](const auto &tensors)
            { return std::tuple(tensors[0], 3, 2, tensors[1], CropInfo(left, 0, 0, bottom)); };
            const auto source = [=](const Index &coords)
            {
                return Index{(coords[0] + left) / 3, coords[1] / 2, coords[2],
                             (coords[1] % 2 * 3 + (coords[0] + left) % 3) * 2 + coords[3]};
            };
            return make_view_case(
                "BatchToSpaceLayer",
                make_call_with_adapter<TestType, typename TestType::BatchToSpaceLayer>(make_arguments),
                {2, 2, 3, 12}, {6 - left, std::max(4 - bottom, 1), 3, 2}, source, layout);
        };
        check_data_movement(to_space(0, 0));
        check_data_movement(to_space(2, 1));
        check_storage_variants(with_parameter_tensors(to_space(0, 0), CALL_OF(BatchToSpaceLayer, 3)(),
                                                      {make_s32_operand({2}, {3, 2})}));
        check_rejected(make_typed_case(to_space(0, 4), F32), "no elements");
    }
}

BACKEND_TEST_CASE("ConvertFullyConnectedWeights reorders rows as the image's elements are",
                  "[catalogue][movement]")
{
    const auto converted = [](const TensorShape &image, DataLayout trained,
                              const std::function<Array(const Arrays &)> &reference)
    {
        return TypedCase{"ConvertFullyConnectedWeights",
                         {{5, 24}},
                         reference,
                         CALL_OF(ConvertFullyConnectedWeights, 2)(image, trained)};
    };
    const auto reordered = [](const Shape &trained, const Shape &order)
    {
        return [=](const Arrays &in)
        {
            return reference::reshape(reference::permute(reference::reshape(in[0], trained), order), {5, 24});
        };
    };
    check_data_movement(
        converted(TensorShape(2U, 4U, 3U), DataLayout::NCHW, reordered({5, 4, 3, 2}, {0, 3, 1, 2})));
    check_data_movement(
        converted(TensorShape(4U, 3U, 2U), DataLayout::NHWC, reordered({5, 2, 4, 3}, {0, 2, 3, 1})));
    check_rejected(
        make_typed_case(converted(TensorShape(4U, 3U), DataLayout::NHWC, reordered({5, 24}, {0, 1})), F32),
        "24 rows");
}
} // namespace arm_compute::test
