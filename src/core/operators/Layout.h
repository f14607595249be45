// Operators that move elements of any type without changing them. A negative axis counts from the end.
#pragma once

#include "src/core/operators/Parameters.h"

namespace arm_compute::ops
{
struct Identity
{
    Result<StridedView> select(const TensorDesc &input) const { return StridedView{input, input.shape}; }
};

/// Output axis i is input axis `order[i]`. With no order, the axes are reversed.
struct Permute
{
    Dims order;

    Result<StridedView> select(const TensorDesc &input) const;
};

/// Swaps the last two axes, if there are two.
struct TransposeMatrices
{
    Result<StridedView> select(const TensorDesc &input) const;
};

struct Concatenate
{
    int axis = 0;

    Result<DataType> infer_types(TensorDescs inputs) const;
    Result<Dims>     infer_shapes(TensorDescs inputs) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true}; }
    double           count_flops_per_output(TensorDescs /*operands*/) const { return 0; }

    /// Calls `visit(input, slice, offset)` for each input that has elements. `slice` describes its part of
    /// the output, which starts `offset` bytes into that.
    template <typename Visit>
    void for_each_input(TensorDescs operands, const Visit &visit) const
    {
        const TensorDesc &output = operands.back();
        std::size_t       offset = 0;
        for (std::size_t input = 0; input + 1 < operands.size(); ++input)
        {
            const Dims &shape = operands[input].shape;
            if (shape.product() > 0)
            {
                visit(input, TensorDesc{output.type, shape, output.strides}, offset);
            }
            offset += shape[axis] * output.strides[axis] * output.element_size();
        }
    }
};

/// How channels correspond to the pixels (y, x) of blocks in C channels.
enum class BlockOrder
{
    PixelsOuter,  ///< Channel (y * block + x) * C + c.
    ChannelsOuter ///< Channel (c * block + y) * block + x.
};

/// Rearranges channels into blocks of pixels.
struct DepthToSpace
{
    Index      block = 1;
    BlockOrder order = BlockOrder::PixelsOuter;

    Result<StridedView> select(const TensorDesc &input) const;
};

struct SpaceToDepth
{
    Index      block = 1;
    BlockOrder order = BlockOrder::PixelsOuter;

    Result<StridedView> select(const TensorDesc &input) const;
};

/// Takes every `steps`-th element from `starts` up to `ends` along `axes`. Bounds that are negative count
/// from the end, and those outside the axis are moved to it.
struct Slice
{
    Result<StridedView> select(const TensorDesc &input, const TensorDesc &starts, const TensorDesc &ends,
                               const TensorDesc *axes, const TensorDesc *steps) const;
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// Chunk number `index` of `count` along `axis`. Without `sizes` the chunks are equal, except for a smaller
/// last one.
struct SplitOutput
{
    int   axis  = 0;
    Index index = 0;
    Index count = 1;

    Result<StridedView> select(const TensorDesc &input, const TensorDesc *sizes) const;
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// Broadcasts the input together with a shape.
struct Expand
{
    Result<StridedView> select(const TensorDesc &input, const TensorDesc &shape) const;
    OpTraits            get_traits() const { return {.may_enlarge = true}; }
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// Repeats the whole of each axis.
struct Tile
{
    Result<StridedView> select(const TensorDesc &input, const TensorDesc &repeats) const;
    OpTraits            get_traits() const { return {.may_enlarge = true}; }
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};
} // namespace arm_compute::ops
