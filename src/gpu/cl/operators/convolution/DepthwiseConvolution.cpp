#include "src/core/ErrorFormat.h"
#include "src/core/operators/Convolution.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/common/Stencil.h"
#include "src/gpu/cl/operators/gemm/AccumulatorConfig.h"

#include <vector>

namespace arm_compute::gpu
{
namespace
{
/// A late layer at batch size 1 has only a few thousand tiles, which small work-groups spread over more
/// compute units.
constexpr Index depthwise_group_size = 64;

class DepthwiseConvolution final : public GpuOperator
{
public:
    DepthwiseConvolution(const Context &context, const ops::DepthwiseConvolution &attributes,
                         const AccumulatorConfig &accumulator, Epilogue *epilogue = nullptr)
        : GpuOperator(context, epilogue), _attributes(attributes), _accumulator(accumulator),
          _generic_kernel(context, "depthwise.cl", "depthwise_generic",
                          get_storage_option(accumulator.get_storage_type()), epilogue)
    {
        const ops::WindowAxis &vertical = attributes.window.y;
        if (attributes.multiplier == 1 && vertical.dilation == 1 &&
            (vertical.stride == 1 || vertical.stride == 2))
        {
            const std::string options = format_text("-DSTRIDE={}{}", vertical.stride,
                                                    get_storage_option(accumulator.get_storage_type()));
            for (const auto &[size, name] : {std::pair(3, "depthwise_tiled_3x3"),
                                             {5, "depthwise_tiled_5x5"},
                                             {7, "depthwise_tiled_7x7"}})
            {
                _tiled_kernels.push_back({size, {context, "depthwise_tiled.cl", name, options, epilogue}});
            }
        }
    }

    bool accepts_any_strides(std::size_t operand) const override { return operand != ops::biases_input; }

    void enqueue(Views views, View /*workspace*/) const override
    {
        _selected->launch(_grid, _stencil, _arguments, views[ops::image_input], views[ops::weights_input],
                          _accumulator.get_float_biases(views), views.back(),
                          _accumulator.get_arguments(views));
    }

private:
    struct TiledKernel
    {
        Index  size;
        Kernel kernel;
    };

    std::size_t plan(TensorDescs operands) override
    {
        const TensorDesc &weights  = operands[ops::weights_input];
        const Index       height   = weights.shape[-2];
        const Index       width    = weights.shape[-1];
        const auto        tiled    = std::ranges::find(_tiled_kernels, height, &TiledKernel::size);
        const bool        is_tiled = tiled != _tiled_kernels.end() && width == height;

        _selected = is_tiled ? &tiled->kernel : &_generic_kernel;
        _stencil =
            make_stencil(_attributes.window, {height, width}, _attributes.layout, operands[ops::image_input],
                         operands.back(), is_tiled ? depthwise_tile_height : 1);
        _arguments             = {make_image_strides(weights), make_fast_divisor(_attributes.multiplier),
                                  make_activation(_attributes.activation)};
        const Index group_size = _selected->group_size(depthwise_group_size);
        _grid                  = {group_size, divide_up(_stencil.vec4_count, group_size)};
        _accumulator.set_operands(operands);
        plan_epilogue(view_as_pixels);
        return 0;
    }

    ops::DepthwiseConvolution _attributes;
    AccumulatorConfig         _accumulator;
    Kernel                    _generic_kernel;
    std::vector<TiledKernel>  _tiled_kernels;
    const Kernel             *_selected = nullptr;
    Stencil                   _stencil{};
    DepthwiseArguments        _arguments{};
    Grid                      _grid;
};
} // namespace

TIDEPOOL_REGISTER_FUSABLE_GPU_OPERATOR(DepthwiseConvolution, DepthwiseConvolution);
TIDEPOOL_REGISTER_QUANTIZED_GPU_GEMM(DepthwiseConvolution, DepthwiseConvolution);
} // namespace arm_compute::gpu
