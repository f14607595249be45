#include "src/gpu/cl/fusion/Epilogue.h"

#include "src/core/CopyPlan.h"
#include "src/gpu/cl/Arguments.h"
#include "src/gpu/cl/fusion/Generator.h"

namespace arm_compute::gpu
{
Epilogue::Epilogue(const ops::FusedGroup &group)
    : _parameters(generate_parameters(group)), _function(generate_epilogue(group)),
      _output_count(group.outputs.size()), _operands(_output_count + group.side_inputs),
      _strides(_operands.size()), _views(_operands.size())
{
}

std::string Epilogue::wrap_program(std::string_view program) const
{
    return std::string(_parameters).append(program).append(_function);
}

template <typename Element>
void Epilogue::select_fused_tensors(std::span<const Element> all, std::vector<Element> &selected) const
{
    std::ranges::rotate_copy(all.last(selected.size()), all.end() - _output_count, selected.begin());
}

void Epilogue::set_operands(TensorDescs operands)
{
    select_fused_tensors(operands, _operands);
    const Dims result_shape = _operands.front().shape;
    for (TensorDesc &operand : _operands)
    {
        operand = broadcast(operand, result_shape);
    }
}

Dims Epilogue::choose_layout()
{
    arrange_as_matrices(_operands);
    const Dims shape = _operands.front().shape;
    compute_strides();
    return shape;
}

void Epilogue::compute_strides()
{
    for (std::size_t tensor = 0; tensor < _operands.size(); ++tensor)
    {
        TensorDesc &operand = _operands[tensor];
        _strides[tensor]    = {{}, get_stride(operand, -1)};
        operand.shape.truncate(operand.rank() - 1);
        operand.strides.truncate(operand.rank());
    }
    collapse(_operands);
    _row_axes.rank = _operands.front().rank();
    for (int axis = 0; axis < _row_axes.rank; ++axis)
    {
        _row_axes.extents[axis] = make_fast_divisor(_operands.front().shape[-1 - axis]);
        for (std::size_t tensor = 0; tensor < _operands.size(); ++tensor)
        {
            _strides[tensor].row_strides[axis] = get_stride(_operands[tensor], -1 - axis);
        }
    }
}

void Epilogue::set_views(Views views)
{
    select_fused_tensors(views, _views);
}
} // namespace arm_compute::gpu
