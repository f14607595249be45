#include "src/core/operators/Layout.h"

namespace arm_compute::ops
{
namespace
{
Status check_block(const TensorDesc &input, Index block)
{
    TIDEPOOL_RETURN_ERROR_IF(block < 1 || block > max_extent,
                             "the block size is {} but must be positive, and at most {}", block, max_extent);
    return check_rank({"the input", &input}, 4, 4);
}

/// The positions along an axis that a slice takes.
struct AxisSlice
{
    Index first;
    Index count;
    Index step;
};

AxisSlice resolve_slice(Index start, Index end, Index step, Index extent)
{
    // With a negative step, the bounds lie one lower. A step longer than the axis selects one element in
    // either direction.
    const Index shift       = step < 0 ? -1 : 0;
    const auto  clamp_bound = [&](Index bound, Index lowest)
    { return std::max(lowest, std::min(bound < 0 ? bound + extent : bound, extent + shift)); };
    const Index first    = clamp_bound(start, 0);
    const Index distance = step < 0 ? first - clamp_bound(end, shift) : clamp_bound(end, shift) - first;
    const Index stride   = std::clamp(step, -extent - 1, extent + 1);
    const Index count    = extent > 0 && distance > 0 ? divide_up(distance, std::abs(stride)) : 0;
    return {count > 0 ? first : 0, count, count > 1 ? stride : 1};
}

void apply_slice(StridedView &view, Index axis, const AxisSlice &axis_slice)
{
    view.offset += axis_slice.first * view.source.strides[axis];
    view.source.strides[axis] *= axis_slice.step;
    view.source.shape[axis] = axis_slice.count;
    view.shape[axis]        = axis_slice.count;
}

Status check_extents(const char *name, const Dims &extents)
{
    for (const Index extent : extents)
    {
        TIDEPOOL_RETURN_ERROR_IF(extent < 0 || extent > max_extent,
                                 "{} holds {}, but each value must be from 0 to {}", name, extent,
                                 max_extent);
    }
    return {};
}
} // namespace

Result<StridedView> Permute::select(const TensorDesc &input) const
{
    Dims axes = order;
    if (order.empty())
    {
        axes = make_axis_list(input.rank());
        std::ranges::reverse(axes);
    }
    TIDEPOOL_TRY(check_rank({"the input", &input}, axes.size(), axes.size()));
    TIDEPOOL_RETURN_ERROR_IF(!std::ranges::is_permutation(axes, make_axis_list(input.rank())),
                             "the permutation must name each of its dimensions once");
    const TensorDesc source = permuted(input, axes);
    return StridedView{source, source.shape};
}

Result<StridedView> TransposeMatrices::select(const TensorDesc &input) const
{
    Dims order = make_axis_list(input.rank());
    std::reverse(order.end() - std::min(input.rank(), 2), order.end());
    return Permute{order}.select(input);
}

Result<DataType> Concatenate::infer_types(TensorDescs inputs) const
{
    TIDEPOOL_RETURN_ERROR_IF(inputs.empty(), "there are no inputs");
    const DataType type = inputs.front().type;
    const auto     other =
        std::ranges::find_if(inputs, [&](const TensorDesc &input) { return input.type != type; });
    TIDEPOOL_RETURN_ERROR_IF(other != inputs.end(), "the type of input {} is {} but that of input 0 is {}",
                             other - inputs.begin(), other->type, type);
    return type;
}

Result<Dims> Concatenate::infer_shapes(TensorDescs inputs) const
{
    const TensorDesc &first = inputs.front();
    TIDEPOOL_ASSIGN_OR_RETURN(const int resolved, resolve_axis(axis, first.rank()));
    Index total_extent = 0;
    Dims  shape        = first.shape;
    for (std::size_t index = 0; index < inputs.size(); ++index)
    {
        const TensorDesc &input = inputs[index];
        shape[resolved]         = input.shape[resolved];
        TIDEPOOL_RETURN_ERROR_IF(!std::ranges::equal(input.shape, shape, are_extents_compatible),
                                 "input {} differs from input 0 in a dimension other than the axis", index);
        // A known extent replaces an unknown one, which is negative.
        std::ranges::transform(shape, input.shape, shape.begin(), std::ranges::max);
        const bool is_total_known = total_extent != unknown_extent && input.shape[resolved] != unknown_extent;
        total_extent              = is_total_known ? total_extent + input.shape[resolved] : unknown_extent;
    }
    shape[resolved] = total_extent;
    return shape;
}

Result<StridedView> DepthToSpace::select(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_block(input, block));
    TIDEPOOL_RETURN_ERROR_IF(
        input.shape[channel_axis] % (block * block) != 0,
        "the input has {} channels, which is not a multiple of {}, the square of the block size",
        input.shape[channel_axis], block * block);
    const Index batch_size = input.shape[batch_axis];
    const Index channels   = input.shape[channel_axis] / (block * block);
    const Index height     = input.shape[height_axis];
    const Index width      = input.shape[width_axis];
    // Splitting an axis is always possible.
    const TensorDesc source =
        order == BlockOrder::PixelsOuter
            ? permuted(*reshaped(input, {batch_size, block, block, channels, height, width}),
                       {0, 3, 4, 1, 5, 2})
            : permuted(*reshaped(input, {batch_size, channels, block, block, height, width}),
                       {0, 1, 4, 2, 5, 3});
    return StridedView{source, {batch_size, channels, height * block, width * block}};
}

Result<StridedView> SpaceToDepth::select(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_block(input, block));
    TIDEPOOL_RETURN_ERROR_IF(input.shape[height_axis] % block != 0 || input.shape[width_axis] % block != 0,
                             "the block size of {} does not divide the input's height and width", block);
    const Index      batch_size = input.shape[batch_axis];
    const Index      channels   = input.shape[channel_axis];
    const Index      height     = input.shape[height_axis] / block;
    const Index      width      = input.shape[width_axis] / block;
    const TensorDesc blocks     = *reshaped(input, {batch_size, channels, height, block, width, block});
    return StridedView{
        permuted(blocks, order == BlockOrder::PixelsOuter ? Dims{0, 3, 5, 1, 2, 4} : Dims{0, 1, 3, 5, 2, 4}),
        {batch_size, std::min(channels * block, max_extent + 1) * block, height, width}};
}

Result<StridedView> Slice::select(const TensorDesc &input, const TensorDesc &starts, const TensorDesc &ends,
                                  const TensorDesc *axes, const TensorDesc *steps) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims begins, read_integer_list({"starts", &starts}));
    const auto read_per_axis_list = [&](const NamedOperand &parameter,
                                        const Dims         &default_list) -> Result<Dims>
    {
        Result<Dims> list = parameter.operand != nullptr ? read_integer_list(parameter) : default_list;
        TIDEPOOL_RETURN_ERROR_IF(list && list->size() != begins.size(), "there are {} starts but {} {}",
                                 begins.size(), list->size(), parameter.name);
        return list;
    };
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims stops, read_per_axis_list({"ends", &ends}, {}));
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims strides,
                              read_per_axis_list({"steps", steps}, Dims::filled(begins.size(), 1)));
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims axis_list,
                              read_per_axis_list({"axes", axes}, make_axis_list(begins.size())));
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims resolved, resolve_axes(axis_list, input.rank()));
    TIDEPOOL_RETURN_ERROR_IF(strides.contains(0), "a step is 0");

    StridedView view{input, input.shape};
    for (int index = 0; index < resolved.size(); ++index)
    {
        const Index axis = resolved[index];
        apply_slice(view, axis,
                    resolve_slice(begins[index], stops[index], strides[index], input.shape[axis]));
    }
    return view;
}

Result<StridedView> SplitOutput::select(const TensorDesc &input, const TensorDesc *sizes) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const int resolved, resolve_axis(axis, input.rank()));
    const Index extent     = input.shape[resolved];
    const Index chunk_size = divide_up(extent, count);
    Range       chunk{index * chunk_size, std::min((index + 1) * chunk_size, extent)};
    if (sizes != nullptr)
    {
        TIDEPOOL_TRY(check_indices({{"the sizes", sizes}}));
        TIDEPOOL_TRY(check_vectors({{"the sizes", sizes}}, count, "outputs"));
        Index total_extent = 0;
        for (Index other = 0; other < count; ++other)
        {
            const Index size = get_integer(*sizes, other);
            TIDEPOOL_TRY(check_extents("the list of sizes", {size}));
            chunk = other == index ? Range{total_extent, total_extent + size} : chunk;
            total_extent += size;
        }
        TIDEPOOL_RETURN_ERROR_IF(total_extent != extent,
                                 "the sizes add up to {} but axis {} has an extent of {}", total_extent,
                                 resolved, extent);
    }
    else if ((count - 1) * chunk_size > extent)
    {
        return make_error("an extent of {} cannot be split into {} parts", extent, count);
    }
    StridedView view{input, input.shape};
    apply_slice(view, resolved, {chunk.size() > 0 ? chunk.first : 0, chunk.size(), 1});
    return view;
}

Result<StridedView> Expand::select(const TensorDesc &input, const TensorDesc &shape) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims requested_shape, read_integer_list({"the shape", &shape}));
    TIDEPOOL_TRY(check_extents("the shape", requested_shape));
    const std::optional<Dims> common = broadcast_shapes(input.shape, requested_shape);
    TIDEPOOL_RETURN_ERROR_IF(!common, "the input does not broadcast with the shape {}", requested_shape);
    return StridedView{broadcast(input, *common), *common};
}

Result<StridedView> Tile::select(const TensorDesc &input, const TensorDesc &repeats) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims counts, read_integer_list({"repeats", &repeats}));
    TIDEPOOL_TRY(check_extents("repeats", counts));
    TIDEPOOL_RETURN_ERROR_IF(counts.size() != input.rank(), "there are {} repeats but the input has {} axes",
                             counts.size(), input.rank());
    StridedView view{{input.type}, input.shape};
    std::ranges::transform(input.shape, counts, view.shape.begin(), std::multiplies());
    if (view.shape.contains(0))
    {
        return StridedView{make_dense(input.type, {0}), view.shape};
    }
    // Each axis gets an outer one with a stride of 0.
    for (int axis = 0; axis < input.rank(); ++axis)
    {
        for (const auto &[extent, stride] :
             {std::pair(counts[axis], Index{0}), std::pair(input.shape[axis], input.strides[axis])})
        {
            if (extent == 1)
            {
                continue;
            }
            TIDEPOOL_RETURN_ERROR_IF(view.source.rank() == max_rank,
                                     "the input and the repeats have more than {} extents above 1 together",
                                     max_rank);
            view.source.shape.push_back(extent);
            view.source.strides.push_back(stride);
        }
    }
    return view;
}
} // namespace arm_compute::ops
