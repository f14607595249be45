#include "src/cpu/kernels/reduction/Reduce.h"

#include "src/core/operators/Normalization.h"
#include "src/core/operators/Parameters.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/layout/StridedCopy.h"
#include "src/cpu/operators/reduction/ReductionLayout.h"

namespace arm_compute::cpu
{
namespace
{
/// Measured with AVX2.
constexpr double cycles_per_probability = 2;

class Softmax final : public CpuOperator
{
public:
    explicit Softmax(const ops::Softmax &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const TensorDesc &input  = operands[0];
        const TensorDesc &output = operands[1];
        const int         axis   = *ops::resolve_axis(_attributes.axis, input.rank());
        _copy.reset();
        if (_attributes.spans_later_axes)
        {
            const TensorDesc rows = make_dense(input.type, {input.shape.slice(0, axis).product(),
                                                            input.shape.slice(axis, input.rank()).product()});
            configure_slices(rows, rows, 1, thread_count);
            return 0;
        }
        configure_slices(input, output, axis, thread_count);
        if (!_are_rows && !_are_columns && input.strides != output.strides)
        {
            _copy.emplace(input, output, thread_count);
            configure_slices(output, output, axis, thread_count);
        }
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        if (_copy)
        {
            _copy->run(context, views[0], views[1]);
        }
        const auto run_slices = [&](const BlockGrid::Block &slices)
        {
            const float *const src        = views[_copy ? 1 : 0].as<float>() + slices.offsets[0];
            float *const       dst        = views[1].as<float>() + slices.offsets[1];
            const Index        src_stride = _grid.get_strides(0).column;
            const Index        dst_stride = _grid.get_strides(1).column;
            if (_are_rows)
            {
                return run_softmax_rows(_attributes.beta, src, src_stride, dst, dst_stride, _length,
                                        slices.columns, _attributes.is_logarithm);
            }
            const Index merged_count = _are_columns ? slices.columns : 1;
            for (Index slice = 0; slice < slices.columns; slice += merged_count)
            {
                run_softmax_columns(_attributes.beta, src + slice * src_stride, _input_stride,
                                    dst + slice * dst_stride, _output_stride, _length, merged_count,
                                    _attributes.is_logarithm);
            }
        };
        _grid.run_by_rows(context, run_slices);
    }

private:
    void configure_slices(const TensorDesc &input, const TensorDesc &output, int axis, int thread_count)
    {
        _grid          = make_slice_grid({input, output}, {axis}, thread_count, cycles_per_probability);
        _length        = input.shape[axis];
        _input_stride  = input.strides[axis];
        _output_stride = output.strides[axis];
        _are_rows      = _input_stride == 1 && _output_stride == 1 && _length > 1;
        _are_columns   = _grid.get_strides(0).column == 1 && _grid.get_strides(1).column == 1;
    }

    ops::Softmax _attributes;
    /// If the input and output are contiguous along different axes, the input is copied to the output and
    /// processed in place.
    std::optional<StridedCopy> _copy;
    BlockGrid                  _grid;
    Index                      _length        = 0;
    Index                      _input_stride  = 0;
    Index                      _output_stride = 0;
    bool                       _are_rows      = false; // Each slice is contiguous.
    bool                       _are_columns   = false; // Adjacent slices are contiguous.
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(Softmax, Softmax);
} // namespace arm_compute::cpu
