#include "src/cpu/operators/quantized/QuantizedWinograd.h"

#include "src/cpu/kernels/quantized/QuantizedWinograd.h"

namespace arm_compute::cpu
{
namespace
{
constexpr Index chunk_channels = 2 * Winograd<KGroup>::max_chunk_length;
/// The scratch in which a tile's input is gathered.
constexpr Index window_elements =
    winograd::points * winograd::points * chunk_channels / Index{sizeof(KGroup)};
} // namespace

class QuantizedWinograd::Int8Io final : public Winograd<KGroup>::Io
{
public:
    Int8Io(const QuantizedWinograd &owner, const GemmOutputStage &output_stage, Views views, View weights)
        : _owner(owner), _output_stage(output_stage), _views(views),
          _weight_sums(owner._weights.column_sums(weights, 0))
    {
        _padding.fill(
            static_cast<std::uint8_t>(output_stage.read_parameter(views, ops::input_zero_point_input)));
    }

    void read(const Winograd<KGroup>::Window &window, Range pairs, winograd::Points<KGroup> dst,
              View scratch) const override
    {
        const auto &[origin, rows, columns] = window;
        const Dims &strides                 = _owner._input.strides;
        const bool  gathers                 = strides[channel_axis] != 1 || pairs.size() % _config.lanes != 0;
        const Index pixel_stride            = gathers ? chunk_channels : strides[width_axis];

        winograd::Square<const std::uint8_t *, winograd::points> pixels;
        std::ranges::for_each(pixels, [&](auto &row) { row.fill(_padding.data()); });
        for (Index y = rows.first; y < rows.last && columns.size() > 0; ++y)
        {
            const std::uint8_t *base =
                _views[ops::image_input].as<std::uint8_t>() +
                get_offset(_owner._input, {origin.image, origin.y + y, origin.x + columns.first},
                           2 * pairs.first);
            if (gathers)
            {
                auto *const copy = scratch.as<std::uint8_t>() + y * winograd::points * chunk_channels;
                copy_block(1, columns.size(), 2 * pairs.size(), base,
                           {strides[width_axis], strides[channel_axis]}, copy, {chunk_channels, 1});
                base = copy;
            }
            for (Index x = columns.first; x < columns.last; ++x)
            {
                pixels[y][x] = base + (x - columns.first) * pixel_stride;
            }
        }
        winograd::transform_input_int8(_owner._input.type, pixels, pairs.size(), dst);
    }

    /// The accumulators are laid out as if the tiles were side by side.
    void write(const Winograd<KGroup>::Results &results, View scratch) const override
    {
        const Index                      tile_stride = winograd::outputs * _config.nr;
        const winograd::TileAccumulators accumulators{scratch.as<std::int32_t>() +
                                                          GemmOutputStage::get_scratch_length(_config.nr),
                                                      std::ssize(results.tiles) * tile_stride, _config.nr};
        for (Index tile = 0; tile < std::ssize(results.tiles); ++tile)
        {
            winograd::transform_output_int32(
                results.get_tile_points(tile), results.filters.size(),
                {accumulators.data + tile * tile_stride, accumulators.row_stride, accumulators.pixel_stride},
                !results.is_first);
        }
        if (results.is_last)
        {
            write_outputs(results.tiles, results.filters, accumulators, scratch);
        }
    }

private:
    static Index get_offset(const TensorDesc &images, const Winograd<KGroup>::TileOrigin &pixel,
                            Index channel)
    {
        return pixel.image * images.strides[batch_axis] + pixel.y * images.strides[height_axis] +
               pixel.x * images.strides[width_axis] + channel * images.strides[channel_axis];
    }

    void write_outputs(std::span<const Winograd<KGroup>::TileOrigin> tiles, Range filters,
                       const winograd::TileAccumulators &accumulators, View scratch) const
    {
        const TensorDesc                 &output = _owner._output;
        const GemmOutputStage::Correction correction{
            winograd::taps * winograd::taps * _owner._input.shape[channel_axis],
            get_unsigned_offset(_owner._input.type) - 0x80, _owner._weights.k_packing().shift,
            _weight_sums + filters.first};
        const OutputStageParams params = _output_stage.prepare(_views, filters, &correction, scratch);
        for (Index tile = 0; tile < std::ssize(tiles);)
        {
            const auto &[image, tile_y, tile_x] = tiles[tile];
            const Index pixels =
                std::min((std::ssize(tiles) - tile) * winograd::outputs, output.shape[width_axis] - tile_x);
            for (Index y = tile_y; y < std::min<Index>(tile_y + winograd::outputs, output.shape[height_axis]);
                 ++y)
            {
                _output_stage.write(params, pixels, filters.size(),
                                    accumulators.data + (y - tile_y) * accumulators.row_stride +
                                        tile * winograd::outputs * accumulators.pixel_stride,
                                    accumulators.pixel_stride, nullptr,
                                    _views.back() + get_offset(output, {image, y, tile_x}, filters.first) *
                                                        _output_stage.output_size(),
                                    {output.strides[width_axis], output.strides[channel_axis]});
            }
            tile += divide_up(pixels, winograd::outputs);
        }
    }

    const QuantizedWinograd                 &_owner;
    const GemmOutputStage                   &_output_stage;
    Views                                    _views;
    const std::int32_t                      *_weight_sums;
    GemmConfig                               _config = get_gemm_config();
    std::array<std::uint8_t, chunk_channels> _padding;
};

std::size_t QuantizedWinograd::reshape(const Im2colGeometry &im2col, const KGroupWeights &weights,
                                       const TensorDesc &output, int thread_count)
{
    const Dims &shape = output.shape;
    _is_suitable =
        weights.k_packing().type == GemmType::Int16 && _winograd.is_suitable(im2col, shape[channel_axis]);
    if (!_is_suitable)
    {
        return 0;
    }
    _input   = im2col.input;
    _output  = output;
    _weights = weights;
    _winograd.reshape(im2col, shape[channel_axis], {shape[batch_axis], shape[height_axis], shape[width_axis]},
                      false, thread_count);

    const Index width        = get_gemm_config().nr;
    const Index accumulators = _winograd.tiles_per_task() * winograd::outputs * winograd::outputs * width;
    return _winograd.reserve_io_scratch(
        std::max(window_elements, GemmOutputStage::get_scratch_length(width) + accumulators) *
        sizeof(KGroup));
}

bool QuantizedWinograd::is_applicable(const GemmOutputStage &output_stage, Views views) const
{
    return _is_suitable &&
           !output_stage.needs_row_sums(views, {0, _weights.columns()}, _weights.k_packing().shift);
}

void QuantizedWinograd::run(const GemmOutputStage &output_stage, Views views, View packed_weights,
                            const RunContext &context) const
{
    const Dims   &shape = _output.shape;
    const RowTile all_pixels{
        {0, shape[batch_axis]}, {0, shape[height_axis]}, {0, shape[width_axis]}, {}, {}, {}};
    _winograd.run(all_pixels, MatrixRhsPacker(_weights.matrix(), packed_weights),
                  Int8Io(*this, output_stage, views, packed_weights), context);
}
} // namespace arm_compute::cpu
