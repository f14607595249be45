#include "src/core/operators/Normalization.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/common/Stencil.h"

namespace arm_compute::gpu
{
namespace
{
class LocalResponseNormalization final : public GpuOperator
{
public:
    LocalResponseNormalization(const Context &context, const ops::LocalResponseNormalization &attributes,
                               DataType float_type)
        : GpuOperator(context), _attributes(attributes),
          _kernel(context, "lrn.cl", "compute_lrn", get_storage_option(float_type))
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        _kernel.launch(_kernel.make_grid(_stencil.vec4_count), _stencil, _arguments, views[0], views[1]);
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        const NormalizationLayerInfo &info       = _attributes.info;
        const auto                    get_radius = [&](Index axis, bool is_summed)
        { return is_summed ? std::min<Index>(info.norm_size() / 2, operands[0].shape[axis]) : 0; };
        const Index radius_y = get_radius(height_axis, info.type() == NormType::IN_MAP_2D);
        const Index radius_x = get_radius(width_axis, info.is_in_map());

        ops::SlidingWindow window;
        window.y = {.pad_before = radius_y, .pad_after = radius_y};
        window.x = {.pad_before = radius_x, .pad_after = radius_x};
        _stencil = make_stencil(window, {2 * radius_y + 1, 2 * radius_x + 1}, _attributes.layout, operands[0],
                                operands[1]);
        _arguments = {to_int(get_radius(channel_axis, info.is_cross_map())), info.kappa(), info.scale_coeff(),
                      info.beta()};
        return 0;
    }

    ops::LocalResponseNormalization _attributes;
    Kernel                          _kernel;
    Stencil                         _stencil{};
    LrnArguments                    _arguments{};
};
} // namespace

TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(LocalResponseNormalization, LocalResponseNormalization);
} // namespace arm_compute::gpu
