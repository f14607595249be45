#pragma once

#include "arm_compute/core/Export.h"

#include <cstdint>

namespace arm_compute
{
enum class NormType
{
    IN_MAP_1D, ///< Along the width.
    IN_MAP_2D, ///< Along the width and the height.
    CROSS_MAP  ///< Along the channels.
};

/// y = x / (kappa + scale_coeff() * sum(x^2))^beta, over a centred window that is clipped at the edges.
class TIDEPOOL_EXPORT NormalizationLayerInfo
{
public:
    /// `norm_size` must be odd.
    NormalizationLayerInfo(NormType type, std::uint32_t norm_size = 5, float alpha = 0.0001f,
                           float beta = 0.5f, float kappa = 1.0f, bool is_scaled = true)
        : _type(type), _norm_size(norm_size), _alpha(alpha), _beta(beta), _kappa(kappa), _is_scaled(is_scaled)
    {
    }

    NormType      type() const { return _type; }
    std::uint32_t norm_size() const { return _norm_size; }
    float         alpha() const { return _alpha; }
    float         beta() const { return _beta; }
    float         kappa() const { return _kappa; }
    bool          is_scaled() const { return _is_scaled; }
    bool          is_cross_map() const { return _type == NormType::CROSS_MAP; }
    bool          is_in_map() const { return !is_cross_map(); }

    /// Alpha, divided by the size of a whole window if is_scaled().
    float scale_coeff() const
    {
        const auto  side   = static_cast<float>(_norm_size);
        const float window = _type == NormType::IN_MAP_2D ? side * side : side;
        return _is_scaled ? _alpha / window : _alpha;
    }

private:
    NormType      _type;
    std::uint32_t _norm_size;
    float         _alpha;
    float         _beta;
    float         _kappa;
    bool          _is_scaled;
};
} // namespace arm_compute
