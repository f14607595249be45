#pragma once

#include "src/cpu/operators/convolution/Winograd.h"
#include "src/runtime/Operator.h"

#include <functional>

namespace arm_compute::cpu
{

/// The Winograd input and output stages for a row tile of F32 NHWC images.
class WinogradFloatIo final : public Winograd<float>::Io
{
public:
    using TileOrigin = Winograd<float>::TileOrigin;
    using Window     = Winograd<float>::Window;
    using Results    = Winograd<float>::Results;

    /// Computes a sub-tile by direct convolution, with the given scratch.
    using DirectConvolution = std::function<void(const RowTile &, View)>;

    /// `bias` may be null. Unless `can_transform_weights`, every tile goes to `convolve_directly`.
    WinogradFloatIo(const RowTile &row_tile, Index channel_count, const float *bias,
                    const FusedActivation &activation, bool can_transform_weights,
                    DirectConvolution convolve_directly)
        : _row_tile(row_tile), _channel_count(channel_count), _bias(bias), _activation(activation),
          _can_transform_weights(can_transform_weights), _convolve_directly(std::move(convolve_directly))
    {
    }

    bool can_transform(const TileOrigin &tile, const Window &window) const override;
    void compute_directly(std::span<const TileOrigin> tiles, View scratch) const override;

    void read(const Window &window, Range channels, winograd::Points<float> dst, View scratch) const override;
    void write(const Results &results, View scratch) const override;
    void finish(std::span<const TileOrigin> tiles, Range filters) const override;

private:
    /// The address of `first_channel` in each pixel of the window. Padding points to zeros.
    winograd::Square<const float *, winograd::points> locate_pixels(const Window &window,
                                                                    Index         first_channel) const;

    const RowTile         &_row_tile;
    Index                  _channel_count;
    const float           *_bias;
    const FusedActivation &_activation;
    bool                   _can_transform_weights;
    DirectConvolution      _convolve_directly;
};

/// Whether Winograd may be used with these F32 or F16 weights, [filters, channels, height, width], which may
/// be misaligned.
///
/// Its transforms round, and subtract, where the direct sum does neither. So it is false if any filter has
/// weights of only one sign, whose results must keep their sign, or is hand-made, whose results on small
/// integers must be exact. A hand-made filter holds small integers times a power of two.
///
/// It reads only the first few weights of a trained filter.
bool can_transform_weights(const TensorDesc &weights, View data);
} // namespace arm_compute::cpu
