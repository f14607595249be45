#include "src/core/operators/Convolution.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/convolution/SlidingWindowDriver.h"
#include "src/cpu/operators/layout/NchwChannelAdapter.h"

namespace arm_compute::cpu
{
namespace
{
class DepthwiseConvolution final : public RowTiledOperator
{
public:
    explicit DepthwiseConvolution(const ops::DepthwiseConvolution &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        return _sliding_window.reshape(get_window_attributes(operands), operands.front(), operands.back(),
                                       thread_count);
    }

    void run(Views views, const RunContext &context) const override
    {
        _sliding_window.run(
            {views[0].as<float>(), views[1].as<float>(), views[2].as<float>(), views[3].as<float>()},
            context);
    }

    std::size_t reshape_for_row_tiles(TensorDescs operands, Index /*rows*/, Index /*columns*/) override
    {
        return _sliding_window.reshape_for_row_tiles(get_window_attributes(operands), operands.front(),
                                                     operands.back());
    }

    void run_row_tile(const RowTile &row_tile, Views views, View scratch) const override
    {
        _sliding_window.run_row_tile(row_tile, views[1].as<float>(), views[2].as<float>(), scratch);
    }

private:
    SlidingWindowDriver::Attributes get_window_attributes(TensorDescs operands) const
    {
        const TensorDesc        &input   = operands[0];
        const TensorDesc        &weights = operands[1];
        const ops::SlidingWindow window  = _attributes.window.on(input, weights.shape[1], weights.shape[2]);
        return {.layout         = _attributes.layout,
                .y              = {window.y, weights.shape[1], input.shape[height_axis]},
                .x              = {window.x, weights.shape[2], input.shape[width_axis]},
                .weight_strides = weights.strides,
                .activation     = FusedActivation(_attributes.activation)};
    }

    ops::DepthwiseConvolution _attributes;
    SlidingWindowDriver       _sliding_window;
};
} // namespace

std::unique_ptr<Operator> create(const ops::DepthwiseConvolution &attributes)
{
    return create_channelwise<DepthwiseConvolution>(attributes);
}
} // namespace arm_compute::cpu
