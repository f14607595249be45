// Operators that combine or order the elements along some axes. A negative axis counts from the end.
#pragma once

#include "src/core/operators/Parameters.h"

namespace arm_compute::ops
{
/// Combines the elements along `axes`. Over no elements it gives the operation's identity, or NaN for a mean.
/// Every operation propagates NaN. Integers are combined in 64 bits, which wrap,
/// and their mean and norm round towards zero.
struct Reduce
{
    enum class Operation
    {
        Sum,
        Mean,
        Product,
        Minimum,
        Maximum,
        Norm ///< The root of the sum of the squares.
    };

    /// What is reduced when `axes` is omitted or empty.
    enum class Default
    {
        AllAxes,
        NoAxis,
        SpatialAxes ///< Those after the first two.
    };

    Operation operation = Operation::Sum;
    /// Reduced axes stay, with an extent of 1.
    bool    keeps_axes   = true;
    Default default_axes = Default::AllAxes;

    /// Counted from the start.
    Result<Dims> resolve_reduced_axes(const TensorDesc &input, const TensorDesc *axes) const;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc *axes) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc *axes) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true}; }
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// The S64 position along an axis of its largest or smallest element. A NaN is selected before any number, in
/// both directions.
struct ArgMinMax
{
    bool is_largest = true;
    int  axis       = 0;
    bool keeps_axis = true;
    /// Selects the last of equal elements instead of the first.
    bool prefers_last = false;

    Result<DataType> infer_types(const TensorDesc &input) const;
    Result<Dims>     infer_shapes(const TensorDesc &input) const;
};

struct CumSum
{
    /// Each element's own value is excluded from its sum.
    bool is_exclusive = false;
    bool is_reversed  = false;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc &axis) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc &axis) const;
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// The k largest or smallest elements along an axis, in order, and their S64 positions. Of equal elements the
/// earlier comes first. NaN is larger than any number. Either output may be left out.
struct TopK
{
    bool is_largest = true;
    int  axis       = -1;

    Result<std::array<DataType, 2>> infer_types(const TensorDesc &input, const TensorDesc &k) const;
    Result<std::array<Dims, 2>>     infer_shapes(const TensorDesc &input, const TensorDesc &k) const;
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};
} // namespace arm_compute::ops
