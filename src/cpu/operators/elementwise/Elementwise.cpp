#include "src/core/operators/Elementwise.h"

#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/elementwise/Elementwise.h"
#include "src/cpu/kernels/elementwise/RowKernels.h"
#include "src/cpu/operators/elementwise/ElementwiseLoop.h"

namespace arm_compute::cpu
{
namespace
{
using BroadcastMode = ElementwiseLoop::BroadcastMode;

class Activation final : public RowTiledOperator
{
public:
    explicit Activation(const ops::Activation &attributes) : _activation(attributes.activation) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _loop = ElementwiseLoop(operands.first(1), operands.back(), thread_count, BroadcastMode::Expanded);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        _loop.run_by_rows(context, views,
                          [&](const void *const *inputs, void *output, Index count)
                          {
                              apply_activation(_activation, static_cast<const float *>(inputs[0]),
                                               static_cast<float *>(output), count);
                          });
    }

    std::size_t reshape_for_row_tiles(TensorDescs operands, Index /*rows*/, Index /*columns*/) override
    {
        _channels = operands.back().shape[channel_axis];
        return 0;
    }

    void run_row_tile(const RowTile &row_tile, Views /*views*/, View /*scratch*/) const override
    {
        const bool is_dense =
            row_tile.input.pixel_stride == _channels && row_tile.output.pixel_stride == _channels;
        const Index pixels = is_dense ? row_tile.columns.size() : 1;
        for (Index y = row_tile.rows.first; y < row_tile.rows.last; ++y)
        {
            for (Index x = row_tile.columns.first; x < row_tile.columns.last; x += pixels)
            {
                apply_activation(_activation, row_tile.input.at(row_tile.images.first, y, x),
                                 row_tile.output.at(row_tile.images.first, y, x), pixels * _channels);
            }
        }
    }

private:
    ActivationLayerInfo _activation;
    Index               _channels = 0;
    ElementwiseLoop     _loop;
};

/// Empty if F32 has only a generic kernel for `operation`.
std::optional<ElementwiseOp> get_elementwise_op(ops::Arithmetic::Operation operation)
{
    using enum ops::Arithmetic::Operation;
    constexpr std::pair<ops::Arithmetic::Operation, ElementwiseOp> vectorized_ops[] = {
        {Add, ElementwiseOp::Add},           {Subtract, ElementwiseOp::Subtract},
        {Multiply, ElementwiseOp::Multiply}, {Divide, ElementwiseOp::Divide},
        {Minimum, ElementwiseOp::Minimum},   {Maximum, ElementwiseOp::Maximum},
        {PRelu, ElementwiseOp::PRelu},       {SquaredDifference, ElementwiseOp::SquaredDifference}};
    const auto *const found =
        std::ranges::find(vectorized_ops, operation, [](auto pair) { return pair.first; });
    return found != std::end(vectorized_ops) ? std::optional(found->second) : std::nullopt;
}

class Arithmetic final : public RowTiledOperator
{
public:
    explicit Arithmetic(const ops::Arithmetic &attributes)
        : _attributes(attributes), _activation(attributes.activation)
    {
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const bool is_float = operands[0].type == DataType::F32;
        _operation          = is_float ? get_elementwise_op(_attributes.operation) : std::nullopt;
        _generic_kernel = get_arithmetic_kernel(_attributes.operation, operands[0].type, operands[1].type);
        _loop           = ElementwiseLoop(operands.first(2), operands.back(), thread_count,
                                          _operation ? BroadcastMode::Scalar : BroadcastMode::Expanded);

        _read_exponent = nullptr;
        if (is_float && _attributes.operation == ops::Arithmetic::Operation::Power &&
            operands[1].element_count() == 1)
        {
            _read_exponent = get_cast_kernel(operands[1].type, DataType::F32, false);
            _loop_over_base =
                ElementwiseLoop(operands.first(1), operands.back(), thread_count, BroadcastMode::Expanded);
        }
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        if (_operation)
        {
            _loop.run(context, views, [&](const ElementwiseBlock &block)
                      { run_elementwise_kernel(*_operation, _attributes.scale, _activation, block); });
        }
        else if (const RowKernel kernel = find_fixed_power_kernel(views[1].as<std::byte>()))
        {
            run_by_rows(context, _loop_over_base, kernel, views);
        }
        else
        {
            run_by_rows(context, _loop, _generic_kernel, views);
        }
    }

    std::size_t reshape_for_row_tiles(TensorDescs operands, Index /*rows*/, Index /*columns*/) override
    {
        _operation = get_elementwise_op(_attributes.operation);
        _channels  = operands.back().shape[channel_axis];
        for (std::size_t input = 0; input < _varies_along_channels.size(); ++input)
        {
            _varies_along_channels[input] =
                _channels == 1 || (operands[input].rank() >= 3 && operands[input].shape[-3] > 1);
        }
        return 0;
    }

    void run_row_tile(const RowTile &row_tile, Views /*views*/, View /*scratch*/) const override
    {
        const auto is_dense   = [&](const ImageView &pixels) { return pixels.pixel_stride == _channels; };
        const bool is_one_row = is_dense(row_tile.input) && is_dense(row_tile.second_input) &&
                                is_dense(row_tile.output) && _varies_along_channels[0] &&
                                _varies_along_channels[1];
        for (Index y = row_tile.rows.first; y < row_tile.rows.last; ++y)
        {
            const auto get_row = [&](const ImageView &pixels)
            { return pixels.at(row_tile.images.first, y, row_tile.columns.first); };
            run_elementwise_kernel(
                *_operation, _attributes.scale, _activation,
                {is_one_row ? 1 : row_tile.columns.size(),
                 is_one_row ? row_tile.columns.size() * _channels : _channels,
                 get_row(row_tile.output),
                 row_tile.output.pixel_stride,
                 {{{get_row(row_tile.input), row_tile.input.pixel_stride, _varies_along_channels[0]},
                   {get_row(row_tile.second_input), row_tile.second_input.pixel_stride,
                    _varies_along_channels[1]}}}});
        }
    }

private:
    /// Null unless this raises floats to a single exponent that has a kernel of its own.
    RowKernel find_fixed_power_kernel(const void *exponent) const
    {
        if (_read_exponent == nullptr)
        {
            return nullptr;
        }
        float value = 0;
        _read_exponent(&exponent, &value, 1);
        return get_fixed_power_kernel(value);
    }

    void run_by_rows(const RunContext &context, const ElementwiseLoop &loop, RowKernel kernel,
                     Views views) const
    {
        const auto run_row = [&](const void *const *inputs, void *output, Index count)
        {
            kernel(inputs, output, count);
            if (_attributes.activation.enabled())
            {
                apply_activation(_attributes.activation, static_cast<float *>(output),
                                 static_cast<float *>(output), count);
            }
        };
        loop.run_by_rows(context, views, run_row);
    }

    ops::Arithmetic              _attributes;
    FusedActivation              _activation;
    std::optional<ElementwiseOp> _operation;
    RowKernel                    _generic_kernel = nullptr;
    ElementwiseLoop              _loop;
    RowKernel                    _read_exponent = nullptr;
    ElementwiseLoop              _loop_over_base;

    Index               _channels = 0;
    std::array<bool, 2> _varies_along_channels{};
};

} // namespace

bool supports_row_tiles(const ops::Arithmetic &attributes)
{
    return get_elementwise_op(attributes.operation).has_value();
}

TIDEPOOL_REGISTER_CPU_OPERATOR(Activation, Activation);
TIDEPOOL_REGISTER_CPU_OPERATOR(Arithmetic, Arithmetic);

std::unique_ptr<Operator> create(const ops::IntegerBinary &attributes)
{
    return create_row_kernel_operator(
        2, [attributes, division = *attributes.division()](TensorDescs operands)
        { return std::bind_front(compute_integer_binary, attributes, division, operands[0].type); });
}

std::unique_ptr<Operator> create(const ops::Comparison &attributes)
{
    return create_row_kernel_operator(2, [attributes](TensorDescs operands)
                                      { return get_comparison_kernel(attributes, operands[0].type); });
}

std::unique_ptr<Operator> create(const ops::Unary &attributes)
{
    const auto select_kernel = [attributes](TensorDescs operands)
    {
        return operands.back().type == DataType::F32
                   ? get_float_unary_kernel(attributes.operation)
                   : get_generic_unary_kernel(attributes.operation, operands[0].type);
    };
    return create_row_kernel_operator(1, select_kernel);
}

std::unique_ptr<Operator> create(const ops::Select & /*attributes*/)
{
    return create_row_kernel_operator(3, [](TensorDescs operands)
                                      { return get_select_kernel(operands.back().type); });
}

std::unique_ptr<Operator> create(const ops::Cast &attributes)
{
    return create_row_kernel_operator(
        1, [attributes](TensorDescs operands)
        { return get_cast_kernel(operands[0].type, operands.back().type, attributes.saturates); });
}
} // namespace arm_compute::cpu
