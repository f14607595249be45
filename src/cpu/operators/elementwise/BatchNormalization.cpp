#include "src/core/operators/Normalization.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/elementwise/Elementwise.h"
#include "src/cpu/operators/elementwise/ElementwiseLoop.h"

#include <cmath>

namespace arm_compute::cpu
{
namespace
{
/// The first five inputs of both operators.
enum Input
{
    values,
    mean,
    var,
    beta,
    gamma
};

/// One value for each channel, as an operand that broadcasts over `trailing_axis_count` more axes.
TensorDesc make_channel_desc(Index channels, int trailing_axis_count)
{
    Dims shape = Dims::filled(1 + trailing_axis_count, 1);
    shape[0]   = channels;
    return make_dense(DataType::F32, shape);
}

/// The element `channel` of an optional vector, or `default_value` if it is absent.
float read_optional(View vector, Index channel, float default_value)
{
    return vector.handle != nullptr ? vector.as<float>()[channel] : default_value;
}

/// Writes gamma / sqrt(var + epsilon) for each channel, and after those, beta.
void write_factors_and_shifts(Views views, Index channels, float epsilon, float *dst)
{
    for (Index channel = 0; channel < channels; ++channel)
    {
        dst[channel] =
            read_optional(views[gamma], channel, 1) / std::sqrt(views[var].as<float>()[channel] + epsilon);
        dst[channels + channel] = read_optional(views[beta], channel, 0);
    }
}

class BatchNormalization final : public CpuOperator
{
public:
    explicit BatchNormalization(const ops::BatchNormalization &attributes)
        : _epsilon(attributes.epsilon), _activation(attributes.activation)
    {
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _channels                  = operands[values].shape[channel_axis];
        const TensorDesc statistic = make_channel_desc(_channels, operands[values].rank() - 2);
        _loop = ElementwiseLoop({operands[values], statistic, statistic, statistic}, operands.back(),
                                thread_count);
        return 2 * _channels * sizeof(float);
    }

    void run(Views views, const RunContext &context) const override
    {
        auto *const factors = context.workspace.as<float>();
        write_factors_and_shifts(views, _channels, _epsilon, factors);
        _loop.run(
            context,
            std::array{views[values], views[mean], View{factors}, View{factors + _channels}, views.back()},
            [&](const ElementwiseBlock &block)
            { run_elementwise_kernel(ElementwiseOp::Normalize, 1, _activation, block); });
    }

private:
    float           _epsilon;
    FusedActivation _activation;
    Index           _channels = 0;
    ElementwiseLoop _loop;
};

class FuseBatchNormalization final : public CpuOperator
{
public:
    explicit FuseBatchNormalization(const ops::FuseBatchNormalization &attributes)
        : _epsilon(attributes.epsilon)
    {
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _channels = operands[values].shape[0];
        _loop = ElementwiseLoop({operands[values], make_channel_desc(_channels, operands[values].rank() - 1)},
                                operands[fused_weights], thread_count);
        return 2 * _channels * sizeof(float);
    }

    void run(Views views, const RunContext &context) const override
    {
        // The fused bias is buffered in the workspace, as either output may alias an input.
        auto *const  factors = context.workspace.as<float>();
        float *const biases  = factors + _channels;
        write_factors_and_shifts(views, _channels, _epsilon, factors);
        for (Index channel = 0; channel < _channels; ++channel)
        {
            biases[channel] += (read_optional(views[bias], channel, 0) - views[mean].as<float>()[channel]) *
                               factors[channel];
        }
        _loop.run(context, std::array{views[values], View{factors}, views[fused_weights]},
                  [](const ElementwiseBlock &block)
                  { run_elementwise_kernel(ElementwiseOp::Multiply, 1, {}, block); });
        std::copy_n(biases, _channels, views[fused_bias].as<float>());
    }

private:
    enum
    {
        bias = gamma + 1,
        fused_weights,
        fused_bias
    };

    float           _epsilon;
    Index           _channels = 0;
    ElementwiseLoop _loop;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(BatchNormalization, BatchNormalization);
TIDEPOOL_REGISTER_CPU_OPERATOR(FuseBatchNormalization, FuseBatchNormalization);
} // namespace arm_compute::cpu
