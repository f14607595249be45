// The coordinates of the four channels that a work-item computes.
#include "src/gpu/cl/kernels/common/StencilArguments.h"
#include "src/gpu/cl/kernels/common/deferred_load.cl"
#include "src/gpu/cl/kernels/fusion/fused_epilogue.cl"

typedef struct
{
    int image;
    int channel;
    int y;
    int x;
    /// The number of channels from `channel` on.
    int length;
} Vec4Coord;

INLINE Vec4Coord get_vec4_coord(const Stencil *stencil, int linear_index)
{
    Vec4Coord coord;
    coord.channel = 4 * fast_divmod(&linear_index, stencil->fast_channels);
    coord.x       = fast_divmod(&linear_index, stencil->columns);
    coord.y       = fast_divmod(&linear_index, stencil->rows);
    coord.channel += 4 * fast_divmod(&linear_index, stencil->slow_channels);
    coord.image  = linear_index;
    coord.length = stencil->channels - coord.channel;
    return coord;
}

INLINE int get_plane_offset(ImageStrides strides, Vec4Coord coord)
{
    return coord.image * strides.image + coord.channel * strides.channel;
}

INLINE int get_pixel_offset(ImageStrides strides, int y, int x)
{
    return y * strides.y + x * strides.x;
}

INLINE int get_vec4_offset(ImageStrides strides, Vec4Coord coord)
{
    return get_plane_offset(strides, coord) + get_pixel_offset(strides, coord.y, coord.x);
}

/// The four channel planes of a vec4.
typedef struct
{
    const global Element *start;
    /// The planes' offsets from `start`. Out-of-range channels repeat the last one.
    int4 lanes;
    /// Whether every pixel has an aligned vector of four.
    bool has_vectors;
} Planes;

INLINE Planes get_planes(const global Element *image, ImageStrides strides, Vec4Coord coord)
{
    Planes planes;
    planes.start       = image + get_plane_offset(strides, coord);
    planes.lanes       = get_lane_offsets(strides.channel, coord.length);
    planes.has_vectors = is_vector_access(planes.start, strides.channel, coord.length, strides.y | strides.x);
    return planes;
}

/// As fetch4(), at an offset within the planes.
INLINE uint4 fetch_pixel(bool is_vector, Planes planes, int offset)
{
    return fetch4(is_vector, planes.start, offset, planes.lanes);
}

#define STORE_OUTPUT_VEC4(values, stencil, coord, name)                                         \
    STORE_OUTPUT(values, ELEMENTS(Element, name) + get_vec4_offset((stencil).output, coord),    \
                 (stencil).output.channel,                                                      \
                 (coord.image * (stencil).y.outputs + coord.y) * (stencil).x.outputs + coord.x, \
                 coord.channel, coord.length)

/// The input position of `tap` for position `output`.
INLINE int get_input_position(StencilAxis axis, int output, int tap)
{
    return output * axis.stride - axis.pad_before + tap * axis.dilation.value;
}

/// Counts the taps of `output` that lie before the input `position`.
INLINE int count_taps_before(StencilAxis axis, int output, int position)
{
    const int distance = position - get_input_position(axis, output, 0);
    return distance > 0 ? min(fast_divide(distance - 1, axis.dilation) + 1, axis.taps) : 0;
}

/// The taps [begin, end).
typedef struct
{
    int begin;
    int end;
} TapRange;

/// The taps that lie inside the input.
INLINE TapRange get_valid_taps(StencilAxis axis, int output)
{
    const TapRange taps = {count_taps_before(axis, output, 0), count_taps_before(axis, output, axis.inputs)};
    return taps;
}

/// The input offset, within a plane, of a valid tap.
INLINE int get_tap_offset(const Stencil *stencil, Vec4Coord coord, int row, int column)
{
    return get_pixel_offset(stencil->input, get_input_position(stencil->y, coord.y, row),
                            get_input_position(stencil->x, coord.x, column));
}
