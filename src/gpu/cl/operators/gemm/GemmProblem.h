// A GEMM as the kernels take it. kernels/gemm/GemmArguments.h defines the terms.
#pragma once

#include "src/core/operators/Convolution.h"
#include "src/gpu/cl/Arguments.h"
#include "src/gpu/cl/kernels/gemm/GemmArguments.h"
#include "src/gpu/cl/operators/gemm/Tiling.h"
#include "src/runtime/Operator.h"

namespace arm_compute::gpu
{
struct GemmProblem
{
    Index batch_count = 1;
    Index rows        = 0;
    Index columns     = 0;
    /// The three axes of K.
    Dims k_dims;
    /// Whether the RHS has the format of get_packed_rhs_format().
    bool is_packed = false;

    LhsArguments      lhs{};
    RhsArguments      rhs{};
    EpilogueArguments epilogue{};

    /// The phases of one batch entry, and the maximum M and K of any of them.
    Index phases       = 1;
    Index phase_rows   = 0;
    Index phase_k_size = 0;

    /// Computes those three fields and the arguments' `stride_bits` from the others.
    void compute_derived_fields();

    /// The number of row tiles of one batch entry.
    Index count_row_tiles(const Tiling &tiling) const
    {
        return phases * divide_up(phase_rows, tiling.tile_m);
    }

    /// Whether `tiling` supports this problem, if the operands start at aligned addresses.
    bool is_supported_by(const Tiling &tiling) const;

    /// K is divided into at most `split_count` ranges.
    GemmArguments make_arguments(const Tiling &tiling, Index split_count) const;

    /// The size of the split-K partial results.
    std::size_t get_workspace_size(Index split_count) const;
};

/// An axis along which output p and tap t read the input at p + t.
Im2colAxis make_unit_window_axis(Index outputs, Index extent, Index stride);

/// `operand` is [rows..., columns]. An absent one gives zeros.
OutputStrides make_output_strides(const TensorDesc &operand);

/// The format of constant weights that the kernels read fastest: dense in `order`, whose last axis is the
/// columns, with those padded to whole chunks so that every row is aligned.
PackedFormat get_packed_rhs_format(const TensorDesc &constant, const Dims &order);

/// The caller sets the result's `epilogue`.
GemmProblem make_convolution_gemm(const ops::Convolution &attributes, const TensorDesc &input,
                                  const TensorDesc &weights, const Dims &output);
} // namespace arm_compute::gpu
