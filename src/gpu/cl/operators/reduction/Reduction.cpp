#include "src/core/operators/Reduction.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/reduction/ReductionGrid.h"

#include <utility>

namespace arm_compute::gpu
{
namespace
{
/// For an `output` that may lack the reduced `axes` of `input`.
ReductionOperand make_reduced_operand(const TensorDesc &output, const TensorDesc &input, const Dims &axes)
{
    return {output, output.rank() == input.rank() ? axes : Dims()};
}

class Reduce final : public GpuOperator
{
public:
    Reduce(const Context &context, const ops::Reduce &attributes, DataType float_type)
        : GpuOperator(context), _attributes(attributes),
          _float_kernel(context, "reduce.cl", "reduce_floats", get_storage_option(float_type)),
          _integer_kernel(context, "reduce.cl", "reduce_integers", get_storage_option(float_type))
    {
    }

    void enqueue(Views views, View workspace) const override
    {
        static_assert(std::to_underlying(ops::Reduce::Operation::Norm) == reduce_norm);
        const int  operation     = std::to_underlying(_attributes.operation);
        const auto launch_floats = [&](const Grid &grid, int pass)
        {
            _float_kernel.launch(grid, _grid.get_rows(), _input, _output, operation, pass, views.front(),
                                 views.back(), workspace);
        };
        if (_grid.get_split_count() > 1)
        {
            launch_floats(_grid.get_split_grid(), pass_first);
            return launch_floats(_grid.get_grid(), pass_final);
        }
        if (is_data_type_float(_type))
        {
            return launch_floats(_grid.get_grid(), pass_single);
        }
        _integer_kernel.launch(_grid.get_grid(), _grid.get_rows(), _input, _output, operation,
                               get_kernel_type(_type), get_max_integer(), views.front(), views.back());
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        const Dims axes =
            *_attributes.reduced_axes(operands[0], operands[1].is_present() ? &operands[1] : nullptr);
        const ReductionOperand input(operands[0], axes);
        _type   = operands[0].type;
        _grid   = ReductionGrid(is_data_type_float(_type) ? _float_kernel : _integer_kernel, input);
        _input  = _grid.get_axes(input);
        _output = _grid.get_axes(make_reduced_operand(operands[2], operands[0], axes)).outer_axes;
        if (is_data_type_float(_type))
        {
            _grid.split_long_rows(_float_kernel);
        }
        return _grid.get_split_count() > 1 ? _grid.get_rows().count * _grid.get_split_count() * sizeof(float)
                                           : 0;
    }

    std::int64_t get_max_integer() const
    {
        using enum DataType;
        return _type == BOOL  ? 1
               : _type == U8  ? UINT8_MAX
               : _type == S8  ? INT8_MAX
               : _type == S32 ? INT32_MAX
                              : INT64_MAX;
    }

    ops::Reduce   _attributes;
    Kernel        _float_kernel;
    Kernel        _integer_kernel;
    DataType      _type = DataType::UNKNOWN;
    ReductionGrid _grid;
    ReductionAxes _input{};
    StridedAxes   _output{};
};

/// TopK, and ArgMinMax as the index of the top element.
class SelectTopK final : public GpuOperator
{
public:
    SelectTopK(const Context &context, const ops::ArgMinMax &order, bool has_values)
        : GpuOperator(context), _order(order), _has_values(has_values),
          _kernel(context, "reduce.cl", "select_top_k")
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        // TopK, which has a values output, sorts NaN above every number.
        const bool prefers_nan = !_has_values;
        _kernel.launch(_grid.get_grid(), _grid.get_rows(), _input, _values, _indices, _type, _count,
                       int{_order.is_largest}, int{_order.prefers_last}, int{prefers_nan}, views.front(),
                       _has_values ? views[views.size() - 2] : View(), views.back());
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        const Dims             axis{*ops::resolve_axis(_order.axis, operands[0].rank())};
        const ReductionOperand input(operands[0], axis);
        const ReductionOperand values(_has_values ? operands[operands.size() - 2] : TensorDesc(), axis);
        const ReductionOperand indices = make_reduced_operand(operands.back(), operands[0], axis);
        _grid                          = ReductionGrid(_kernel, input);
        _input                         = _grid.get_axes(input);
        _values                        = _grid.get_axes(values);
        _indices                       = _grid.get_axes(indices);
        _type                          = get_kernel_type(operands[0].type);
        _count = to_int((indices.outer_axes.is_present() ? indices : values).inner_axes.element_count());
        return 0;
    }

    ops::ArgMinMax _order;
    bool           _has_values;
    Kernel         _kernel;
    ReductionGrid  _grid;
    ReductionAxes  _input{};
    ReductionAxes  _values{};
    ReductionAxes  _indices{};
    int            _type  = 0;
    int            _count = 0;
};

class CumSum final : public GpuOperator
{
public:
    CumSum(const Context &context, const ops::CumSum &attributes)
        : GpuOperator(context), _attributes(attributes), _kernel(context, "reduce.cl", "compute_cumsum")
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        _kernel.launch(_kernel.make_grid(_grid.get_rows().count), _grid.get_rows(), _input, _output, _type,
                       int{_attributes.is_exclusive}, int{_attributes.is_reversed}, views.front(),
                       views.back());
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        const Dims             axis{*ops::resolve_axis(ops::get_integer(operands[1], 0), operands[0].rank())};
        const ReductionOperand input(operands[0], axis);
        _grid   = ReductionGrid(_kernel, input);
        _input  = _grid.get_axes(input);
        _output = _grid.get_axes({operands[2], axis});
        _type   = get_kernel_type(operands[0].type);
        return 0;
    }

    ops::CumSum   _attributes;
    Kernel        _kernel;
    ReductionGrid _grid;
    ReductionAxes _input{};
    ReductionAxes _output{};
    int           _type = 0;
};
} // namespace

TIDEPOOL_REGISTER_GPU_OPERATOR(ArgMinMax, SelectTopK, false);
TIDEPOOL_REGISTER_GPU_OPERATOR(CumSum, CumSum);
TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(Reduce, Reduce);

std::unique_ptr<Operator> create(const Context &context, const ops::TopK &attributes)
{
    return std::make_unique<SelectTopK>(context, ops::ArgMinMax{attributes.is_largest, attributes.axis},
                                        true);
}
} // namespace arm_compute::gpu
