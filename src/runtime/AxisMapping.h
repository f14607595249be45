// Converts between public tensors, whose fastest dimension is first, and the operators' TensorDescs. The
// errors are worded to follow the tensor's name.
#pragma once

#include "arm_compute/core/ITensorInfo.h"
#include "src/core/Result.h"
#include "src/core/TensorDesc.h"

namespace arm_compute
{
/// Maps a tensor's dimensions to the axes of a TensorDesc.
struct AxisMapping
{
    /// The dimension for each axis, outermost first. The tensor's other dimensions must be 1.
    Dims dimensions;
    /// For an image, the layout that `dimensions` was derived from.
    std::optional<DataLayout> layout{};
    /// Whether the tensor's data_layout() must equal `layout`.
    bool checks_layout = false;
};

namespace axis_mappings
{
/// All six dimensions.
inline AxisMapping any_shape()
{
    return {{5, 4, 3, 2, 1, 0}};
}

/// The axis of any_shape() for `dimension`, or an invalid axis if `dimension` is out of range.
inline int get_axis(std::size_t dimension)
{
    return dimension < MAX_DIMS ? static_cast<int>(MAX_DIMS - 1 - dimension) : max_rank;
}

/// As above, but a negative `dimension` counts back from `info.num_dimensions()`.
inline int get_axis(std::int32_t dimension, const ITensorInfo &info)
{
    return get_axis(dimension + (dimension < 0 ? info.num_dimensions() : 0));
}

/// The first `rank` dimensions.
inline AxisMapping first_dimensions(int rank)
{
    return {any_shape().dimensions.slice(static_cast<int>(MAX_DIMS) - rank, MAX_DIMS)};
}

/// As any_shape(), for a tensor that omits some dimensions of extent 1, each a bit of `omitted`. The tensor's
/// highest dimensions substitute for them.
inline AxisMapping omit_dimensions(unsigned int omitted)
{
    AxisMapping mapping        = any_shape();
    Index       next_dimension = 0;
    Index       substitute     = MAX_DIMS;
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        mapping.dimensions[get_axis(dimension)] =
            (omitted >> dimension & 1) != 0 ? --substitute : next_dimension++;
    }
    return mapping;
}

/// Matrices in up to four batch dimensions.
inline AxisMapping matrices(bool is_transposed)
{
    return is_transposed ? AxisMapping{{5, 4, 3, 2, 0, 1}} : any_shape();
}

inline AxisMapping vector()
{
    return {{0}};
}

/// [N, C, H, W], which also serves a convolution's weights.
inline AxisMapping image(DataLayout layout)
{
    return {layout == DataLayout::NHWC ? Dims{3, 0, 2, 1} : Dims{3, 2, 1, 0}, layout, true};
}

/// [C, H, W].
inline AxisMapping depthwise_weights(DataLayout layout)
{
    AxisMapping mapping = image(layout);
    mapping.dimensions  = mapping.dimensions.slice(1, 4);
    return mapping;
}
} // namespace axis_mappings

/// Checks that a tensor with `tensor_layout` can be read through `mapping`.
Status check_layout(const AxisMapping &mapping, DataLayout tensor_layout);

/// The TensorDesc for `info`, or the reason why the tensor is invalid.
Result<TensorDesc> to_tensor_desc(const AxisMapping &mapping, const ITensorInfo &info, bool is_written);

/// As to_tensor_desc(), before a run. Dynamic dimensions have unknown extents, as do all those of an empty
/// dynamic tensor.
Result<TensorDesc> to_partial_tensor_desc(const AxisMapping &mapping, const ITensorInfo &info,
                                          bool is_written);

/// The tensor shape for an inferred `operand`, or the reason why no tensor can have it.
Result<TensorShape> to_tensor_shape(const AxisMapping &mapping, const TensorDesc &operand);

Status check_data_type(const ITensorInfo &info, DataType type);

/// Checks that `info` has the `type` and `shape` of an inferred output.
Status check_output(const ITensorInfo &info, DataType type, const TensorShape &shape);

/// As check_output(), for a dynamic tensor that is about to take `shape`, so only its static dimensions must
/// match.
Status check_dynamic_output(const ITensorInfo &info, DataType type, const TensorShape &shape);
} // namespace arm_compute
