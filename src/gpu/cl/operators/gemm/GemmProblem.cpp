#include "src/gpu/cl/operators/gemm/GemmProblem.h"

#include <numeric>

namespace arm_compute::gpu
{
namespace
{
constexpr Index max_chunk_length = 8;

int get_stride_bits(const StridedAxes &axes)
{
    return std::reduce(axes.strides, axes.strides + axes.rank, 0, std::bit_or());
}

int get_stride_bits(const OutputStrides &output)
{
    const bool is_absent = output.rows.rank == 0;
    return is_absent ? 0 : output.column_stride == 1 ? get_stride_bits(output.rows) : 1;
}
} // namespace

void GemmProblem::compute_derived_fields()
{
    phases       = 1;
    phase_rows   = rows;
    phase_k_size = k_dims[2] * divide_up(k_dims[0], lhs.y.period) * divide_up(k_dims[1], lhs.x.period);
    for (const Im2colAxis *axis : {&lhs.y, &lhs.x})
    {
        const Index outputs = axis->outputs.value;
        phases *= std::min<Index>(axis->input_dilation.value, outputs);
        phase_rows = phase_rows / outputs * divide_up(outputs, axis->input_dilation.value);
    }

    const int tap_length = k_dims[0] * k_dims[1] > 1 ? to_int(k_dims[2]) : 0;
    lhs.stride_bits      = get_stride_bits(lhs.images) | lhs.y.input_stride | lhs.x.input_stride | tap_length;

    const Index channels              = k_dims[2] * rhs.channel_stride;
    const bool  has_constant_k_stride = (k_dims[1] == 1 || rhs.x_stride == channels) &&
                                        (k_dims[0] == 1 || rhs.y_stride == k_dims[1] * channels);
    rhs.stride_bits                   = has_constant_k_stride ? rhs.channel_stride : 1;

    epilogue.stride_bits = get_stride_bits(epilogue.output) | get_stride_bits(epilogue.addend) |
                           get_stride_bits(epilogue.residual) | to_int(columns);
}

bool GemmProblem::is_supported_by(const Tiling &tiling) const
{
    const Index bits = lhs.stride_bits | k_dims[2] | rhs.stride_bits | get_stride_bits(rhs.batch_axes) |
                       (is_packed ? 0 : columns);
    const bool  has_vectors =
        lhs.channel_stride == 1 && rhs.column_stride == 1 && (bits & (tiling.get_chunk_length() - 1)) == 0;
    return tiling.requirement == Tiling::Requirement::Any ||
           (has_vectors &&
            (tiling.requirement == Tiling::Requirement::Vectors || k_dims[0] * k_dims[1] == 1));
}

GemmArguments GemmProblem::make_arguments(const Tiling &tiling, Index split_count) const
{
    const Index k_size = k_dims.product();
    const Index k_per_split =
        round_up(std::max<Index>(divide_up(phase_k_size, split_count), 1), tiling.tile_k);
    // The kernels index a few K tiles past the last split.
    to_int(k_size + k_per_split + max_prefetch_k);
    return {to_int(rows),
            to_int(columns),
            to_int(k_size),
            make_fast_divisor(k_dims[2]),
            make_fast_divisor(k_dims[1]),
            make_fast_divisor(divide_up(columns, tiling.tile_n)),
            make_fast_divisor(count_row_tiles(tiling)),
            to_int(batch_count),
            to_int(std::max<Index>(divide_up(phase_k_size, k_per_split), 1)),
            to_int(k_per_split)};
}

std::size_t GemmProblem::get_workspace_size(Index split_count) const
{
    return split_count > 1 ? split_count * batch_count * rows * round_up(columns, 4) * sizeof(float) : 0;
}

Im2colAxis make_unit_window_axis(Index outputs, Index extent, Index stride)
{
    return {make_fast_divisor(outputs),     1, 1, 0, make_fast_divisor(1), 1, to_int(extent),
            extent > 1 ? to_int(stride) : 0};
}

OutputStrides make_output_strides(const TensorDesc &operand)
{
    if (!operand.is_present())
    {
        return {};
    }
    return {make_strided_axes(operand, 0, operand.rank() - 1), get_stride(operand, -1)};
}

PackedFormat get_packed_rhs_format(const TensorDesc &constant, const Dims &order)
{
    Dims padded            = constant.shape;
    padded[order[-1]]      = round_up(padded[order[-1]], max_chunk_length);
    TensorDesc packed_desc = make_dense_in_order(constant.type, padded, order);
    packed_desc.shape      = constant.shape;
    packed_desc.packing    = 1;
    return {packed_desc, static_cast<std::size_t>(padded.product() * packed_desc.element_size())};
}
} // namespace arm_compute::gpu
