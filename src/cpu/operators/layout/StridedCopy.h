#pragma once

#include "src/cpu/BlockGrid.h"

namespace arm_compute::cpu
{
/// Copies between two operands of one shape and type, whatever their strides.
class StridedCopy
{
public:
    StridedCopy() = default;
    StridedCopy(const TensorDesc &src, const TensorDesc &dst, int thread_count);

    void run(const RunContext &context, View src, View dst) const;

private:
    Index     _element_size = 0;
    BlockGrid _grid;
};
} // namespace arm_compute::cpu
