#pragma once

#include "src/core/operators/Convolution.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/layout/StridedCopy.h"

namespace arm_compute::cpu
{
/// Runs an NHWC convolution on NCHW images by transposing one tile at a time. With a kernel larger than 1x1,
/// each transposed value is reused often, so this is cheaper than im2col.
class NchwConvAdapter
{
public:
    NchwConvAdapter(const ops::Convolution &attributes, std::unique_ptr<RowTiledOperator> nhwc)
        : _window(attributes.window), _nhwc(std::move(nhwc))
    {
    }

    const Operator &nhwc() const { return *_nhwc; }

    /// The weights are packed by the NHWC convolution. Returns the workspace size in bytes.
    std::size_t reshape(TensorDescs operands, int thread_count);
    void        run(Views views, const RunContext &context) const;

private:
    /// The input positions that a range of outputs reads.
    Range get_input_range(Range outputs, ImageAxis axis) const;
    void  run_tile(Index task, Views views, View scratch) const;
    void  run_untiled(Views views, const RunContext &context) const;

    ops::SlidingWindow                _window;
    std::unique_ptr<RowTiledOperator> _nhwc;

    TensorDesc         _input;
    TensorDesc         _residual;
    TensorDesc         _output;
    Dims               _kernel;
    ops::SlidingWindow _padded;
    Index              _alignment = 1;

    Partition   _rows;
    Partition   _columns;
    Index       _input_floats  = 0;
    Index       _output_floats = 0;
    ParallelFor _parallel_for;

    /// If there are too few tiles for load balancing, whole images are transposed and the convolution runs in
    /// parallel.
    bool        _is_untiled = false;
    StridedCopy _input_copy;
    StridedCopy _residual_copy;
    StridedCopy _output_copy;
};
} // namespace arm_compute::cpu
