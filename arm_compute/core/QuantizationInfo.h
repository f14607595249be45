#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/Rounding.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace arm_compute
{
struct TIDEPOOL_EXPORT UniformQuantizationInfo
{
    UniformQuantizationInfo() = default;
    UniformQuantizationInfo(float uniform_scale, std::int32_t uniform_offset)
        : scale(uniform_scale), offset(uniform_offset)
    {
    }

    bool empty() const { return scale == 0 && offset == 0; }

    float        scale  = 0;
    std::int32_t offset = 0;
};

/// real = scale * (quantized - offset), for the whole tensor or for each channel.
class TIDEPOOL_EXPORT QuantizationInfo
{
public:
    QuantizationInfo() = default;
    QuantizationInfo(float scale) : _scale(1, scale) {}
    QuantizationInfo(float scale, int offset, bool is_dynamic = false)
        : _scale(1, scale), _offset(1, offset), _is_dynamic(is_dynamic)
    {
    }
    QuantizationInfo(std::vector<float> scale) : _scale(std::move(scale)) {}
    QuantizationInfo(std::vector<float> scale, std::vector<std::int32_t> offset, bool is_dynamic = false)
        : _scale(std::move(scale)), _offset(std::move(offset)), _is_dynamic(is_dynamic)
    {
    }

    const std::vector<float>        &scale() const { return _scale; }
    const std::vector<std::int32_t> &offset() const { return _offset; }

    /// True if the parameters may change between runs.
    bool is_dynamic() const { return _is_dynamic; }
    bool empty() const { return _scale.empty() && _offset.empty(); }

    /// The first scale and offset, or 0 for one that is absent.
    UniformQuantizationInfo uniform() const
    {
        return {_scale.empty() ? 0 : _scale[0], _offset.empty() ? 0 : _offset[0]};
    }

    /// Lets the quantize and dequantize helpers accept a QuantizationInfo.
    operator UniformQuantizationInfo() const { return uniform(); }

    bool operator==(const QuantizationInfo &other) const
    {
        return _scale == other._scale && _offset == other._offset;
    }
    bool operator!=(const QuantizationInfo &other) const { return !(*this == other); }

private:
    std::vector<float>        _scale;
    std::vector<std::int32_t> _offset;
    bool                      _is_dynamic = false;
};

using qasymm8_t        = std::uint8_t;
using qasymm8_signed_t = std::int8_t;
using qsymm8_t         = std::int8_t;
using qasymm16_t       = std::uint16_t;
using qsymm16_t        = std::int16_t;

/// Returns round(value / scale) + offset, saturated. The NE and CL functions round ties to even, which is not
/// the default of the helpers below.
template <typename Integer>
Integer quantize_to(float value, const UniformQuantizationInfo &info, RoundingPolicy rounding_policy)
{
    using Limits               = std::numeric_limits<Integer>;
    const std::int64_t rounded = arm_compute::round(value / info.scale, rounding_policy);
    return static_cast<Integer>(
        std::clamp<std::int64_t>(rounded + info.offset, Limits::min(), Limits::max()));
}

inline float dequantize_from(std::int64_t value, const UniformQuantizationInfo &info)
{
    return static_cast<float>(value - info.offset) * info.scale;
}

inline qasymm8_t quantize_qasymm8(float value, const UniformQuantizationInfo &info,
                                  RoundingPolicy rounding_policy = RoundingPolicy::TO_NEAREST_UP)
{
    return quantize_to<qasymm8_t>(value, info, rounding_policy);
}

inline float dequantize_qasymm8(qasymm8_t value, const UniformQuantizationInfo &info)
{
    return dequantize_from(value, info);
}

inline qasymm8_signed_t quantize_qasymm8_signed(
    float value, const UniformQuantizationInfo &info,
    RoundingPolicy rounding_policy = RoundingPolicy::TO_NEAREST_UP)
{
    return quantize_to<qasymm8_signed_t>(value, info, rounding_policy);
}

inline float dequantize_qasymm8_signed(qasymm8_signed_t value, const UniformQuantizationInfo &info)
{
    return dequantize_from(value, info);
}

inline qsymm8_t quantize_qsymm8(float value, const UniformQuantizationInfo &info,
                                RoundingPolicy rounding_policy = RoundingPolicy::TO_NEAREST_UP)
{
    return quantize_to<qsymm8_t>(value, info, rounding_policy);
}

inline float dequantize_qsymm8(qsymm8_t value, const UniformQuantizationInfo &info)
{
    return dequantize_from(value, info);
}

inline qasymm16_t quantize_qasymm16(float value, const UniformQuantizationInfo &info,
                                    RoundingPolicy rounding_policy = RoundingPolicy::TO_NEAREST_UP)
{
    return quantize_to<qasymm16_t>(value, info, rounding_policy);
}

inline float dequantize_qasymm16(qasymm16_t value, const UniformQuantizationInfo &info)
{
    return dequantize_from(value, info);
}

inline qsymm16_t quantize_qsymm16(float value, const UniformQuantizationInfo &info,
                                  RoundingPolicy rounding_policy = RoundingPolicy::TO_NEAREST_UP)
{
    return quantize_to<qsymm16_t>(value, info, rounding_policy);
}

inline float dequantize_qsymm16(qsymm16_t value, const UniformQuantizationInfo &info)
{
    return dequantize_from(value, info);
}
} // namespace arm_compute
