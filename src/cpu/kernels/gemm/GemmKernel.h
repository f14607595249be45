// The GEMM micro-kernel: an MR x NR tile of accumulators, updated over KC steps of K.
//
// The LHS is read in place through one pointer per row, and its values are broadcast. The RHS is packed into
// panels of NR columns, each stored row by row. The last panel is zero-padded to whole vectors.
#pragma once

#include "src/core/TensorDesc.h"
#include "src/cpu/GemmType.h"
#include "src/cpu/kernels/elementwise/Activation.h"

#include <array>
#include <cstddef>

namespace arm_compute::cpu
{
/// MR. With an NR of 2 vectors the tile fits 16 registers, and with 4 vectors 32. It also leaves a
/// general-purpose register for each row pointer.
constexpr int gemm_mr = 6;

template <typename T>
using PerRow = std::array<T, gemm_mr>;

constexpr Index choose_mr(Index remaining_rows)
{
    return get_balanced_tile_size(remaining_rows, gemm_mr);
}

/// The GEMM parameters of an instruction set.
struct GemmConfig
{
    /// The 32-bit lanes of a vector.
    Index lanes;
    /// The columns of a panel.
    Index nr;
    /// Whether one instruction converts a vector of F16 to F32.
    bool has_fp16_conversion;
};

/// For the instruction set in use.
GemmConfig get_gemm_config();

/// Packs contiguous rows as rows [first_row, first_row + rows) of RHS panels that have `kc` rows.
void pack_rows(const float *src, Index row_stride, Index rows, Index columns, float *panels, Index first_row,
               Index kc);

/// Memory that the micro-kernel prefetches. The address need not be valid.
struct Prefetch
{
    std::uintptr_t address = 0;
    /// Address increments in bytes: per step of K, per panel and per repeat.
    Index stride        = 0;
    Index panel_stride  = 0;
    Index repeat_stride = 0;
};

/// One micro-panel of at most MR rows of the LHS, times any number of RHS panels, for one K block. `T` is
/// float or KGroup.
template <typename T>
struct MicroKernelArgs
{
    /// A matrix that is added to the scaled product.
    struct Addend
    {
        PerRow<const T *> rows;
        float             scale;
        bool              varies_along_row; ///< If false, one value is broadcast along each row.
        Index             stride = 0;       ///< Elements between repeats.
    };

    Index rows    = 0;
    Index columns = 0;

    /// The K block consists of contiguous segments, such as a convolution's kernel rows. `lhs` has MR row
    /// pointers per segment, like an indirection buffer.
    const PerRow<const T *> *lhs            = nullptr;
    Index                    segments       = 1;
    Index                    segment_length = 0;

    /// The elements are half for GemmType::F32xF16, otherwise T.
    const void *panels = nullptr;

    /// If not null, the initial value of each row's accumulators. `scale` must then be 1.
    const T              *bias  = nullptr;
    float                 scale = 1;
    std::array<Addend, 2> addends{};
    int                   addend_count = 0;

    const FusedActivation *activation = nullptr;
    PerRow<T *>            output{};

    /// The micro-panel is computed `repeats` times, with the operands advanced by these strides.
    Index repeats       = 1;
    Index lhs_stride    = 0;
    Index rhs_stride    = 0;
    Index output_stride = 0;

    Prefetch prefetch{};

    /// Integer types ignore `bias`, `scale` and `activation`. Their `columns` are whole vectors, and their
    /// addends cannot be broadcast along rows.
    GemmType type = GemmType::F32;
};

void run_gemm_kernel(const MicroKernelArgs<float> &args);
void run_gemm_kernel(const MicroKernelArgs<KGroup> &args);

/// Called by run_gemm_kernel() for GemmType::Bf16, which only get_fast_math_gemm_type() may select.
void run_bf16_gemm_kernel(const MicroKernelArgs<float> &args);

/// Matrix-vector product: results[n] = dot(vector, row n of `matrix`), for `count` contiguous rows of
/// `length`. `type`, that of `matrix`, is F32 or F16.
void run_gemv_kernel(const float *vector, DataType type, const void *matrix, Index row_stride, Index count,
                     Index length, float *results);
} // namespace arm_compute::cpu
