#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/core/Size2D.h"
#include "arm_compute/function_info/ActivationLayerInfo.h"

#include <utility>

namespace arm_compute
{
/// Describes convolution weights. The library reads their extents from the tensor and rejects reshaped
/// weights, so the default is sufficient.
class TIDEPOOL_EXPORT WeightsInfo
{
public:
    WeightsInfo() = default;
    WeightsInfo(bool are_reshaped, unsigned int kernel_width, unsigned int kernel_height,
                unsigned int num_kernels, bool retain_internal_weights = false,
                WeightFormat weight_format = WeightFormat::UNSPECIFIED)
        : _are_reshaped(are_reshaped), _kernel_size(kernel_width, kernel_height), _num_kernels(num_kernels),
          _retain_internal_weights(retain_internal_weights), _weight_format(weight_format)
    {
    }

    bool                                  are_reshaped() const { return _are_reshaped; }
    unsigned int                          num_kernels() const { return _num_kernels; }
    unsigned int                          kernel_width() const { return _kernel_size.first; }
    unsigned int                          kernel_height() const { return _kernel_size.second; }
    std::pair<unsigned int, unsigned int> kernel_size() const { return _kernel_size; }
    bool                                  retain_internal_weights() const { return _retain_internal_weights; }
    WeightFormat                          weight_format() const { return _weight_format; }

    void set_weight_format(WeightFormat weight_format) { _weight_format = weight_format; }

private:
    bool                                  _are_reshaped = false;
    std::pair<unsigned int, unsigned int> _kernel_size;
    unsigned int                          _num_kernels             = 0;
    bool                                  _retain_internal_weights = false;
    WeightFormat                          _weight_format           = WeightFormat::UNSPECIFIED;
};

/// A depthwise convolution's attributes.
struct TIDEPOOL_EXPORT ConvolutionInfo
{
    ConvolutionInfo() = default;
    ConvolutionInfo(const PadStrideInfo &pad_stride, unsigned int multiplier,
                    const ActivationLayerInfo &activation, const Size2D &kernel_dilation)
        : pad_stride_info(pad_stride), depth_multiplier(multiplier), act_info(activation),
          dilation(kernel_dilation)
    {
    }

    PadStrideInfo       pad_stride_info;
    unsigned int        depth_multiplier = 1;
    ActivationLayerInfo act_info;
    Size2D              dilation{1, 1};
};
} // namespace arm_compute
