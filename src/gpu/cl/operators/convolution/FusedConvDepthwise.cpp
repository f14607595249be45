#include "src/core/operators/FusedConvDepthwise.h"

#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/kernels/convolution/ConvDepthwiseArguments.h"
#include "src/gpu/cl/operators/common/Stencil.h"
#include "src/gpu/cl/operators/gemm/GemmProblem.h"
#include "src/gpu/cl/operators/gemm/GemmVariants.h"

#include <cmath>

namespace arm_compute::gpu
{
namespace
{
static_assert(ops::FusedConvDepthwise::max_window_size == max_depthwise_size);

/// Splits an axis into the fewest equal patches that each read at most `max_inputs` inputs. A patch contains
/// no padding.
PatchAxis split_into_patches(const StencilAxis &window, Index max_inputs)
{
    const Index span       = (window.taps - 1) * window.dilation.value + 1;
    const auto  split_axis = [&](Index patches)
    {
        const Index outputs    = divide_up(window.outputs, patches);
        const Index input_span = (outputs - 1) * window.stride + span;
        // With two patches, each touches an edge.
        const Index inputs = patches == 2
                                 ? std::max(input_span - window.pad_before,
                                            window.inputs - outputs * window.stride + window.pad_before)
                                 : input_span;
        return PatchAxis{window, make_fast_divisor(divide_up(window.outputs, outputs)),
                         make_fast_divisor(outputs),
                         make_fast_divisor(std::min({inputs, input_span, Index{window.inputs}}))};
    };
    const Index patches =
        window.inputs <= max_inputs ? 1 : divide_up(window.outputs, (max_inputs - span) / window.stride + 1);
    if (patches > 1)
    {
        if (const PatchAxis two_patches = split_axis(2); two_patches.inputs.value <= max_inputs)
        {
            return two_patches;
        }
    }
    return split_axis(patches);
}

class FusedConvDepthwise final : public GpuOperator
{
public:
    FusedConvDepthwise(const Context &context, const ops::FusedConvDepthwise &attributes, DataType float_type)
        : GpuOperator(context), _attributes(attributes),
          _variants(make_variants(context, GemmKernelKind::ConvDepthwise, float_type))
    {
    }

    bool accepts_any_strides(std::size_t operand) const override { return operand == ops::image_input; }

    void enqueue(Views views, View /*workspace*/) const override
    {
        const GemmVariant &variant = select_aligned_variant(
            views[ops::image_input], views[ops::weights_input], *_launch.variant, _variants);
        const Launch &launch = &variant == _launch.variant ? _launch : plan_launch(variant);
        launch.variant->kernel.launch({launch.variant->tiling.group_size(), launch.groups},
                                      launch.gemm_arguments, _problem.lhs, _problem.rhs, launch.patches,
                                      views);
    }

private:
    struct Launch
    {
        const GemmVariant *variant = nullptr;
        PatchArguments     patches{};
        GemmArguments      gemm_arguments{};
        Index              groups = 0;
    };

    /// A patch is about square, unless the image's height is smaller.
    Launch plan_launch(const GemmVariant &variant) const
    {
        const Tiling  &tiling  = variant.tiling;
        PatchArguments patches = _launch.patches;
        patches.y = split_into_patches(patches.y.window, static_cast<Index>(std::sqrt(tiling.tile_m)));
        patches.x = split_into_patches(patches.x.window, tiling.tile_m / patches.y.inputs.value);
        return {&variant, patches, _problem.make_arguments(tiling, 1),
                _batch_size * patches.y.patches.value * patches.x.patches.value *
                    divide_up(_problem.columns, tiling.tile_n)};
    }

    std::size_t plan(TensorDescs operands) override
    {
        const TensorDesc &filters            = operands[ops::FusedConvDepthwise::filters_input];
        const Dims        intermediate_shape = _attributes.get_intermediate_shape(operands);
        const Stencil     stencil =
            make_stencil(_attributes.second.window, {filters.shape[-2], filters.shape[-1]}, DataLayout::NHWC,
                         make_dense(filters.type, intermediate_shape), operands.back());
        _problem = make_convolution_gemm(_attributes.first, operands[ops::image_input],
                                         operands[ops::weights_input], intermediate_shape);
        _problem.compute_derived_fields();
        _batch_size     = intermediate_shape[batch_axis];
        _launch.patches = {{stencil.y, {}, {}, {}},
                           {stencil.x, {}, {}, {}},
                           make_image_strides(filters),
                           stencil.output,
                           make_activation(_attributes.first.activation),
                           make_activation(_attributes.second.activation)};

        _launch.variant       = nullptr;
        float min_nanoseconds = INFINITY;
        for (const GemmVariant &variant : _variants)
        {
            if (_problem.is_supported_by(variant.tiling))
            {
                const Launch launch      = plan_launch(variant);
                const float  nanoseconds = variant.tiling.estimate_nanoseconds(
                    divide_up(launch.groups, get_device_info(context()).compute_units),
                    divide_up(_problem.k_dims.product(), variant.tiling.tile_k));
                if (nanoseconds < min_nanoseconds)
                {
                    min_nanoseconds = nanoseconds;
                    _launch         = launch;
                }
            }
        }
        require_variant(_launch.variant);
        return 0;
    }

    ops::FusedConvDepthwise  _attributes;
    std::vector<GemmVariant> _variants;
    GemmProblem              _problem;
    Index                    _batch_size = 0;
    Launch                   _launch;
};
} // namespace

bool supports_conv_depthwise(const Context &context, DataType float_type)
{
    return !make_variants(context, GemmKernelKind::ConvDepthwise, float_type).empty();
}

TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(FusedConvDepthwise, FusedConvDepthwise);
} // namespace arm_compute::gpu
