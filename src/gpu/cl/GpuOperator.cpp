#include "src/gpu/cl/GpuOperator.h"

#include "src/core/Overlap.h"
#include "src/gpu/cl/operators/layout/StridedCopy.h"
#include "src/runtime/Backend.h"

namespace arm_compute::gpu
{
GpuOperator::GpuOperator(const Context &context, Epilogue *epilogue)
    : _context(context), _backend(as_backend(context).shared_from_this()), _epilogue(epilogue)
{
}

PackedFormat GpuOperator::get_packed_format(std::size_t /*input*/, const TensorDesc &constant) const
{
    return {make_dense_like(constant),
            static_cast<std::size_t>(constant.element_count() * constant.element_size())};
}

void GpuOperator::pack(std::size_t input, const TensorDesc &constant, View source, View destination) const
{
    TensorDesc packed_desc = get_packed_format(input, constant).operand;
    packed_desc.packing    = 0;
    const StridedCopy copy(_context);
    copy.run(copy.plan(constant, packed_desc), source, destination);
}

std::size_t GpuOperator::reshape(TensorDescs operands, int /*threads*/)
{
    for (const TensorDesc &operand : operands)
    {
        if (operand.is_present())
        {
            to_int(std::max(operand.element_count(), get_element_span(operand)));
        }
    }
    return plan(operands);
}
} // namespace arm_compute::gpu
