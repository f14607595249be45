#pragma once

#include "src/core/operators/Requantize.h"
#include "src/executor/IrGraph.h"

namespace arm_compute::graph
{
/// The constant scales and zero points of a Quantize or Dequantize node, and its integer tensor.
struct QdqParams
{
    /// Empty for any other node, or if they are not constant or not valid.
    static std::optional<QdqParams> find(const IrNode &node, const IrGraph &ir);

    bool is_uniform() const { return scales.size() == 1; }
    /// Empty unless there is one scale, and the integers are U8 or S8.
    std::optional<ops::QuantParams> get_uniform_params() const;

    ValueId                   integers = no_value;
    DataType                  type     = DataType::UNKNOWN;
    std::vector<float>        scales;
    std::vector<std::int32_t> zero_points;
    ValueId                   scales_value      = no_value;
    ValueId                   zero_points_value = no_value;
    int                       axis              = 0;
};

/// The elements of a constant of U8, S8 or S32, or none.
std::vector<std::int32_t> read_int32_values(const ConstantTensor &constant);

/// Likewise for F32.
std::vector<float> read_float_values(const ConstantTensor &constant);
} // namespace arm_compute::graph
