#include "src/core/operators/Parameters.h"
#include "src/core/operators/Quantization.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/kernels/reduction/ReductionArguments.h"
#include "src/gpu/cl/operators/quantized/Arguments.h"
#include "src/gpu/cl/operators/reduction/ReductionGrid.h"

#include <bit>

namespace arm_compute::gpu
{
namespace
{
class QuantizedSoftmax final : public GpuOperator
{
public:
    QuantizedSoftmax(const Context &context, const ops::QuantizedSoftmax &attributes)
        : GpuOperator(context), _kernel(context, "quantized_reduce.cl", "softmax_int8"),
          _exponentials(backend(), std::as_bytes(std::span(attributes.terms))), _axis(attributes.axis),
          _is_reversed(attributes.is_reversed),
          _arguments{0, attributes.multiplier, get_kernel_type(attributes.rounding.type),
                     make_rounding(attributes.rounding)}
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        _kernel.launch(_grid.get_grid(), _grid.get_rows(), _input, _output, _arguments, views,
                       _exponentials.view());
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        const Dims             axis{*ops::resolve_axis(_axis, operands[0].rank())};
        const ReductionOperand input(operands[0], axis);
        _grid   = ReductionGrid(_kernel, input);
        _input  = _grid.get_axes(input);
        _output = _grid.get_axes({operands[1], axis});
        _arguments.rank_mask =
            (operands[0].type == DataType::S8 ? -INT8_MIN : 0) ^ (_is_reversed ? UINT8_MAX : 0);
        return 0;
    }

    Kernel           _kernel;
    DeviceTable      _exponentials;
    int              _axis;
    bool             _is_reversed;
    SoftmaxArguments _arguments;
    ReductionGrid    _grid;
    ReductionAxes    _input{};
    ReductionAxes    _output{};
};

/// With fewer floats per work-item than this, a partition does not amortize the second launch.
constexpr Index min_floats_per_item = 16;
/// Enough to fill a large GPU, and few enough for one group to combine at once.
constexpr Index max_range_partitions = 1024;

/// Computes the scale and the zero point on the device, and then quantizes with them, so the host never
/// waits.
class DynamicQuantize final : public GpuOperator
{
public:
    DynamicQuantize(const Context &context, const ops::DynamicQuantize & /*attributes*/)
        : GpuOperator(context), _find_ranges(context, "quantized_reduce.cl", "find_ranges"),
          _group_size(_find_ranges.group_size(max_reduction_group_size)),
          _quantize(create(context, ops::Quantize()))
    {
    }

    void enqueue(Views views, View workspace) const override
    {
        const auto find_ranges = [&](Index partition_count, Index count, View input)
        {
            const ReductionRows rows{
                to_int(partition_count), 0, std::countr_zero(static_cast<std::size_t>(_group_size)), 0, 0, 0};
            _find_ranges.launch({_group_size, partition_count}, rows, to_int(count), input, workspace,
                                views[Port::scale_output], views[Port::zero_output]);
        };
        find_ranges(_partition_count, _count, views[Port::floats_input]);
        if (_partition_count > 1)
        {
            find_ranges(1, 2 * _partition_count, workspace);
        }
        _quantize->run(select_quantize_operands(views), {});
    }

private:
    using Port = ops::DynamicQuantize::Port;

    template <typename Element>
    static std::array<Element, 4> select_quantize_operands(std::span<const Element> all)
    {
        return {all[Port::floats_input], all[Port::scale_output], all[Port::zero_output],
                all[Port::bytes_output]};
    }

    std::size_t plan(TensorDescs operands) override
    {
        _count = operands[Port::floats_input].element_count();
        _partition_count =
            std::clamp<Index>(_count / (_group_size * min_floats_per_item), 1, max_range_partitions);
        _quantize->reshape(select_quantize_operands(operands), 1);
        return _partition_count > 1 ? 2 * _partition_count * sizeof(float) : 0;
    }

    Kernel                    _find_ranges;
    Index                     _group_size;
    std::unique_ptr<Operator> _quantize;
    Index                     _count           = 0;
    Index                     _partition_count = 1;
};
} // namespace

TIDEPOOL_REGISTER_GPU_OPERATOR(QuantizedSoftmax, QuantizedSoftmax);
TIDEPOOL_REGISTER_GPU_OPERATOR(DynamicQuantize, DynamicQuantize);
} // namespace arm_compute::gpu
