#include "src/cpu/operators/convolution/Winograd.h"

#include "src/cpu/kernels/quantized/QuantizedWinograd.h"

namespace arm_compute::cpu
{
namespace
{
using winograd::outputs;
using winograd::points;
using winograd::taps;

constexpr Index point_count = points * points;

/// Enough that transforming the weights adds only a tenth.
constexpr Index max_tiles = 48;
/// A block's transformed inputs take at most 1.1 MiB, but a block has at least 2 * MR tiles.
constexpr Index max_tile_channels = 8192;
/// With fewer tiles per worker, the filters are partitioned instead.
constexpr Index min_tiles_per_worker = 18;

static_assert(2 * Winograd<float>::max_chunk_length <= winograd::max_integer_channels);

Index get_tiles_per_block(Index channels)
{
    return std::clamp<Index>(max_tile_channels / channels / gemm_mr * gemm_mr, 2 * gemm_mr, max_tiles);
}

Index count_tiles(Index images, Index rows, Index columns)
{
    return images * divide_up(rows, outputs) * divide_up(columns, outputs);
}

/// Points that were a multiple of 4 KiB apart would compete for the same sets of the cache.
Index get_point_stride(Index element_count)
{
    return round_up(element_count, 2 * floats_per_cache_line) + floats_per_cache_line;
}

/// As measured on Zen 3 and Sapphire Rapids.
double estimate_cycles(Index tiles, Index channels, Index filters)
{
    constexpr double cycles_per_input  = 110;
    constexpr double cycles_per_output = 110;
    constexpr double cycles_per_weight = 13; // Per float; bound by the caches.
    constexpr Index  steps_per_tile    = 5;  // A GEMM's prologue and epilogue, in steps of K.

    const Index lanes          = get_gemm_config().lanes;
    const auto  input_vectors  = static_cast<double>(divide_up(channels, lanes));
    const auto  output_vectors = static_cast<double>(divide_up(filters, lanes));
    const auto  k_steps        = static_cast<double>(
        channels + steps_per_tile * divide_up(channels, Winograd<float>::max_chunk_length));
    const auto blocks = static_cast<double>(divide_up(tiles, get_tiles_per_block(channels)));
    return static_cast<double>(tiles) * (input_vectors * cycles_per_input +
                                         output_vectors * (cycles_per_output + k_steps * point_count / 2)) +
           blocks * output_vectors * static_cast<double>(channels * lanes) * cycles_per_weight;
}
} // namespace

template <typename T>
bool Winograd<T>::is_suitable(const Im2colGeometry &im2col, Index filters) const
{
    const ops::SlidingWindow &window   = im2col.window;
    const Index               channels = im2col.input.shape[channel_axis] / get_kr(gemm_type);
    const Index               images   = im2col.input.shape[batch_axis];
    if (im2col.kernel_height != taps || im2col.kernel_width != taps || im2col.groups != 1 ||
        im2col.input.shape[channel_axis] % get_kr(gemm_type) != 0 || channels < 2 ||
        channels > max_channel_groups ||
        std::max({window.y.stride, window.x.stride, window.y.dilation, window.x.dilation}) != 1)
    {
        return false;
    }
    const double direct = static_cast<double>(images * im2col.output_height * im2col.output_width) *
                          static_cast<double>(channels * divide_up(filters, get_gemm_config().lanes)) * taps *
                          taps / 2;
    // Winograd is slightly less accurate, so it must be clearly faster.
    constexpr double min_speedup = 1.1;
    return min_speedup * estimate_cycles(count_tiles(images, im2col.output_height, im2col.output_width),
                                         channels, filters) <
           direct;
}

template <typename T>
std::size_t Winograd<T>::reshape(const Im2colGeometry &im2col, Index filters, const Dims &images_rows_columns,
                                 bool packs_weights, int thread_count)
{
    const Index channels = im2col.input.shape[channel_axis] / get_kr(gemm_type);
    const Index tiles = count_tiles(images_rows_columns[0], images_rows_columns[1], images_rows_columns[2]);
    _pad_top          = im2col.window.y.pad_before;
    _pad_left         = im2col.window.x.pad_before;
    _height           = im2col.input.shape[height_axis];
    _width            = im2col.input.shape[width_axis];
    _nr               = get_gemm_config().nr;
    _packs_weights    = packs_weights;
    _channels         = Partition(channels, max_chunk_length, floats_per_cache_line);
    _worker_count = ParallelFor::choose_worker_count(estimate_cycles(tiles, channels, filters), thread_count);

    const Index blocks          = divide_up(tiles, get_tiles_per_block(channels));
    const Index balanced_blocks = round_up(blocks, _worker_count);
    const bool  partitions_tiles =
        tiles >= balanced_blocks * min_tiles_per_worker || balanced_blocks == blocks;
    _block_tiles = divide_up(tiles, partitions_tiles ? balanced_blocks : blocks);
    _filters     = Partition(
        filters,
        divide_up(filters, partitions_tiles ? 1 : _worker_count / std::gcd<Index>(blocks, _worker_count)),
        _nr);

    _tile_stride       = _channels.size;
    _input_stride      = get_point_stride(_block_tiles * _tile_stride);
    _weight_stride     = get_point_stride(_channels.size * _nr);
    _product_stride    = get_point_stride(_block_tiles * _nr);
    _io_scratch_offset = point_count * (_channels.count * _input_stride + _product_stride) +
                         (points + (packs_weights ? taps * taps : 0)) * _weight_stride;
    _task_count        = divide_up(tiles, _block_tiles) * _filters.count;
    return reserve_io_scratch(0);
}

template <typename T>
std::size_t Winograd<T>::reserve_io_scratch(std::size_t size_bytes)
{
    _scratch_bytes = _io_scratch_offset * sizeof(T) + size_bytes;
    return ParallelFor(_task_count, _worker_count, _scratch_bytes).workspace_bytes();
}

template <typename T>
std::size_t Winograd<T>::reserve_scratch(std::size_t size_bytes)
{
    _scratch_bytes = std::max(_scratch_bytes, size_bytes);
    return ParallelFor(_task_count, _worker_count, _scratch_bytes).workspace_bytes();
}

template <typename T>
void Winograd<T>::run(const RowTile &row_tile, const MatrixRhsPacker &panels, const Io &io,
                      const RunContext &context) const
{
    const Index     tile_columns = divide_up(row_tile.columns.size(), outputs);
    const Index     tile_rows    = divide_up(row_tile.rows.size(), outputs);
    const Partition blocks(row_tile.images.size() * tile_rows * tile_columns, _block_tiles);
    const auto      run_task = [&](Index task, View scratch)
    {
        const auto [tiles, filters] = get_task_ranges(task, blocks, _filters);
        std::array<TileOrigin, max_tiles> transformed_tiles;
        std::array<TileOrigin, max_tiles> direct_tiles;
        std::size_t                       transformed_count = 0;
        std::size_t                       direct_count      = 0;
        for (Index index = tiles.first; index < tiles.last; ++index)
        {
            const TileOrigin tile{row_tile.images.first + index / tile_columns / tile_rows,
                                  row_tile.rows.first + index / tile_columns % tile_rows * outputs,
                                  row_tile.columns.first + index % tile_columns * outputs};
            if (io.can_transform(tile, get_window(tile)))
            {
                transformed_tiles[transformed_count++] = tile;
            }
            else
            {
                direct_tiles[direct_count++] = tile;
            }
        }
        // All tasks of this block find the same direct tiles, and each computes one chunk of them.
        const Partition direct_chunks(static_cast<Index>(direct_count),
                                      divide_up(static_cast<Index>(direct_count), _filters.count));
        if (const Index chunk = task % _filters.count; chunk < direct_chunks.count)
        {
            io.compute_directly(
                std::span(direct_tiles).subspan(direct_chunks.begin(chunk), direct_chunks.length(chunk)),
                scratch);
        }
        if (transformed_count == 0)
        {
            return;
        }

        Block block{std::span(transformed_tiles).first(transformed_count),
                    scratch.as<T>(),
                    nullptr,
                    nullptr,
                    nullptr,
                    scratch + _io_scratch_offset * sizeof(T)};
        block.products = block.inputs + _channels.count * point_count * _input_stride;
        block.weights  = block.products + point_count * _product_stride;
        block.packed   = block.weights + points * _weight_stride;

        transform_inputs(block, io);
        for (Index begin = filters.first; begin < filters.last; begin += _nr)
        {
            const Range panel{begin, std::min(begin + _nr, filters.last)};
            for (Index chunk = 0; chunk < _channels.count; ++chunk)
            {
                multiply(block, panels, chunk, panel);
                if (const bool is_last = chunk + 1 == _channels.count; is_last || !accumulates_chunks)
                {
                    io.write({block.tiles,
                              panel,
                              {block.products, _product_stride},
                              _nr,
                              chunk == 0 || accumulates_chunks,
                              is_last},
                             block.io_scratch);
                }
            }
        }
        io.finish(block.tiles, filters);
    };
    ParallelFor(blocks.count * _filters.count, _worker_count, _scratch_bytes).run(context, run_task);
}

template <typename T>
auto Winograd<T>::get_window(const TileOrigin &tile) const -> Window
{
    const TileOrigin origin{tile.image, tile.y - _pad_top, tile.x - _pad_left};
    return {origin, find_in_bounds_steps(origin.y, 1, points, _height),
            find_in_bounds_steps(origin.x, 1, points, _width)};
}

template <typename T>
void Winograd<T>::transform_inputs(const Block &block, const Io &io) const
{
    T *dst = block.inputs;
    for (const TileOrigin &tile : block.tiles)
    {
        const Window window = get_window(tile);
        for (Index chunk = 0; chunk < _channels.count; ++chunk)
        {
            io.read(window, _channels.range(chunk),
                    {dst + chunk * point_count * _input_stride, _input_stride}, block.io_scratch);
        }
        dst += _tile_stride;
    }
}

template <typename T>
auto Winograd<T>::get_taps(const MatrixRhsPacker &panels, Range channels, Range filters, T *scratch) const
    -> Taps
{
    Taps result{{}, channels, panels.matrix().element_size()};
    for (Index tap = 0; tap < taps * taps; ++tap)
    {
        const Index                 begin = tap * _channels.extent;
        const MatrixRhsPacker::Rows rows  = panels.get_rows(
            {begin + channels.first, begin + result.channels.last}, filters, scratch + tap * _weight_stride);
        result.weights[tap / taps][tap % taps] = rows.data;
        result.channels.last                   = channels.first + rows.count;
    }
    return result;
}

template <typename T>
void Winograd<T>::multiply(const Block &block, const MatrixRhsPacker &panels, Index chunk,
                           Range filters) const
{
    // A tap's rows may span two K blocks of the packed weights, so the channels form several runs.
    const Range                       channels = _channels.range(chunk);
    std::array<Taps, taps * taps + 1> runs;
    std::size_t                       count = 0;
    for (Index begin = channels.first; begin < channels.last; begin = runs[count++].channels.last)
    {
        runs[count] = get_taps(panels, {begin, channels.last}, filters, block.packed);
    }

    const bool  is_last = chunk + 1 == _channels.count;
    const Range next_filters =
        is_last ? Range{filters.last, std::min(filters.last + _nr, _filters.extent)} : filters;
    const Taps next_taps =
        _packs_weights || next_filters.size() == 0
            ? runs.front()
            : get_taps(panels, _channels.range(is_last ? 0 : chunk + 1), next_filters, block.packed);

    const Index width = round_up(filters.size(), get_gemm_config().lanes);

    for (int i = 0; i < points; ++i)
    {
        for (const Taps &run : std::span(runs).first(count))
        {
            const winograd::Points<T> dst{block.weights + (run.channels.first - channels.first) * width,
                                          _weight_stride};
            if constexpr (std::is_same_v<T, float>)
            {
                winograd::transform_weights(panels.matrix().get_float_gemm_type(), run.weights,
                                            run.channels.size() * width, i, dst);
            }
            else
            {
                winograd::transform_weights_int16(run.weights, run.channels.size() * width, i, dst);
            }
        }
        multiply_row(block, chunk, i, width, next_taps);
    }
}

/// The row takes two passes of three points. Each of a chunk's first nine passes prefetches one tap of the
/// next weights.
template <typename T>
void Winograd<T>::multiply_row(const Block &block, Index chunk, int i, Index width,
                               const Taps &next_taps) const
{
    constexpr Index       points_per_pass = points / 2;
    const FusedActivation no_activation;
    PerRow<const T *>     lhs{};
    MicroKernelArgs<T>    args{.columns        = width,
                               .lhs            = &lhs,
                               .segment_length = _channels.length(chunk),
                               .addend_count   = chunk > 0 && accumulates_chunks ? 1 : 0,
                               .activation     = &no_activation,
                               .repeats        = points_per_pass,
                               .lhs_stride     = _input_stride,
                               .rhs_stride     = _weight_stride,
                               .output_stride  = _product_stride,
                               .type           = gemm_type};
    args.addends[0]             = {{}, 1, true, _product_stride};
    args.prefetch.stride        = divide_up(width * next_taps.element_size,
                                            points_per_pass * divide_up(std::ssize(block.tiles), gemm_mr));
    args.prefetch.repeat_stride = args.prefetch.stride * args.segment_length;
    for (Index j = 0; j < points; j += points_per_pass)
    {
        const Index point     = i * points + j;
        const Index tap       = std::min<Index>(point / points_per_pass, taps * taps - 1);
        args.panels           = block.weights + j * _weight_stride;
        args.prefetch.address = reinterpret_cast<std::uintptr_t>(next_taps.weights[tap / taps][tap % taps]);
        for (Index tile = 0; tile < std::ssize(block.tiles); tile += args.rows)
        {
            args.rows = choose_mr(std::ssize(block.tiles) - tile);
            for (Index row = 0; row < args.rows; ++row)
            {
                lhs[row]                  = block.inputs + (chunk * point_count + point) * _input_stride +
                                            (tile + row) * _tile_stride;
                args.addends[0].rows[row] = args.output[row] =
                    block.products + point * _product_stride + (tile + row) * _nr;
            }
            run_gemm_kernel(args);
            args.prefetch.address += points_per_pass * args.prefetch.repeat_stride;
        }
    }
}

template class Winograd<float>;
template class Winograd<KGroup>;
} // namespace arm_compute::cpu
