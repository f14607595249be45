#pragma once

#include "arm_compute/function_info/ActivationLayerInfo.h"
#include "arm_compute/function_info/NormalizationLayerInfo.h"
#include "src/core/OpSchema.h"
#include "src/core/operators/Checks.h"

namespace arm_compute::ops
{
/// exp(beta * x), divided by its sum along an axis.
struct Softmax
{
    /// A negative one counts from the end.
    int   axis = 0;
    float beta = 1;
    /// Computes log-softmax.
    bool is_logarithm = false;
    /// The sum runs over all the later axes too.
    bool spans_later_axes = false;

    Result<DataType> infer_types(const TensorDesc &input) const { return infer_float_type(input); }
    Result<Dims>     infer_shapes(const TensorDesc &input) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true}; }
    bool             may_overwrite(std::size_t /*input*/) const { return true; }
    StrideConstraint get_stride_constraint(std::size_t /*operand*/) const
    {
        return spans_later_axes ? StrideConstraint::Dense : StrideConstraint::Any;
    }
};

/// Divides each element of an image by a power of the sum of its neighbours' squares.
struct LocalResponseNormalization
{
    NormalizationLayerInfo info;
    DataLayout             layout = DataLayout::NHWC;

    Result<DataType> infer_types(const TensorDesc &input) const { return infer_float_type(input); }
    Result<Dims>     infer_shapes(const TensorDesc &input) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true}; }
    StrideConstraint get_stride_constraint(std::size_t /*operand*/) const
    {
        return get_layout_constraint(layout);
    }
};

/// activation(gamma * (x - mean) / sqrt(var + epsilon) + beta), with statistics for each index of axis 1.
struct BatchNormalization
{
    float               epsilon = 0;
    ActivationLayerInfo activation{};

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc &mean, const TensorDesc &var,
                                 const TensorDesc *beta, const TensorDesc *gamma) const;
    Result<Dims>     infer_shapes(const TensorDesc &input, const TensorDesc &mean, const TensorDesc &var,
                                  const TensorDesc *beta, const TensorDesc *gamma) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true}; }
    bool             may_overwrite(std::size_t input) const { return input == 0; }
    StrideConstraint get_stride_constraint(std::size_t operand) const;
};

/// The weights, [output channels, ...], and the bias of a convolution that has a batch normalization folded
/// in.
struct FuseBatchNormalization
{
    float epsilon = 0;

    Result<std::array<DataType, 2>> infer_types(const TensorDesc &weights, const TensorDesc &mean,
                                                const TensorDesc &var, const TensorDesc *beta,
                                                const TensorDesc *gamma, const TensorDesc *bias) const;
    Result<std::array<Dims, 2>>     infer_shapes(const TensorDesc &weights, const TensorDesc &mean,
                                                 const TensorDesc &var, const TensorDesc *beta,
                                                 const TensorDesc *gamma, const TensorDesc *bias) const;
    bool                            may_overwrite(std::size_t /*input*/) const { return true; }
};

/// (x - mean) / sqrt(variance + epsilon) * scale + bias, with the statistics taken over `axis` and all the
/// later axes. The scale and the bias broadcast to the input. The optional second and third outputs are the
/// mean and 1 / sqrt(variance + epsilon), with those axes of extent 1.
struct LayerNormalization
{
    /// A negative one counts from the end.
    int   axis    = -1;
    float epsilon = 0;
    /// If not 0, the only rank that the input may have.
    int rank = 0;

    Result<std::array<DataType, 3>> infer_types(const TensorDesc &input, const TensorDesc *scale,
                                                const TensorDesc *bias) const;
    Result<std::array<Dims, 3>>     infer_shapes(const TensorDesc &input, const TensorDesc *scale,
                                                 const TensorDesc *bias) const;
    OpTraits                        get_traits() const { return {.supports_fp16 = true}; }
    bool                            may_overwrite(std::size_t input) const { return input == 0; }
    StrideConstraint                get_stride_constraint(std::size_t operand) const;
};

/// The same over each group of channels of each batch element of [N, C, ...], with an optional scale and bias
/// for each channel.
struct GroupNormalization
{
    /// Empty for a group for each channel, which is instance normalization.
    std::optional<Index> groups{};
    float                epsilon = 0;
    /// The scale and the bias have a value for each group instead.
    bool scales_groups = false;

    Result<DataType> infer_types(const TensorDesc &input, const TensorDesc *scale,
                                 const TensorDesc *bias) const;
    Result<Dims> infer_shapes(const TensorDesc &input, const TensorDesc *scale, const TensorDesc *bias) const;
    OpTraits     get_traits() const { return {.supports_fp16 = true}; }
    bool         may_overwrite(std::size_t input) const { return input == 0; }
    StrideConstraint get_stride_constraint(std::size_t operand) const;
};
} // namespace arm_compute::ops
