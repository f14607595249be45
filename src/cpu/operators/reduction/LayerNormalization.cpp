#include "src/core/operators/Normalization.h"
#include "src/core/operators/Parameters.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/elementwise/Elementwise.h"
#include "src/cpu/kernels/reduction/Moments.h"
#include "src/cpu/operators/elementwise/ElementwiseLoop.h"
#include "src/cpu/operators/reduction/ReductionLayout.h"

namespace arm_compute::cpu
{
namespace
{
constexpr double cycles_per_normalized = 0.7;

/// Whether a scale or bias is absent, or is one contiguous row that is shared by all rows of `shape`.
bool is_one_row(const TensorDesc &operand, const Dims &shape, int axis)
{
    const TensorDesc broadcast_operand = broadcast(operand, shape);
    return !operand.is_present() || (operand.element_count() == shape.slice(axis, shape.size()).product() &&
                                     FlatAxes(broadcast_operand, axis, shape.size()).is_contiguous());
}

class LayerNormalization final : public CpuOperator
{
public:
    explicit LayerNormalization(const ops::LayerNormalization &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const Dims &shape = operands[input].shape;
        const int   axis  = *ops::resolve_axis(_attributes.axis, shape.size());
        _length           = shape.slice(axis, shape.size()).product();
        _grid = make_slice_grid({operands[input], operands[output], operands[mean], operands[factor]},
                                ops::make_axis_list(shape.size()).slice(axis, shape.size()), thread_count,
                                cycles_per_normalized);

        _scaling.reset();
        if (_length > 0 &&
            !(is_one_row(operands[scale], shape, axis) && is_one_row(operands[bias], shape, axis)))
        {
            const TensorDesc scalar            = make_dense(DataType::F32, {});
            const auto       default_to_scalar = [&](const TensorDesc &operand)
            { return operand.is_present() ? operand : scalar; };
            _scaling = ElementwiseLoop({operands[output], scalar, default_to_scalar(operands[scale]),
                                        default_to_scalar(operands[bias])},
                                       operands[output], thread_count);
        }
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        const auto run_slices = [&](const BlockGrid::Block &slices)
        {
            for (Index slice = 0; slice < slices.columns; ++slice)
            {
                run_slice(views, slices, slice);
            }
        };
        _grid.run_by_rows(context, run_slices);
        if (_scaling)
        {
            float      zero       = 0;
            float      one        = 1;
            const auto default_to = [](View view, float &value)
            { return view.handle != nullptr ? view : View{&value}; };
            _scaling->run(context,
                          std::array{views[output], View{&zero}, default_to(views[scale], one),
                                     default_to(views[bias], zero), views[output]},
                          [](const ElementwiseBlock &block)
                          { run_elementwise_kernel(ElementwiseOp::Normalize, 1, {}, block); });
        }
    }

private:
    enum
    {
        input,
        scale,
        bias,
        output,
        mean,
        factor
    };

    void run_slice(Views views, const BlockGrid::Block &slices, Index slice) const
    {
        const auto get_row = [&](std::size_t operand, View view) -> float *
        {
            return view.handle == nullptr ? nullptr
                                          : view.as<float>() + slices.offsets[operand] +
                                                slice * _grid.get_strides(operand).column;
        };
        const auto get_fused = [&](View view) { return _scaling ? nullptr : view.as<float>(); };

        const float *const    src = get_row(0, views[input]);
        const Standardization standardization(compute_row_moments(src, _length), _length,
                                              _attributes.epsilon);
        standardize_row(standardization, src, get_fused(views[scale]), get_fused(views[bias]),
                        get_row(1, views[output]), _length);
        if (float *const dst = get_row(2, views[mean]))
        {
            *dst = standardization.mean;
        }
        if (float *const dst = get_row(3, views[factor]))
        {
            *dst = standardization.factor;
        }
    }

    ops::LayerNormalization _attributes;
    Index                   _length = 0;
    BlockGrid               _grid;
    /// A second pass, for a scale or a bias that broadcasts in an unusual way.
    std::optional<ElementwiseLoop> _scaling;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(LayerNormalization, LayerNormalization);
} // namespace arm_compute::cpu
