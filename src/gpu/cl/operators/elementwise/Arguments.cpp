#include "src/gpu/cl/operators/elementwise/Arguments.h"

#include "src/core/CopyPlan.h"
#include "src/gpu/cl/Arguments.h"

#include <utility>

namespace arm_compute::gpu
{
namespace
{
/// The kernels' code for `operation`, given the code of the first operation of its enum.
template <typename Operation>
constexpr int get_operation_code(int first_code, Operation operation)
{
    return first_code + std::to_underlying(operation);
}

static_assert(get_operation_code(operation_add, ops::Arithmetic::Operation::BitwiseXor) ==
              operation_bitwise_xor);
static_assert(get_operation_code(operation_equal, ops::Comparison::Operation::LessOrEqual) ==
              operation_less_or_equal);
static_assert(get_operation_code(operation_negate, ops::Unary::Operation::BitwiseNot) ==
              operation_bitwise_not);

ElementwiseOp make_op(int operation, const ActivationLayerInfo &activation = {}, float scale = 1)
{
    return {operation, scale, make_activation(activation), {type_f32, type_f32, type_f32}, type_f32, 0, {}};
}
} // namespace

ElementwiseLoop make_elementwise_loop(const TensorDesc &output, TensorDescs inputs, Index run_length)
{
    std::array<TensorDesc, max_loop_operands> storage{output};
    std::ranges::transform(inputs, storage.begin() + 1,
                           [&](const TensorDesc &input) { return broadcast(input, output.shape); });
    const std::span operands(storage.data(), inputs.size() + 1);
    arrange_as_matrices(operands);

    Dims        extents    = operands[0].shape;
    const Index row_length = extents[-1];
    extents[-1]            = divide_up(row_length, run_length);

    ElementwiseLoop loop{};
    loop.run_count  = to_int(extents.product());
    loop.run_length = to_int(run_length);
    loop.row_length = to_int(row_length);
    loop.rank       = extents[0] == 1 ? 1 : extents.size();
    for (int axis = 0; axis < loop.rank; ++axis)
    {
        loop.extents[axis] = make_fast_divisor(extents[-1 - axis]);
        for (std::size_t operand = 0; operand < operands.size(); ++operand)
        {
            loop.strides[axis][operand] = get_stride(operands[operand], -1 - axis);
        }
    }
    return loop;
}

TensorDesc make_coordinate_operand(Index axis, const Dims &shape)
{
    TensorDesc positions{DataType::S32, shape, Dims::filled(shape.size(), 0)};
    positions.strides[axis] = 1;
    return positions;
}

ElementwiseOp make_elementwise_op(const ops::Activation &attributes)
{
    return make_op(operation_convert, attributes.activation);
}

ElementwiseOp make_elementwise_op(const ops::Arithmetic &attributes)
{
    return make_op(get_operation_code(operation_add, attributes.operation), attributes.activation,
                   attributes.scale);
}

ElementwiseOp make_elementwise_op(const ops::Cast &attributes)
{
    ElementwiseOp op =
        make_op(attributes.preserves_finiteness ? operation_convert_finite : operation_convert);
    op.saturates = attributes.saturates ? 1 : 0;
    return op;
}

ElementwiseOp make_elementwise_op(const ops::Comparison &attributes)
{
    return make_op(get_operation_code(operation_equal, attributes.operation));
}

ElementwiseOp make_elementwise_op(const ops::IntegerBinary &attributes)
{
    const auto [is_by_255, shift, bias, parity] = *attributes.division();
    ElementwiseOp op = make_op(get_operation_code(operation_add, attributes.operation));
    op.saturates     = attributes.saturates ? 1 : 0;
    op.division      = {is_by_255 ? 1 : 0, shift, bias, parity};
    return op;
}

ElementwiseOp make_elementwise_op(const ops::Select & /*attributes*/)
{
    return make_op(operation_select);
}

ElementwiseOp make_elementwise_op(const ops::Unary &attributes)
{
    return make_op(get_operation_code(operation_negate, attributes.operation));
}
} // namespace arm_compute::gpu
