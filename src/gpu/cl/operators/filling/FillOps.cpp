#include "src/core/operators/FillOps.h"

#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/kernels/filling/FillArguments.h"
#include "src/gpu/cl/operators/elementwise/Arguments.h"

#include <cstring>

namespace arm_compute::gpu
{
namespace
{
static_assert(static_cast<int>(ops::Pad::Mode::Symmetric) == pad_symmetric);

/// The bits of a one-element `parameter`, or 0 if it is absent or empty.
ElementBits get_element_bits(const TensorDesc &parameter)
{
    ElementBits bits{};
    if (parameter.is_present() && parameter.element_count() > 0)
    {
        std::memcpy(&bits, parameter.values, parameter.element_size());
    }
    return bits;
}

class Pad final : public GpuOperator
{
public:
    Pad(const Context &context, const ops::Pad &attributes)
        : GpuOperator(context), _kernel(context, "filling.cl", "pad"), _mode(attributes.mode)
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        _kernel.launch(_kernel.make_grid(_arguments.count), _arguments, views.front() + _cropped_bytes,
                       views.back());
    }

private:
    enum
    {
        amounts_input = 1,
        value_input,
        axes_input
    };

    std::size_t plan(TensorDescs operands) override
    {
        const TensorDesc       &input  = operands.front();
        const TensorDesc       &output = operands.back();
        const TensorDesc       &axes   = operands[axes_input];
        const ops::Pad::Margins margins =
            *ops::Pad::margins(output.rank(), operands[amounts_input], axes.is_present() ? &axes : nullptr);
        _arguments     = {{{make_fast_divisor(1), 0, 1, 0, 0}},
                          0,
                          1,
                          1,
                          static_cast<int>(_mode),
                          get_kernel_type(output.type),
                          get_element_bits(operands[value_input])};
        _cropped_bytes = 0;

        const Dims order = get_memory_order(output);
        for (int order_index = output.rank() - 1; order_index >= 0; --order_index)
        {
            const Index            axis   = order[order_index];
            const ops::Pad::Margin margin = margins[axis];
            const Index            kept   = margin.count_kept(input.shape[axis]);
            if (kept > 0 && margin.before < 0)
            {
                _cropped_bytes += -margin.before * input.strides[axis] * input.element_size();
            }
            if (output.shape[axis] == 1 && kept == 1)
            {
                continue;
            }
            const bool  is_innermost = _arguments.rank == 0;
            const Index outputs      = divide_up(output.shape[axis], is_innermost ? vec4_run_length : 1);
            _arguments.row_length    = is_innermost ? to_int(output.shape[axis]) : _arguments.row_length;
            _arguments.count *= to_int(outputs);
            _arguments.axes[_arguments.rank++] = {make_fast_divisor(outputs),
                                                  to_int(std::max<Index>(margin.before, 0)), to_int(kept),
                                                  get_stride(input, axis), get_stride(output, axis)};
        }
        return 0;
    }

    Kernel         _kernel;
    ops::Pad::Mode _mode;
    PadArguments   _arguments{};
    std::size_t    _cropped_bytes = 0;
};

class Trilu final : public GpuOperator
{
public:
    Trilu(const Context &context, const ops::Trilu &attributes)
        : GpuOperator(context), _kernel(context, "filling.cl", "trilu"), _is_upper(attributes.is_upper)
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        _kernel.launch(_kernel.make_grid(_loop.run_count), _loop, _is_upper ? _diagonal : INT32_MIN,
                       _is_upper ? INT32_MAX : _diagonal, _element_size, views.front(), views.back());
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        const TensorDesc &output = operands.back();
        _diagonal                = to_int(ops::Trilu::get_diagonal(operands[1]));
        _element_size            = to_int(output.element_size());
        _loop = make_elementwise_loop(output,
                                      std::array{operands.front(), make_coordinate_operand(-2, output.shape),
                                                 make_coordinate_operand(-1, output.shape)},
                                      1);
        return 0;
    }

    Kernel          _kernel;
    bool            _is_upper;
    int             _diagonal     = 0;
    int             _element_size = 0;
    ElementwiseLoop _loop{};
};

class Arange final : public GpuOperator
{
public:
    Arange(const Context &context, const ops::Arange & /*attributes*/)
        : GpuOperator(context), _kernel(context, "filling.cl", "fill_range")
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        _kernel.launch(_kernel.make_grid(_loop.run_count), _loop, _start, _delta,
                       _output.type == DataType::F32 ? 1 : 0, to_int(_output.element_size()), views.back());
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        _output = operands.back();
        _start  = get_element_bits(operands[0]);
        _delta  = get_element_bits(operands[2]);
        _loop   = make_elementwise_loop(_output, std::array{make_coordinate_operand(0, _output.shape)}, 1);
        return 0;
    }

    Kernel          _kernel;
    TensorDesc      _output;
    ElementBits     _start{};
    ElementBits     _delta{};
    ElementwiseLoop _loop{};
};
} // namespace

TIDEPOOL_REGISTER_GPU_OPERATOR(Pad, Pad);
TIDEPOOL_REGISTER_GPU_OPERATOR(Trilu, Trilu);
TIDEPOOL_REGISTER_GPU_OPERATOR(Arange, Arange);
} // namespace arm_compute::gpu
