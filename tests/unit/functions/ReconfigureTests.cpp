// Functions whose behaviour depends on ranks, counts or what an earlier configure() inferred.
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"

#include <cmath>

namespace arm_compute::test::runtime_fixture
{
namespace
{
Tensor make_allocated_tensor(const TensorShape &shape, DataType type,
                             const QuantizationInfo &quantization = {})
{
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(shape, 1, type, quantization));
    tensor.allocator()->allocate();
    return tensor;
}

void write_integers(Tensor &tensor, std::initializer_list<std::int32_t> values)
{
    std::ranges::copy(values, reinterpret_cast<std::int32_t *>(tensor.buffer()));
}
} // namespace

TEST_CASE("a rejected parameter is not captured, and a good one is kept as weights are", "[functions]")
{
    const bool   is_constant = GENERATE(false, true);
    const Tensor input       = make_filled_tensor(TensorShape(5));
    Tensor       output      = make_filled_tensor(TensorShape(5));
    Tensor       axis        = make_allocated_tensor(TensorShape(1), DataType::S32);
    if (is_constant)
    {
        axis.info()->set_are_values_constant(true);
    }
    NEReverse reverse;
    reverse.configure(&input, &output, &axis);
    write_integers(axis, {9});
    CHECK_THROWS_WITH(reverse.prepare(), contains_text("axis holds 9"));
    CHECK(axis.is_used());

    write_integers(axis, {0});
    reverse.prepare();
    write_integers(axis, {9});
    if (is_constant)
    {
        axis.allocator()->free();
        reverse.configure(&input, &output, &axis);
    }
    reverse.run();
    auto reversed = read_values(input);
    std::ranges::reverse(reversed);
    CHECK(read_values(output) == reversed);
}

TEST_CASE("prepare() does not check new shapes against a variable parameter's old values", "[functions]")
{
    const Tensor input  = make_filled_tensor(TensorShape(2, 2, 1, 4));
    Tensor       output = make_filled_tensor(TensorShape(4, 4));
    Tensor       block  = make_allocated_tensor(TensorShape(2), DataType::S32);
    block.info()->set_are_values_constant(false);
    NEBatchToSpaceLayer layer;
    layer.configure(&input, &block, &output);
    write_integers(block, {2, 2});
    layer.run();

    write_integers(block, {4, 1});
    output.info()->set_tensor_shape(TensorShape(8, 2));
    layer.prepare();
    layer.run();
    CHECK(read_values(output)[1] == read_values(input)[4]);
}

TEST_CASE("an output keeps a type that the program gave it, and no other", "[functions]")
{
    const Tensor         u8_input  = make_allocated_tensor(TensorShape(3), DataType::U8);
    const Tensor         s16_input = make_allocated_tensor(TensorShape(5), DataType::S16);
    Tensor               untyped;
    Tensor               typed;
    NEArithmeticAddition add;
    typed.info()->set_data_type(DataType::S16);
    for (const Tensor *input : {&u8_input, &s16_input, &u8_input})
    {
        add.configure(input, input, &untyped, ConvertPolicy::SATURATE);
        add.configure(input, input, &typed, ConvertPolicy::SATURATE);
        CHECK(untyped.info()->data_type() == input->info()->data_type());
        CHECK(typed.info()->data_type() == DataType::S16);
    }
}

TEST_CASE("a range has as many steps as floats count", "[functions]")
{
    Tensor  output = make_unallocated_tensor(TensorShape(100));
    NERange range;
    range.configure(&output, 0, 1, 0.01F);
    output.allocator()->allocate();
    range.run();
    CHECK(std::abs(read_values(output).back() - 0.99F) < 1e-6F);
}

TEST_CASE("Select rejects a rank that would move its vector of conditions to another dimension",
          "[functions]")
{
    Tensor   condition = make_allocated_tensor(TensorShape(5), DataType::U8);
    Tensor   values    = make_filled_tensor(TensorShape(5, 5));
    Tensor   output    = make_filled_tensor(TensorShape(5, 5));
    NESelect select;
    values.info()->set_tensor_shape(TensorShape(5));
    output.info()->set_tensor_shape(TensorShape(5));
    select.configure(&condition, &values, &values, &output);
    select.run();
    values.info()->set_tensor_shape(TensorShape(5, 5));
    output.info()->set_tensor_shape(TensorShape(5, 5));
    CHECK_THROWS_WITH(select.run(), contains_text("dimension"));
}

TEST_CASE("an inferred output forgets the type and the quantization of the previous configure()",
          "[functions]")
{
    Tensor           padded;
    NEPadLayer       pad;
    const std::array inputs{make_allocated_tensor(TensorShape(3), DataType::QASYMM8, {0.5F, 10}),
                            make_allocated_tensor(TensorShape(3), DataType::QASYMM8, {0.25F, 3}),
                            make_allocated_tensor(TensorShape(3), DataType::F32)};
    for (const Tensor &input : inputs)
    {
        pad.configure(&input, &padded, {{1, 1}});
        CHECK(padded.info()->data_type() == input.info()->data_type());
        CHECK(padded.info()->quantization_info() == input.info()->quantization_info());
    }

    const Tensor         input = make_filled_tensor(TensorShape(4, 3));
    Tensor               reduced;
    NEReductionOperation reduction;
    reduction.configure(&input, &reduced, 0, ReductionOperation::SUM);
    reduction.configure(&input, &reduced, 0, ReductionOperation::ARG_IDX_MAX);
    CHECK(reduced.info()->data_type() == DataType::S32);
}

TEST_CASE("Split and Unstack leave no output out", "[functions]")
{
    Tensor                input = make_filled_tensor(TensorShape(6, 3));
    std::array<Tensor, 3> parts;
    NESplit               split;
    split.configure(&input, {&parts[0], &parts[1]}, 0);
    split.configure(&input, {&parts[0], &parts[1], &parts[2]}, 0);
    CHECK(parts[2].info()->tensor_shape() == TensorShape(2, 3));

    std::array rows{make_filled_tensor(TensorShape(6)), make_filled_tensor(TensorShape(6)),
                    make_filled_tensor(TensorShape(6))};
    NEUnstack  unstack;
    input.info()->set_tensor_shape(TensorShape(6, 2));
    unstack.configure(&input, {&rows[0], &rows[1], &rows[2]}, 1);
    input.info()->set_tensor_shape(TensorShape(6, 3));
    CHECK_THROWS_WITH(unstack.run(), contains_text("grown to 3"));
}

TEST_CASE("Gather follows a batch that grows from one, and rejects the largest U32", "[functions]")
{
    Tensor   input   = make_filled_tensor(TensorShape(7, 5, 2));
    Tensor   output  = make_filled_tensor(TensorShape(1, 5, 2), 1);
    Tensor   indices = make_allocated_tensor(TensorShape(1), DataType::U32);
    NEGather gather;
    input.info()->set_tensor_shape(TensorShape(7, 5));
    output.info()->set_tensor_shape(TensorShape(1, 5));
    gather.configure(&input, &indices, &output);
    input.info()->set_tensor_shape(TensorShape(7, 5, 2));
    output.info()->set_tensor_shape(TensorShape(1, 5, 2));
    gather.run();
    CHECK(read_values(output).back() == read_values(input).at(7 * 9));

    std::fill_n(indices.buffer(), sizeof(std::uint32_t), 0xFF);
    CHECK_THROWS_WITH(gather.run(), contains_text("4294967295"));
}
} // namespace arm_compute::test::runtime_fixture
