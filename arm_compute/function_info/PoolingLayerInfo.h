#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/core/Size2D.h"

namespace arm_compute
{
enum class PoolingType
{
    MAX,
    AVG,
    L2 ///< The root of the mean square.
};

struct TIDEPOOL_EXPORT PoolingLayerInfo
{
    PoolingLayerInfo() = default;

    /// The stride is 1 unless `pad_stride` says otherwise.
    explicit PoolingLayerInfo(PoolingType type, Size2D size, DataLayout layout, PadStrideInfo pad_stride = {},
                              bool excludes_padding = false, bool mixed_precision = false,
                              bool inf_as_limit = true, bool kernel_indices = false)
        : pool_type(type), pool_size(size), data_layout(layout), pad_stride_info(pad_stride),
          exclude_padding(excludes_padding), fp_mixed_precision(mixed_precision),
          use_inf_as_limit(inf_as_limit), use_kernel_indices(kernel_indices)
    {
    }

    explicit PoolingLayerInfo(PoolingType type, unsigned int size, DataLayout layout,
                              PadStrideInfo pad_stride = {}, bool excludes_padding = false,
                              bool mixed_precision = false, bool inf_as_limit = true,
                              bool kernel_indices = false)
        : PoolingLayerInfo(type, Size2D(size, size), layout, pad_stride, excludes_padding, mixed_precision,
                           inf_as_limit, kernel_indices)
    {
    }

    /// Global pooling: one window that covers the whole input plane.
    explicit PoolingLayerInfo(PoolingType type, DataLayout layout)
        : pool_type(type), data_layout(layout), is_global_pooling(true)
    {
    }

    // Overloads for older ACL programs, which use the tensors' own data layout.
    explicit PoolingLayerInfo(PoolingType type, Size2D size, PadStrideInfo pad_stride = {},
                              bool excludes_padding = false)
        : PoolingLayerInfo(type, size, DataLayout::UNKNOWN, pad_stride, excludes_padding)
    {
    }

    explicit PoolingLayerInfo(PoolingType type, unsigned int size, PadStrideInfo pad_stride = {},
                              bool excludes_padding = false)
        : PoolingLayerInfo(type, Size2D(size, size), pad_stride, excludes_padding)
    {
    }

    explicit PoolingLayerInfo(PoolingType type) : PoolingLayerInfo(type, DataLayout::UNKNOWN) {}

    PoolingType pool_type = PoolingType::MAX;
    Size2D      pool_size;
    /// Overrides the tensors' own layout, unless it is UNKNOWN.
    DataLayout    data_layout = DataLayout::UNKNOWN;
    PadStrideInfo pad_stride_info;
    /// Whether an average excludes padding from its divisor.
    bool exclude_padding    = false;
    bool is_global_pooling  = false;
    bool fp_mixed_precision = false;
    /// Whether the initial value of MAX is negative infinity (true) or the lowest finite value (false).
    bool use_inf_as_limit = true;
    /// Whether output indices are relative to the window (true) or to the input image (false).
    bool use_kernel_indices = false;
};
} // namespace arm_compute
