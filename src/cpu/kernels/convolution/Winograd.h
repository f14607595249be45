// The transforms of Winograd's F(4x4, 3x3), which computes a tile of 4x4 outputs from 6x6 inputs with 36
// multiplications for each pair of channels, where the direct sum takes 144.
#pragma once

#include "src/cpu/GemmType.h"
#include "src/cpu/kernels/elementwise/Activation.h"

namespace arm_compute::cpu::winograd
{
constexpr int outputs = 4;
constexpr int taps    = 3;
constexpr int points  = outputs + taps - 1;

template <typename T, int Side>
using Square = std::array<std::array<T, Side>, Side>;

/// A range of channels of each transformed point of a tile, padded to whole vectors.
template <typename T>
struct Points
{
    T *at(Index i, Index j) const { return data + (i * points + j) * stride; }

    T    *data;
    Index stride;
};

/// Whether the transforms' rounding error stays within the bound of each of the first `rows` by `columns`
/// outputs. That error is proportional to the norm of the whole tile, and the bound to the norm of the
/// output's own 3x3 window. So it is false for a tile with a NaN, an infinity, an outlier or a window of
/// zeros.
bool is_tile_well_conditioned(const Square<const float *, points> &pixels, Index channels, Index rows,
                              Index columns);

void transform_input(const Square<const float *, points> &pixels, Index channels, Points<float> dst);

/// Transforms `count` weights of each tap, a whole number of vectors. Writes row `i` of the points to row 0
/// of `dst`. `type` is F32, or F32xF16 for F16 weights.
void transform_weights(GemmType type, const Square<const void *, taps> &weights, Index count, int i,
                       Points<float> dst);

struct OutputTile
{
    Points<float> products;
    Index         channels;

    /// The tile's extent within the image, and each row's first pixel. A residual may be null.
    Index                              rows;
    Index                              columns;
    std::array<float *, outputs>       output;
    Index                              output_stride;
    std::array<const float *, outputs> residual;
    Index                              residual_stride;

    const float *bias; ///< May be null.
    ClampRange   bounds;
};

void transform_output(const OutputTile &tile);
} // namespace arm_compute::cpu::winograd
