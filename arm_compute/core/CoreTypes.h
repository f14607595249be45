// Element types, layouts, and the geometry of a sliding window.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/Half.h"
#include "arm_compute/core/Strides.h"

#include <utility>

namespace arm_compute
{
/// Output dimension i is input dimension `permutation[i]`.
using PermutationVector = Strides;

enum class Format
{
    UNKNOWN,
    U8,
    S16,
    U16,
    S32,
    U32,
    S64,
    U64,
    BFLOAT16,
    F16,
    F32,
    UV88,
    RGB888,
    RGBA8888,
    YUV444,
    YUYV422,
    NV12,
    NV21,
    IYUV,
    UYVY422
};

enum class DataType
{
    UNKNOWN,
    U8,
    S8,
    QSYMM8,
    QASYMM8,
    QASYMM8_SIGNED,
    QSYMM8_PER_CHANNEL,
    U16,
    S16,
    QSYMM16,
    QASYMM16,
    U32,
    S32,
    U64,
    S64,
    BFLOAT16,
    F16,
    F32,
    F64,
    SIZET,
    BOOL ///< One byte: 0 is false, nonzero is true. Only graphs use it.
};

enum class DataLayout
{
    UNKNOWN,
    NCHW,
    NHWC,
    NCDHW,
    NDHWC
};

enum class DataLayoutDimension
{
    CHANNEL,
    HEIGHT,
    WIDTH,
    DEPTH,
    BATCHES
};

enum class DimensionRoundingType
{
    FLOOR,
    CEIL
};

/// Weights are always passed unpacked; the library selects the packed format.
enum class WeightFormat
{
    UNSPECIFIED = 0x1,
    ANY         = 0x2,
    OHWI        = 0x100100
};

/// Whether a tensor's values may change between runs. docs/porting.md says what each state means for
/// weights.
enum class Constness
{
    Unstated,
    Constant,
    Variable
};

/// The stride and zero padding of a sliding window.
class TIDEPOOL_EXPORT PadStrideInfo
{
public:
    PadStrideInfo(unsigned int stride_x = 1, unsigned int stride_y = 1, unsigned int pad_x = 0,
                  unsigned int pad_y = 0, DimensionRoundingType round = DimensionRoundingType::FLOOR)
        : PadStrideInfo(stride_x, stride_y, pad_x, pad_x, pad_y, pad_y, round)
    {
    }

    PadStrideInfo(unsigned int stride_x, unsigned int stride_y, unsigned int pad_left, unsigned int pad_right,
                  unsigned int pad_top, unsigned int pad_bottom, DimensionRoundingType round)
        : _stride(stride_x, stride_y), _pad_left(pad_left), _pad_right(pad_right), _pad_top(pad_top),
          _pad_bottom(pad_bottom), _round(round)
    {
    }

    /// (x, y).
    std::pair<unsigned int, unsigned int> stride() const { return _stride; }
    /// (left, top).
    std::pair<unsigned int, unsigned int> pad() const { return {_pad_left, _pad_top}; }

    unsigned int          pad_left() const { return _pad_left; }
    unsigned int          pad_right() const { return _pad_right; }
    unsigned int          pad_top() const { return _pad_top; }
    unsigned int          pad_bottom() const { return _pad_bottom; }
    DimensionRoundingType round() const { return _round; }

    bool has_padding() const { return (_pad_left | _pad_right | _pad_top | _pad_bottom) != 0; }
    bool padding_is_symmetric() const { return _pad_left == _pad_right && _pad_top == _pad_bottom; }

private:
    std::pair<unsigned int, unsigned int> _stride;
    unsigned int                          _pad_left;
    unsigned int                          _pad_right;
    unsigned int                          _pad_top;
    unsigned int                          _pad_bottom;
    DimensionRoundingType                 _round;
};
} // namespace arm_compute
