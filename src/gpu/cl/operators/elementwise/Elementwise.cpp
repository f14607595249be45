#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/elementwise/Arguments.h"

namespace arm_compute::gpu
{
namespace
{
/// Whether the kernel cast_float() can evaluate `op`.
bool is_float_cast(const ElementwiseOp &op)
{
    const auto is_float_type = [](int type) { return type == type_f32 || type == type_f16; };
    const auto is_supported  = [&](int type)
    { return is_float_type(type) || type == type_s32 || type == type_s8 || type == type_u8; };
    const int src_type = op.input_types[0];
    const int dst_type = op.output_type;
    return (op.operation == operation_convert || op.operation == operation_convert_finite) &&
           is_supported(src_type) && is_supported(dst_type) &&
           (is_float_type(src_type) || is_float_type(dst_type));
}

/// Applies an ElementwiseOp to its first `input_count` inputs.
class Elementwise final : public GpuOperator
{
public:
    Elementwise(const Context &context, const auto &attributes, std::size_t input_count,
                DataType float_type = DataType::F32)
        : GpuOperator(context),
          _float_kernel(context, "elementwise.cl", "elementwise_float", get_storage_option(float_type)),
          _cast_kernel(context, "elementwise.cl", "cast_float", get_storage_option(float_type)),
          _typed_kernel(context, "elementwise.cl", "elementwise_typed", get_storage_option(float_type)),
          _float_type(float_type), _input_count(input_count), _op(make_elementwise_op(attributes))
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        const auto input = [&](std::size_t index) { return index < _input_count ? views[index] : View(); };
        if (_has_only_floats)
        {
            _float_kernel.launch(_float_kernel.make_grid(_loop.run_count), _loop, _op, input(0), input(1),
                                 views.back());
        }
        else if (is_float_cast(_op))
        {
            _cast_kernel.launch(_cast_kernel.make_grid(_loop.run_count), _loop, _op.operation,
                                _op.input_types[0], _op.output_type, input(0), views.back());
        }
        else
        {
            _typed_kernel.launch(_typed_kernel.make_grid(_loop.run_count), _loop, _op, input(0), input(1),
                                 input(2), views.back());
        }
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        const TensorDescs inputs   = operands.first(_input_count);
        const auto        is_float = [&](const TensorDesc &operand) { return operand.type == _float_type; };
        _op.output_type            = get_kernel_type(operands.back().type);
        std::ranges::transform(inputs, _op.input_types,
                               [](const TensorDesc &input) { return get_kernel_type(input.type); });
        _has_only_floats = is_float(operands.back()) && std::ranges::all_of(inputs, is_float);
        _loop            = make_elementwise_loop(operands.back(), inputs, vec4_run_length);
        return 0;
    }

    Kernel          _float_kernel;
    Kernel          _cast_kernel;
    Kernel          _typed_kernel;
    DataType        _float_type;
    std::size_t     _input_count;
    ElementwiseOp   _op;
    bool            _has_only_floats = false;
    ElementwiseLoop _loop{};
};
} // namespace

TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(Activation, Elementwise, 1);
TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(Arithmetic, Elementwise, 2);
TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(Unary, Elementwise, 1);
TIDEPOOL_REGISTER_GPU_OPERATOR(Cast, Elementwise, 1);
TIDEPOOL_REGISTER_GPU_OPERATOR(Comparison, Elementwise, 2);
TIDEPOOL_REGISTER_GPU_OPERATOR(IntegerBinary, Elementwise, 2);
TIDEPOOL_REGISTER_GPU_OPERATOR(Select, Elementwise, 3);
} // namespace arm_compute::gpu
