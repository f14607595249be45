#include "src/core/operators/Normalization.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/elementwise/Arguments.h"
#include "src/gpu/cl/operators/layout/StridedCopy.h"

namespace arm_compute::gpu
{
namespace
{
/// The first five inputs of both operators.
enum NormalizationInput
{
    values_input,
    mean_input,
    var_input,
    beta_input,
    gamma_input
};

/// A loop over `values` and the operator's four per-channel vectors, which lie along `axis` of the output.
ElementwiseLoop make_normalization_loop(const TensorDesc &values, TensorDescs operands, Index axis,
                                        const TensorDesc &output)
{
    std::array<TensorDesc, gamma_input + 1> inputs{values};
    for (const NormalizationInput vector : {mean_input, var_input, beta_input, gamma_input})
    {
        if (operands[vector].is_present())
        {
            inputs[vector]               = make_coordinate_operand(axis, output.shape);
            inputs[vector].strides[axis] = operands[vector].strides[-1];
        }
    }
    return make_elementwise_loop(output, inputs, vec4_run_length);
}

Kernel make_normalization_kernel(const Context &context, DataType float_type)
{
    return {context, "batch_normalization.cl", "batch_normalize", get_storage_option(float_type)};
}

class BatchNormalization final : public GpuOperator
{
public:
    BatchNormalization(const Context &context, const ops::BatchNormalization &attributes, DataType float_type)
        : GpuOperator(context), _kernel(make_normalization_kernel(context, float_type)),
          _epsilon(attributes.epsilon), _activation(make_activation(attributes.activation))
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        _kernel.launch(_kernel.make_grid(_loop.run_count), _loop, _epsilon, _activation, views[values_input],
                       views[mean_input], views[var_input], views[beta_input], views[gamma_input],
                       views.back());
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        _loop = make_normalization_loop(operands[values_input], operands, channel_axis, operands.back());
        return 0;
    }

    Kernel          _kernel;
    float           _epsilon;
    Activation      _activation;
    ElementwiseLoop _loop{};
};

/// The fused bias is the old one normalized, and the fused weights are the old ones normalized with no mean
/// or beta.
class FuseBatchNormalization final : public GpuOperator
{
public:
    FuseBatchNormalization(const Context &context, const ops::FuseBatchNormalization &attributes,
                           DataType float_type)
        : GpuOperator(context), _kernel(make_normalization_kernel(context, float_type)), _copy(context),
          _epsilon(attributes.epsilon)
    {
    }

    void enqueue(Views views, View workspace) const override
    {
        const auto normalize =
            [&](const ElementwiseLoop &loop, View values, View mean, View beta, View output)
        {
            _kernel.launch(_kernel.make_grid(loop.run_count), loop, _epsilon, make_activation({}), values,
                           mean, views[var_input], beta, views[gamma_input], output);
        };
        // The fused bias is staged in the workspace, as either output may overwrite an input.
        normalize(_bias_loop, views[bias_input], views[mean_input], views[beta_input], workspace);
        normalize(_weights_loop, views[values_input], {}, {}, views[fused_weights]);
        _copy.run(_bias_copy, workspace, views[fused_bias]);
    }

private:
    enum
    {
        bias_input = gamma_input + 1,
        fused_weights,
        fused_bias
    };

    std::size_t plan(TensorDescs operands) override
    {
        const TensorDesc staged_bias = make_dense_like(operands[fused_bias]);
        _bias_loop    = make_normalization_loop(operands[bias_input], operands, 0, staged_bias);
        _weights_loop = make_normalization_loop(operands[values_input], operands, 0, operands[fused_weights]);
        _bias_copy    = _copy.plan(staged_bias, operands[fused_bias]);
        return staged_bias.element_count() * staged_bias.element_size();
    }

    Kernel            _kernel;
    StridedCopy       _copy;
    float             _epsilon;
    ElementwiseLoop   _bias_loop{};
    ElementwiseLoop   _weights_loop{};
    StridedCopy::Plan _bias_copy;
};
} // namespace

TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(BatchNormalization, BatchNormalization);
TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(FuseBatchNormalization, FuseBatchNormalization);
} // namespace arm_compute::gpu
