// The enumerations and small parameter objects that the functions take.
#pragma once

#include "arm_compute/core/Coordinates.h"
#include "arm_compute/core/CoreTypes.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/core/QuantizationInfo.h"
#include "arm_compute/core/Rounding.h"
#include "arm_compute/core/Size2D.h"
#include "arm_compute/core/TensorShape.h"
#include "arm_compute/function_info/ActivationLayerInfo.h"
#include "arm_compute/function_info/ConvolutionInfo.h"
#include "arm_compute/function_info/FullyConnectedLayerInfo.h"
#include "arm_compute/function_info/GEMMInfo.h"
#include "arm_compute/function_info/NormalizationLayerInfo.h"
#include "arm_compute/function_info/PoolingLayerInfo.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace arm_compute
{
/// Overflow behaviour of integer arithmetic. It has no effect on floats.
enum class ConvertPolicy
{
    WRAP,
    SATURATE
};

enum class InterpolationPolicy
{
    NEAREST_NEIGHBOR,
    BILINEAR,
    AREA
};

/// The position of the sample point within a pixel.
enum class SamplingPolicy
{
    CENTER,
    TOP_LEFT
};

/// The value of pixels outside an image. UNDEFINED behaves as REPLICATE.
enum class BorderMode
{
    UNDEFINED,
    CONSTANT,
    REPLICATE
};

/// The layer type of the weights passed to FuseBatchNormalization.
enum class FuseBatchNormalizationType
{
    CONVOLUTION,
    DEPTHWISECONVOLUTION
};

enum class TIDEPOOL_EXPORT ComparisonOperation
{
    Equal,
    NotEqual,
    Greater,
    GreaterEqual,
    Less,
    LessEqual
};

enum class ReductionOperation
{
    ARG_IDX_MAX, ///< Index of the first maximum.
    ARG_IDX_MIN, ///< Index of the first minimum.
    MEAN_SUM,    ///< The mean.
    PROD,
    SUM_SQUARE,
    SUM,
    MIN,
    MAX
};

enum class PaddingMode
{
    CONSTANT,
    REFLECT,  ///< Reflection excluding the edge: c b | a b c.
    SYMMETRIC ///< Reflection including the edge: b a | a b c.
};

/// Padding before and after one dimension, in elements.
using PaddingInfo = std::pair<std::uint32_t, std::uint32_t>;
using PaddingList = std::vector<PaddingInfo>;

/// Repeat count per dimension.
using Multiples = std::vector<std::uint32_t>;

/// A step along each dimension, which may be negative.
using BiStrides = Coordinates;

/// Padding on each side of an image, in pixels.
struct TIDEPOOL_EXPORT Padding2D
{
    constexpr Padding2D() = default;
    constexpr Padding2D(std::size_t left_size, std::size_t right_size, std::size_t top_size,
                        std::size_t bottom_size)
        : left(left_size), right(right_size), top(top_size), bottom(bottom_size)
    {
    }

    std::size_t left   = 0;
    std::size_t right  = 0;
    std::size_t top    = 0;
    std::size_t bottom = 0;
};

/// Pixels to crop from each side of an image.
using CropInfo = Padding2D;

/// Border size in elements, along dimensions 0 (left, right) and 1 (top, bottom).
struct TIDEPOOL_EXPORT BorderSize
{
    constexpr BorderSize() = default;
    explicit constexpr BorderSize(unsigned int all) : BorderSize(all, all) {}
    constexpr BorderSize(unsigned int top_bottom, unsigned int left_right)
        : BorderSize(top_bottom, left_right, top_bottom, left_right)
    {
    }
    constexpr BorderSize(unsigned int top_size, unsigned int right_size, unsigned int bottom_size,
                         unsigned int left_size)
        : top(top_size), right(right_size), bottom(bottom_size), left(left_size)
    {
    }

    constexpr bool empty() const { return uniform() && top == 0; }
    constexpr bool uniform() const { return top == right && top == bottom && top == left; }

    constexpr bool operator==(const BorderSize &other) const
    {
        return top == other.top && right == other.right && bottom == other.bottom && left == other.left;
    }
    constexpr bool operator!=(const BorderSize &other) const { return !(*this == other); }

    unsigned int top    = 0;
    unsigned int right  = 0;
    unsigned int bottom = 0;
    unsigned int left   = 0;
};

using PaddingSize = BorderSize;

/// The region of a tensor that holds valid values. The library's functions read and write whole tensors.
struct TIDEPOOL_EXPORT ValidRegion
{
    ValidRegion() = default;
    ValidRegion(const Coordinates &first, const TensorShape &extents) : anchor(first), shape(extents) {}

    int start(unsigned int dimension) const { return anchor[dimension]; }
    int end(unsigned int dimension) const { return anchor[dimension] + static_cast<int>(shape[dimension]); }

    Coordinates anchor;
    TensorShape shape;
};

/// Formatting options of ITensor::print().
struct TIDEPOOL_EXPORT IOFormatInfo
{
    enum class PrintRegion
    {
        ValidRegion,
        NoPadding,
        Full
    };

    enum class PrecisionType
    {
        Default, ///< The stream's precision.
        Custom,  ///< `precision` digits.
        Full     ///< Enough digits to read the value back.
    };

    IOFormatInfo(PrintRegion   region         = PrintRegion::ValidRegion,
                 PrecisionType precision_kind = PrecisionType::Default, unsigned int digits = 10,
                 bool align = true, std::string element_delimiter = " ", std::string row_delimiter = "\n")
        : print_region(region), precision_type(precision_kind), precision(digits),
          element_delim(std::move(element_delimiter)), row_delim(std::move(row_delimiter)),
          align_columns(align)
    {
    }

    PrintRegion   print_region;
    PrecisionType precision_type;
    unsigned int  precision;
    std::string   element_delim;
    std::string   row_delim;
    bool          align_columns;
};
} // namespace arm_compute
