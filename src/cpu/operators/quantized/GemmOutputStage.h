#pragma once

#include "src/core/operators/QuantizedGemm.h"
#include "src/cpu/kernels/elementwise/Activation.h"
#include "src/cpu/kernels/layout/Copy.h"
#include "src/cpu/kernels/quantized/Requantize.h"
#include "src/runtime/Operator.h"

namespace arm_compute::cpu
{
/// Reads the zero points, biases and multipliers of an ops::QuantizedGemm, and converts its accumulators to
/// outputs.
class GemmOutputStage
{
public:
    /// The terms that correct raw accumulators: the packed values were offset by these shifts, and no zero
    /// point was subtracted. Without a correction, only the biases are added.
    struct Correction
    {
        Index        k;
        std::int32_t input_shift;
        std::int32_t weight_shift;
        /// The sum of the packed weights of each channel.
        const std::int32_t *weight_sums;
    };

    GemmOutputStage(ops::IntegerRange bounds, const ActivationLayerInfo &activation)
        : _bounds(bounds), _activation(activation)
    {
    }

    void reshape(TensorDescs operands);

    /// Returns 0 for an absent input.
    std::int32_t read_parameter(Views views, std::size_t input, Index channel = 0) const;

    /// The weights' zero point, if it is the same for all `channels`.
    std::optional<std::int32_t> get_common_weight_zero_point(Views views, Range channels) const;

    /// Whether write() needs the sum of each LHS row for `channels`.
    bool needs_row_sums(Views views, Range channels, std::int32_t weight_shift) const
    {
        return get_common_weight_zero_point(views, channels) != -weight_shift;
    }

    /// In 32-bit elements.
    static Index get_scratch_length(Index channels) { return 4 * round_up(channels, 16); }
    /// The result points into `scratch`.
    OutputStageParams prepare(Views views, Range channels, const Correction *correction, View scratch) const;

    /// Like requantize_accumulators(), for an output with any strides.
    void write(const OutputStageParams &params, Index rows, Index columns, std::int32_t *accumulators,
               Index accumulator_stride, const std::int32_t *row_sums, View dst,
               BlockStrides dst_strides) const;

    Index output_size() const { return _output_size; }

private:
    struct Parameter
    {
        DataType type   = DataType::UNKNOWN;
        Index    stride = 0;
    };

    void read_floats(Views views, std::size_t input, Range channels, float default_value, float *dst) const;

    ops::IntegerRange   _bounds;
    ActivationLayerInfo _activation;

    std::array<Parameter, ops::integer_input_count> _inputs;
    DataType                                        _output_type = DataType::UNKNOWN;
    Index                                           _output_size = 0;
};
} // namespace arm_compute::cpu
