// Building blocks for the functions that only select and reorder elements.
#pragma once

#include "src/functions/Call.h"

namespace arm_compute::functions
{
/// One schema for all such functions, each of which supplies its own view.
struct ViewOp
{
    Result<StridedView> select(const TensorDesc &input) const { return select_view(input); }

    std::function<Result<StridedView>(const TensorDesc &)> select_view;
};

inline Call<ViewOp> make_view_call(const char *name, Argument input, Argument output, ViewOp attributes,
                                   const Status &options = {}, const AxisMapping &mapping = any_shape())
{
    return {name,
            std::move(attributes),
            {make_input("input", input, mapping), make_output("output", output, mapping)},
            options};
}

/// Repeats one element over the whole of the output.
struct BroadcastScalar
{
    Result<StridedView> select(const TensorDesc &value, const TensorDesc &output) const
    {
        return StridedView{broadcast(value, output.shape), output.shape};
    }
};

/// Describes `list`, which must outlive the result, as an S64 parameter.
inline TensorDesc make_list_parameter(const Dims &list)
{
    return {.type = DataType::S64, .shape = {list.size()}, .strides = {1}, .values = list.begin()};
}

/// The bounds of an ops::Slice along each axis of any_shape(). By default they select everything.
struct SliceBounds
{
    /// Bounds that lie beyond any axis, at either end.
    static constexpr Index past_end     = max_extent;
    static constexpr Index before_begin = -max_extent - 1;

    Result<StridedView> operator()(const TensorDesc &input) const
    {
        const TensorDesc step_list = make_list_parameter(steps);
        return ops::Slice().select(input, make_list_parameter(starts), make_list_parameter(ends), nullptr,
                                   &step_list);
    }

    Dims starts = Dims::filled(MAX_DIMS, 0);
    Dims ends   = Dims::filled(MAX_DIMS, past_end);
    Dims steps  = Dims::filled(MAX_DIMS, 1);
};
} // namespace arm_compute::functions
