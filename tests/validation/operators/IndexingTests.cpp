#include "src/core/operators/Indexing.h"
#include "tests/fixtures/operators/OperatorChecks.h"
#include "tests/reference/Indexing.h"
#include "tests/reference/NdElementwise.h"
#include "tests/support/Catch.h"

namespace arm_compute::test
{
namespace
{
using enum DataType;
using Mode = ops::Pad::Mode;

NdShape generate_nd_shape(Random &random, int rank, int largest_extent = 5)
{
    const reference::Shape shape = random.generate_shape(rank, largest_extent);
    return {shape.begin(), shape.end()};
}

NdArray generate_data(Random &random, const NdShape &shape)
{
    return generate_array(random, random.choose(std::array{F32, S32, S64, S8, U8}), shape, -100, 100);
}

/// The last axis runs through `extents`, unless there is only one.
NdArray generate_indices(Random &random, const NdShape &shape, const NdShape &extents)
{
    const auto element = [&](const NdShape &coords)
    {
        const int extent = static_cast<int>(extents[extents.size() > 1 ? coords.back() : 0]);
        return random.uniform_int(-extent, extent - 1);
    };
    return reference::generate_nd(random.uniform_bool() ? S32 : S64, shape, element);
}

/// Rows of coordinates for some of the data's axes after the batch's.
NdArray generate_nd_indices(Random &random, const NdArray &data, int batch_axes)
{
    const int  coordinates = random.uniform_int(0, data.rank() - batch_axes);
    NdShape    shape       = generate_nd_shape(random, random.uniform_int(0, 2));
    const auto first       = data.shape.begin() + batch_axes;
    shape.insert(shape.begin(), data.shape.begin(), first);
    shape.push_back(coordinates);
    return generate_indices(random, shape, {first, first + coordinates});
}

void check_pad(const NdArray &input, const NdShape &pads, Mode mode)
{
    CAPTURE(pads, mode);
    check_operator(ops::Pad{mode}, {input, make_s64_vector(pads), make_scalar(input.type, 7), {}},
                   {reference::pad(input, pads, mode, 7)}, no_tolerance);
}
} // namespace

TEST_CASE("gathers take any axes, types and ranks", "[operators][indexing]")
{
    Random random;
    for (int iteration = 0; iteration < 40; ++iteration)
    {
        const NdArray data = generate_data(random, generate_nd_shape(random, random.uniform_int(1, 4)));
        const int     axis = random.uniform_int(0, data.rank() - 1);
        const int     axis_attribute = random.uniform_bool() ? axis : axis - data.rank();
        CAPTURE(iteration, axis);

        const NdArray indices =
            generate_indices(random, generate_nd_shape(random, random.uniform_int(0, 2)), {data.shape[axis]});
        check_operator(ops::Gather{axis_attribute}, {data, indices}, {reference::gather(data, indices, axis)},
                       no_tolerance);

        NdShape shape                 = data.shape;
        shape.front()                 = random.uniform_int(1, static_cast<int>(shape.front()));
        shape[axis]                   = random.uniform_int(1, 7);
        const NdArray element_indices = generate_indices(random, shape, {data.shape[axis]});
        check_operator(ops::GatherElements{axis_attribute}, {data, element_indices},
                       {reference::gather_elements(data, element_indices, axis)}, no_tolerance);

        const NdArray rows = generate_nd_indices(random, data, axis);
        check_operator(ops::GatherND{axis}, {data, rows}, {reference::gather_nd(data, rows, axis)},
                       no_tolerance);
    }
}

TEST_CASE("a gather looks up long rows, and indices that are all the same", "[operators][indexing]")
{
    Random        random;
    const NdArray table = generate_array(random, F32, {9, 300});
    for (const NdArray &indices :
         {generate_indices(random, {2, 105}, {9}), make_s64_vector({4, 4, 4}), make_s64_vector({})})
    {
        for (const int axis : {0, 1})
        {
            check_operator(ops::Gather{axis}, {table, indices}, {reference::gather(table, indices, axis)},
                           no_tolerance);
        }
    }
}

TEST_CASE("a scatter applies its updates in order", "[operators][indexing]")
{
    using Combination = ops::ScatterND::Combination;
    using Operation   = ops::Arithmetic::Operation;
    struct Case
    {
        Combination combination;
        Operation   numeric_operation;
        Operation   bool_operation;
    };
    Random random;
    for (int iteration = 0; iteration < 20; ++iteration)
    {
        CAPTURE(iteration);
        const NdShape shape = generate_nd_shape(random, random.uniform_int(1, 3));
        const NdArray data  = iteration % 5 == 0 ? reference::cast(generate_array(random, BOOL, shape), BOOL)
                                                 : generate_data(random, shape);
        const NdArray rows  = generate_nd_indices(random, data, 0);
        const NdArray updates = reference::cast(
            generate_array(random, data.type, reference::gather_nd(data, rows, 0).shape, -3, 3), data.type);
        check_operator(
            ops::ScatterND{}, {data, rows, updates},
            {reference::scatter_nd(data, rows, updates, [](Scalar, Scalar update) { return update; })},
            no_tolerance);
        for (const Case &test : {Case{Combination::Add, Operation::Add, Operation::Or},
                                 {Combination::Multiply, Operation::Multiply, Operation::And},
                                 {Combination::Minimum, Operation::Minimum, Operation::And},
                                 {Combination::Maximum, Operation::Maximum, Operation::Or}})
        {
            const auto combine = [&](Scalar old, Scalar update)
            {
                return reference::apply_binary(
                    data.type == BOOL ? test.bool_operation : test.numeric_operation, data.type, old, update);
            };
            check_operator(ops::ScatterND{test.combination}, {data, rows, updates},
                           {reference::scatter_nd(data, rows, updates, combine)});
        }
    }
    check_operator(ops::ScatterND{}, {make_s64_vector({1, 2}), {S64, {0, 1}}, make_s64_vector({})},
                   {make_s64_vector({1, 2})});
}

TEST_CASE("an index out of range throws before anything is written", "[operators][indexing]")
{
    const NdArray data = make_s64_vector({1, 2, 3});
    for (const Index index : NdShape{3, -4, INT64_MAX, INT64_MIN})
    {
        const std::string expected_text = "index " + std::to_string(index);
        const NdArray     rows{S64, {2, 1}, {0, static_cast<Scalar>(index)}};
        check_operator_throws(ops::Gather{}, {data, rows}, expected_text);
        check_operator_throws(ops::GatherElements{}, {data, make_s64_vector({0, index})}, expected_text);
        check_operator_throws(ops::GatherND{}, {data, rows}, expected_text);
        check_operator_throws(ops::ScatterND{}, {data, rows, make_s64_vector({8, 9})}, expected_text);
    }
    check_operator_throws(ops::GatherElements{}, {make_s64_vector({}), make_s64_vector({0})}, "0 elements");
}

TEST_CASE("padding crops, and then extends by any amount", "[operators][pad]")
{
    Random random;
    for (const Mode mode : {Mode::Constant, Mode::Edge, Mode::Reflect, Mode::Wrap})
    {
        for (int iteration = 0; iteration < 15; ++iteration)
        {
            const int     rank  = random.uniform_int(0, 3);
            const NdArray input = generate_data(random, generate_nd_shape(random, rank));
            NdShape       pads(2 * rank);
            for (int pad_index = 0; pad_index < 2 * rank; ++pad_index)
            {
                pads[pad_index] =
                    random.uniform_int(-static_cast<int>(input.shape[pad_index % rank] - 1) / 2, 4);
            }
            check_pad(input, pads, mode);
        }
        check_pad(make_s64_vector({1, 2, 3}), {50, 41}, mode);
        check_pad(generate_array(random, F32, {1, 19, 9, 21}), {0, 0, 1, 2, 0, 0, 3, 1}, mode);
    }
    check_pad({F32, {2, 0}}, {0, 1, 1, 2}, Mode::Constant);
    check_pad(make_s64_vector({1, 2, 3}), {-5, 4}, Mode::Constant);
}

TEST_CASE("padding takes a list of axes, and pads with 0 by default", "[operators][pad]")
{
    Random        random;
    const NdArray input = generate_array(random, F32, {2, 3, 4});
    for (const NdArray &value : {NdArray(), NdArray{F32, {0}}})
    {
        check_operator(ops::Pad{}, {input, make_s64_vector({1, 2, 3, 4}), value, make_s64_vector({-1, 0})},
                       {reference::pad(input, {2, 0, 1, 4, 0, 3}, Mode::Constant, 0)}, no_tolerance);
    }
}

TEST_CASE("Trilu starts at any diagonal", "[operators][triangle]")
{
    Random random;
    for (const bool is_upper : {false, true})
    {
        for (const Index diagonal : NdShape{INT64_MIN, -5, -1, 0, 2, 6, INT64_MAX})
        {
            const NdArray input =
                generate_data(random, generate_nd_shape(random, random.uniform_int(2, 4), 7));
            check_operator(ops::Trilu{is_upper},
                           {input, diagonal == 0 ? NdArray() : make_scalar(S64, diagonal)},
                           {reference::trilu(input, diagonal, is_upper)}, no_tolerance);
        }
    }
}

TEST_CASE("Range stops before its limit", "[operators][sequence]")
{
    const auto check = [](DataType type, Scalar start, Scalar limit, Scalar step, Index count)
    {
        check_operator(ops::Arange{},
                       {make_scalar(type, start), make_scalar(type, limit), make_scalar(type, step)},
                       {reference::generate_nd(type, {count}, [&](const NdShape &coords)
                                               { return start + step * coords[0]; })},
                       no_tolerance);
    };
    for (const DataType type : {F32, S32, S64})
    {
        check(type, 1, 7, 2, 3);
        check(type, 1, 8, 2, 4);
        check(type, 10, 6, -3, 2);
        check(type, 3, 3, 1, 0);
        check(type, 3, 9, -1, 0);
    }
    check(F32, 0, 99.95F, 0.1F, 1000);
    check(S64, INT64_MIN, INT64_MAX, INT64_MAX, 3);
    check(S64, INT64_MAX, INT64_MIN, INT64_MIN, 2);
}

TEST_CASE("indexing and filling reject incompatible operands", "[operators][indexing]")
{
    const NdArray row = make_s64_vector({0, 1, 0});
    const NdArray column{S64, {3, 1}, row.values};
    const NdArray deep{S64, NdShape(5, 1), {0}};
    const NdArray zero         = make_scalar(S64, 0);
    const NdArray float_scalar = make_scalar(F32, 1);
    check_operator_rejects(ops::Gather{1}, {row, row}, "no axis 1");
    check_operator_rejects(ops::Gather{}, {row, float_scalar}, "indices is F32");
    check_operator_rejects(ops::Gather{}, {deep, deep}, "9 axes");
    check_operator_rejects(ops::Gather{}, {make_s64_vector({}), zero}, "no elements");
    check_operator_rejects(ops::GatherElements{}, {row, column}, "rank of indices");
    check_operator_rejects(ops::GatherElements{}, {column, {S64, {1, 3}, row.values}}, "along axis 1");
    check_operator_rejects(ops::GatherND{}, {column, row}, "3 coordinates");
    check_operator_rejects(ops::GatherND{}, {row, zero}, "rank of indices");
    check_operator_rejects(ops::GatherND{1}, {deep, column}, "share 1 batch");
    check_operator_rejects(ops::GatherND{-1}, {column, column}, "share -1 batch");
    check_operator_rejects(ops::ScatterND{}, {row, column, column}, "3x1 but must be 3");
    check_operator_rejects(ops::ScatterND{}, {row, make_s64_vector({0}), float_scalar}, "updates is F32");
    check_operator_rejects(ops::Pad{}, {row, row, {}, {}}, "two for each axis");
    check_operator_rejects(ops::Pad{}, {row, make_s64_vector({INT64_MAX, 1}), {}, {}}, "beyond the limit");
    check_operator_rejects(ops::Pad{}, {row, make_s64_vector({-2, -2}), {}, {}}, "fewer than none");
    check_operator_rejects(ops::Pad{}, {row, make_s64_vector({1, 1}), float_scalar, {}}, "value is F32");
    check_operator_rejects(ops::Pad{}, {row, make_s64_vector({1, 1}), row, {}}, "3 values");
    check_operator_rejects(ops::Pad{}, {row, make_s64_vector({1, 1}), {}, make_s64_vector({1})}, "no axis 1");
    check_operator_rejects(ops::Pad{Mode::Edge}, {row, make_s64_vector({-3, 1}), {}, {}}, "none to repeat");
    check_operator_rejects(ops::Trilu{}, {row, {}}, "rank");
    check_operator_rejects(ops::Trilu{}, {column, row}, "3 values");
    check_operator_rejects(ops::Arange{}, {zero, zero, zero}, "steps of 0");
    check_operator_rejects(ops::Arange{}, {zero, make_scalar(S64, INT64_MAX), make_scalar(S64, 1)},
                           "steps of 1");
    check_operator_rejects(ops::Arange{}, {float_scalar, make_scalar(F32, NAN), float_scalar}, "to nan");
    check_operator_rejects(ops::Arange{}, {zero, float_scalar, zero}, "limit is F32");
    check_operator_rejects(ops::Arange{}, {zero, zero, row}, "3 values");
}
} // namespace arm_compute::test
