#include "src/core/operators/Reshaping.h"

#include "src/core/PartialShapes.h"
#include "src/core/Saturating.h"

namespace arm_compute::ops
{
Result<StridedView> Reshape::select(const TensorDesc &input, const TensorDesc *output) const
{
    TIDEPOOL_RETURN_ERROR_IF(output == nullptr, "the output needs the shape that the input is to take");
    TIDEPOOL_RETURN_ERROR_IF(
        output->element_count() != input.element_count() && !output->shape.contains(unknown_view_extent) &&
            !input.shape.contains(unknown_view_extent),
        "the output has {} elements but the input has {}", output->element_count(), input.element_count());
    return StridedView{input, output->shape};
}

Result<StridedView> ReshapeTo::select(const TensorDesc &input, const TensorDesc &shape) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims requested, read_integer_list({"the shape", &shape}));
    Dims          extents         = requested;
    Index        *inferred_extent = nullptr;
    std::uint64_t product         = 1;
    for (int axis = 0; axis < extents.size(); ++axis)
    {
        Index     &extent = extents[axis];
        const bool copies = extent == 0 && copies_zeros;
        TIDEPOOL_RETURN_ERROR_IF(extent < (inferred_extent == nullptr ? -1 : 0) ||
                                     (copies && axis >= input.rank()),
                                 "the shape {} has a {} that stands for nothing", requested, extent);
        extent          = copies ? input.shape[axis] : extent;
        inferred_extent = extent < 0 ? &extent : inferred_extent;
        product         = extent < 0 ? product : saturating_multiply(product, extent);
    }

    const auto count = static_cast<std::uint64_t>(input.element_count());
    TIDEPOOL_RETURN_ERROR_IF(inferred_extent != nullptr ? product == 0 || count % product != 0
                                                        : product != count,
                             "the input's {} elements do not fit the shape {}", count, requested);
    if (inferred_extent != nullptr)
    {
        *inferred_extent = static_cast<Index>(count / product);
    }
    return StridedView{input, extents};
}

Result<StridedView> Flatten::select(const TensorDesc &input) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const int split_axis,
                              axis == input.rank() ? axis : resolve_axis(axis, input.rank()));
    return StridedView{
        input,
        {input.shape.slice(0, split_axis).product(), input.shape.slice(split_axis, input.rank()).product()}};
}

Result<StridedView> Squeeze::select(const TensorDesc &input, const TensorDesc *axes) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims requested,
                              axes != nullptr ? read_integer_list({"axes", axes}) : Dims());
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims dropped, resolve_axes(requested, input.rank()));
    Dims shape;
    for (int axis = 0; axis < input.rank(); ++axis)
    {
        const Index extent = input.shape[axis];
        if (dropped.empty() ? extent != 1 : !dropped.contains(axis))
        {
            shape.push_back(extent);
        }
        else if (extent != 1)
        {
            return make_error("axis {} has an extent of {}, so it cannot be dropped", axis, extent);
        }
    }
    return StridedView{input, shape};
}

Result<StridedView> Unsqueeze::select(const TensorDesc &input, const TensorDesc &axes) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims requested, read_integer_list({"axes", &axes}));
    const int rank = input.rank() + requested.size();
    TIDEPOOL_RETURN_ERROR_IF(rank > max_rank, "the output would have {} axes, but the limit is {}", rank,
                             max_rank);
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims added, resolve_axes(requested, rank));
    Dims shape;
    for (int axis = 0, input_axis = 0; axis < rank; ++axis)
    {
        shape.push_back(added.contains(axis) ? 1 : input.shape[input_axis++]);
    }
    return StridedView{input, shape};
}

Result<Dims> ShapeOf::compute_values(TensorDescs operands) const
{
    const TensorDesc &input      = operands.front();
    const auto        clamp_axis = [rank = Index{input.rank()}](Index axis)
    { return static_cast<int>(std::clamp<Index>(axis < 0 ? axis + rank : axis, 0, rank)); };
    const Dims extents = input.shape.slice(clamp_axis(first), std::max(clamp_axis(first), clamp_axis(last)));
    return multiplies ? Dims{extents.product()} : extents;
}

Result<Dims> ShapeOf::infer_shapes(const TensorDesc &input) const
{
    return multiplies ? Dims() : Dims{compute_values({&input, 1})->size()};
}

Result<Dims> ShapeList::compute_values(TensorDescs operands) const
{
    Dims list = entries;
    for (int index = 0; index < list.size(); ++index)
    {
        if (sources[index] != constant)
        {
            const Dims &shape = operands[sources[index]].shape;
            TIDEPOOL_ASSIGN_OR_RETURN(const int axis, resolve_axis(entries[index], shape.size()));
            list[index] = shape[axis];
        }
    }
    return list;
}

Result<Dims> ShapeList::infer_shapes(TensorDescs inputs) const
{
    TIDEPOOL_TRY(compute_values(inputs));
    return Dims{entries.size()};
}
} // namespace arm_compute::ops
