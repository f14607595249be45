#pragma once

#include "src/cpu/operators/gemm/MatrixPackers.h"

namespace arm_compute::cpu
{
/// GEMV for a fully connected layer with very few rows and unpacked weights. Packing would not be amortized,
/// so the weights are read in place.
class Gemv
{
public:
    /// `weights` is [outputs, inputs].
    static bool is_suitable(const LhsMatrix &input, const TensorDesc &weights);

    Gemv(const LhsMatrix &input, const TensorDesc &weights, const TensorDesc &output, int thread_count);

    /// `biases` may be null.
    void run(const float *input, View weights, const float *biases, const FusedActivation &activation,
             float *output, const RunContext &context) const;

    /// Holds the input rows if they must be gathered.
    std::size_t workspace_bytes() const
    {
        return _input.needs_gathering() ? _input.rows.count() * _k * sizeof(float) : 0;
    }

private:
    LhsMatrix   _input;
    FlatAxes    _output_rows;
    Index       _k;
    DataType    _weight_type;
    Index       _weight_stride;
    Index       _weight_row_bytes;
    Partition   _outputs;
    ParallelFor _parallel_for;
};
} // namespace arm_compute::cpu
