#include "src/cpu/CpuOperator.h"

#include "arm_compute/runtime/NEON/InstructionSet.h"
#include "src/cpu/operators/layout/StridedCopy.h"

namespace arm_compute::cpu
{
CpuOperator::CpuOperator()
{
    instruction_set(); // Selects the instruction set before any kernel is dispatched.
}

PackedFormat CpuOperator::get_packed_format(std::size_t input, const TensorDesc &constant) const
{
    return input == 1 ? get_weights_format(constant) : CpuOperator::get_weights_format(constant);
}

void CpuOperator::pack(std::size_t input, const TensorDesc &constant, View source, View destination) const
{
    return input == 1 ? pack_weights(constant, source, destination)
                      : CpuOperator::pack_weights(constant, source, destination);
}

PackedFormat CpuOperator::get_weights_format(const TensorDesc &constant) const
{
    return {make_dense_like(constant),
            static_cast<std::size_t>(constant.element_count() * constant.element_size())};
}

void CpuOperator::pack_weights(const TensorDesc &constant, View source, View destination) const
{
    StridedCopy(constant, make_dense_like(constant), 1).run({}, source, destination);
}
} // namespace arm_compute::cpu
