// Operators that write values of their own into some or all of their output.
#pragma once

#include "src/core/operators/Parameters.h"

namespace arm_compute::ops
{
/// Pads axes, or crops them by negative amounts. `amounts` holds the padding before each of `axes`, or of all
/// axes, and then the padding after. `value` has one element, and is 0 if it is omitted or empty. Cropping
/// comes first, and the remainder is reflected or wrapped as often as needed.
struct Pad
{
    enum class Mode
    {
        Constant,
        Edge,
        Reflect,
        Wrap,
        Symmetric ///< Reflects, and repeats the edge.
    };

    /// The padding at each end of an axis. A negative amount crops.
    struct AxisPadding
    {
        Index before;
        Index after;

        /// The number of elements that remain after cropping.
        Index count_kept(Index extent) const
        {
            return std::max<Index>(extent + std::min<Index>(before, 0) + std::min<Index>(after, 0), 0);
        }
    };

    using Padding = std::array<AxisPadding, max_rank>;

    Mode mode = Mode::Constant;

    static Result<Padding> resolve_padding(int rank, const TensorDesc &amounts, const TensorDesc *axes);

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc &amounts, const TensorDesc *value,
                                 const TensorDesc *axes) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc &amounts, const TensorDesc *value,
                                  const TensorDesc *axes) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true, .may_enlarge = true}; }
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// Keeps the upper or lower triangle of each matrix in the last two axes, from the diagonal at offset
/// `diagonal` above the main one, and zeroes the rest.
struct Trilu
{
    bool is_upper = true;

    /// Reads the optional second input, clamped to the limit on extents.
    static Index get_diagonal(const TensorDesc &diagonal)
    {
        return diagonal.is_present() ? std::clamp(get_integer(diagonal, 0), -max_extent, max_extent) : 0;
    }

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc *diagonal) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc *diagonal) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true}; }
    bool             may_overwrite(std::size_t input) const { return input == 0; }
    StrideConstraint get_stride_constraint(std::size_t /*operand*/) const
    {
        return StrideConstraint::InnermostContiguous;
    }
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// start, start + step, and so on, up to but without `limit`.
struct Arange
{
    Result<DataType> infer_types(const TensorDesc &start, const TensorDesc &limit,
                                 const TensorDesc &step) const;
    Result<Dims> infer_shapes(const TensorDesc &start, const TensorDesc &limit, const TensorDesc &step) const;
    InputUsage   get_input_usage(std::size_t /*input*/) const { return InputUsage::Parameter; }
    StrideConstraint get_stride_constraint(std::size_t operand) const
    {
        return operand < 3 ? StrideConstraint::Any : StrideConstraint::InnermostContiguous;
    }
};
} // namespace arm_compute::ops
