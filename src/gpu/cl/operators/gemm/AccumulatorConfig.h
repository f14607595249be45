#pragma once

#include "src/core/operators/QuantizedGemm.h"
#include "src/gpu/cl/kernels/quantized/QuantizedArguments.h"
#include "src/runtime/Operator.h"

#include <optional>
#include <tuple>

namespace arm_compute::gpu
{
/// The host side of kernels/gemm/accumulator.cl: whether a GEMM or convolution accumulates floats or
/// integers, and the quantization arguments for integers.
class AccumulatorConfig
{
public:
    /// For OUTPUT_STAGE_PARAMETERS. Empty for floats.
    using Arguments = std::optional<std::tuple<QuantizedGemmArguments, Views>>;

    AccumulatorConfig(DataType float_type) : _storage_type(float_type) {}
    /// For an ops::QuantizedGemm.
    explicit AccumulatorConfig(const ops::IntegerRange &bounds) : _storage_type(DataType::U8), _bounds(bounds)
    {
    }

    /// For get_storage_option().
    DataType get_storage_type() const { return _storage_type; }
    bool     is_integer() const { return _storage_type == DataType::U8; }

    /// These take all of the operator's operands or views.
    void      set_operands(TensorDescs operands);
    Arguments get_arguments(Views views) const;

    /// The biases that the kernel adds itself. Quantized biases belong to the output stage instead.
    View get_float_biases(Views views) const { return is_integer() ? View() : views[ops::biases_input]; }

private:
    DataType               _storage_type;
    ops::IntegerRange      _bounds;
    QuantizedGemmArguments _arguments{};
};
} // namespace arm_compute::gpu
