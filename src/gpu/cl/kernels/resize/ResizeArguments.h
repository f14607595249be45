// Resize and Interpolate are one kernel. They differ in how each axis finds the taps of an output position.
#pragma once

#include "src/gpu/cl/kernels/elementwise/ElementwiseArguments.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

/// The first three are in the order of Interpolate::Filter.
enum
{
    filter_nearest,
    filter_linear,
    filter_cubic,
    filter_area
};

enum
{
    /// As QuantizedResize::unit.
    bilinear_unit = 2048
};

/// Resize's rational coordinate transform: (position * step + start) / denominator.
typedef struct
{
    int         step;
    int         start;
    FastDivisor denominator;
} RationalTransform;

/// Interpolate's coordinate transform, with the attributes that select the taps around a source coordinate.
typedef struct
{
    float bias;
    float span;
    float factor;
    float divisor;
    float offset;
    float lag;
    int   is_rounded_once;

    float rounding_threshold;
    float unit;
    float radius;
    int   extrapolates;
    int   excludes_outside;
} FloatTransform;

/// A 64-bit integer in 32-bit members.
typedef struct
{
    int          high_bits;
    unsigned int low_bits;
} SplitInt64;

/// As Interpolate::NearestIndexMap.
typedef struct
{
    SplitInt64 step;
    SplitInt64 start;
    SplitInt64 denominator;
    int        sampled_begin;
    int        sampled_end;
} NearestIndexMap;

/// Which member of a ResizeAxis maps output indices to the input.
enum
{
    coordinates_float,
    coordinates_rational,
    coordinates_nearest
};

typedef struct
{
    int               inputs;
    int               input_stride;
    int               filter;
    int               coordinate_mode;
    RationalTransform exact;
    FloatTransform    floating;
    NearestIndexMap   nearest;
} ResizeAxis;

typedef struct
{
    ResizeAxis y;
    ResizeAxis x;
    float      cubic_coefficient;
    /// If 0, a tap outside the input replicates the edge.
    int has_border;
    /// The value of the border, or of an extrapolated output.
    float fill_value;
    /// The element size in bytes for types that are copied without interpolation, and otherwise 0.
    int raw_element_size;
} ResizeArguments;

/// The operands of the kernels' ElementwiseLoop. The last four are coordinates, with no memory.
enum
{
    resize_output,
    /// The start of a plane.
    resize_input,
    resize_y,
    resize_x,
    /// The row and column for a fused epilogue.
    resize_row,
    resize_column
};

/// An element of that loop is a block that shares the computation of taps: up to four lanes along an axis
/// that is not resized, by several rows along y.
typedef struct
{
    int block_size;
    /// The extent of the whole axis.
    int extent;
    int strides[max_loop_operands];
} ResizeBlockAxis;

typedef struct
{
    ResizeBlockAxis lanes;
    ResizeBlockAxis rows;
} ResizeBlock;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
