#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/function_info/ActivationLayerInfo.h"

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace arm_compute
{
enum class GEMMLowpOutputStageType
{
    NONE,
    QUANTIZE_DOWN,            ///< ((x + offset) * multiplier) >> shift
    QUANTIZE_DOWN_FIXEDPOINT, ///< x * multiplier / 2^31 / 2^shift, rounded at each division, plus the offset
    QUANTIZE_DOWN_FLOAT       ///< round(x * real_multiplier) + offset
};

/// Requantization parameters of an integer GEMM. A float GEMM must use NONE.
struct TIDEPOOL_EXPORT GEMMLowpOutputStageInfo
{
    GEMMLowpOutputStageType   type                = GEMMLowpOutputStageType::NONE;
    std::int32_t              gemmlowp_offset     = 0;
    std::int32_t              gemmlowp_multiplier = 0;
    std::int32_t              gemmlowp_shift      = 0;
    std::int32_t              gemmlowp_min_bound  = std::numeric_limits<std::int32_t>::lowest();
    std::int32_t              gemmlowp_max_bound  = std::numeric_limits<std::int32_t>::max();
    std::vector<std::int32_t> gemmlowp_multipliers{};
    std::vector<std::int32_t> gemmlowp_shifts{};
    float                     gemmlowp_real_multiplier = 0;
    bool                      is_quantized_per_channel = false;
    DataType                  output_data_type         = DataType::UNKNOWN;
};

/// GEMM options.
class TIDEPOOL_EXPORT GEMMInfo
{
public:
    /// Leaves the constness of B unstated.
    GEMMInfo() = default;

    /// `reshape_b_only_on_first_run` states that B is constant (true) or changes between runs (false).
    /// The two "reshaped" flags and `fixed_format` must be false.
    GEMMInfo(bool is_a_reshaped, bool is_b_reshaped, bool reshape_b_only_on_first_run,
             int depth_output_gemm3d = 0, bool reinterpret_input_as_3d = false,
             bool retain_internal_weights = false, GEMMLowpOutputStageInfo gemmlowp_output_stage = {},
             bool fp_mixed_precision = false, bool fast_math = false, bool broadcast_bias = false,
             const ActivationLayerInfo &activation_info = {}, bool fixed_format = false,
             WeightFormat weight_format = WeightFormat::UNSPECIFIED, bool pretranspose_B = false,
             bool accumulate = false, bool use_fp32_acc = false)
        : _is_a_reshaped(is_a_reshaped), _is_b_reshaped(is_b_reshaped),
          _b_constness(reshape_b_only_on_first_run ? Constness::Constant : Constness::Variable),
          _depth_output_gemm3d(depth_output_gemm3d), _reinterpret_input_as_3d(reinterpret_input_as_3d),
          _retain_internal_weights(retain_internal_weights),
          _gemmlowp_output_stage(std::move(gemmlowp_output_stage)), _fp_mixed_precision(fp_mixed_precision),
          _fast_math(fast_math), _broadcast_bias(broadcast_bias), _activation_info(activation_info),
          _fixed_format(fixed_format), _weight_format(weight_format), _pretranspose_B(pretranspose_B),
          _accumulate(accumulate), _use_fp32_acc(use_fp32_acc)
    {
    }

    bool      is_a_reshaped() const { return _is_a_reshaped; }
    bool      is_b_reshaped() const { return _is_b_reshaped; }
    bool      reshape_b_only_on_first_run() const { return _b_constness != Constness::Variable; }
    Constness b_constness() const { return _b_constness; }
    /// If not 0, the output's M rows are laid out as (N, M / depth, depth).
    int depth_output_gemm3d() const { return _depth_output_gemm3d; }
    /// If true, dimensions 1 and 2 of A are collapsed into M.
    bool                    reinterpret_input_as_3d() const { return _reinterpret_input_as_3d; }
    bool                    retain_internal_weights() const { return _retain_internal_weights; }
    GEMMLowpOutputStageInfo gemmlowp_output_stage() const { return _gemmlowp_output_stage; }
    bool                    fp_mixed_precision() const { return _fp_mixed_precision; }
    bool                    fast_math() const { return _fast_math; }
    bool                    broadcast_bias() const { return _broadcast_bias; }
    ActivationLayerInfo     activation_info() const { return _activation_info; }
    bool                    fixed_format() const { return _fixed_format; }
    WeightFormat            weight_format() const { return _weight_format; }
    /// If true, A has shape (M, K).
    bool pretranspose_A() const { return _pretranspose_A; }
    /// If true, B has shape (K, N).
    bool pretranspose_B() const { return _pretranspose_B; }
    /// If true, the existing output values are added before the activation.
    bool accumulate() const { return _accumulate; }
    bool use_fp32_acc() const { return _use_fp32_acc; }

    void set_gemmlowp_output_stage(const GEMMLowpOutputStageInfo &stage) { _gemmlowp_output_stage = stage; }
    void set_fast_math(bool fast_math) { _fast_math = fast_math; }
    void set_activation_info(const ActivationLayerInfo &activation) { _activation_info = activation; }
    void set_fixed_format(bool fixed_format) { _fixed_format = fixed_format; }
    void set_weight_format(WeightFormat weight_format) { _weight_format = weight_format; }
    void set_pretranspose_A(bool is_transposed) { _pretranspose_A = is_transposed; }
    void set_pretranspose_B(bool is_transposed) { _pretranspose_B = is_transposed; }
    void set_accumulate(bool accumulate) { _accumulate = accumulate; }
    void set_use_fp32_acc(bool use_fp32_acc) { _use_fp32_acc = use_fp32_acc; }

private:
    bool                    _is_a_reshaped           = false;
    bool                    _is_b_reshaped           = false;
    Constness               _b_constness             = Constness::Unstated;
    int                     _depth_output_gemm3d     = 0;
    bool                    _reinterpret_input_as_3d = false;
    bool                    _retain_internal_weights = false;
    GEMMLowpOutputStageInfo _gemmlowp_output_stage;
    bool                    _fp_mixed_precision = false;
    bool                    _fast_math          = false;
    bool                    _broadcast_bias     = false;
    ActivationLayerInfo     _activation_info;
    bool                    _fixed_format   = false;
    WeightFormat            _weight_format  = WeightFormat::UNSPECIFIED;
    bool                    _pretranspose_A = false;
    bool                    _pretranspose_B = false;
    bool                    _accumulate     = false;
    bool                    _use_fp32_acc   = false;
};
} // namespace arm_compute
