// A 3x3 convolution as 36 GEMMs, one per Winograd point.
//
// The weights are transformed on use, one cached block at a time, from the panels that direct convolution
// reads. Pre-transformed weights would be four times the size, and late layers would be memory-bound. This
// also lets each reshape choose the method.
#pragma once

#include "src/cpu/RowTile.h"
#include "src/cpu/kernels/convolution/Winograd.h"
#include "src/cpu/operators/convolution/Im2col.h"
#include "src/cpu/operators/gemm/MatrixPackers.h"

namespace arm_compute::cpu
{
/// `T` is float, or KGroup for int16 pairs.
template <typename T>
class Winograd
{
public:
    /// The first output pixel of a tile.
    struct TileOrigin
    {
        Index image;
        Index y;
        Index x;
    };

    /// A tile's input: its first pixel, which may be padding, and its in-bounds rows and columns.
    struct Window
    {
        TileOrigin origin;
        Range      rows;
        Range      columns;
    };

    /// The products of a task's tiles with one panel of the filters.
    struct Results
    {
        winograd::Points<T> get_tile_points(Index tile) const
        {
            return {first.data + tile * tile_stride, first.stride};
        }

        std::span<const TileOrigin> tiles;
        Range                       filters;
        winograd::Points<T>         first;
        Index                       tile_stride;
        /// Whether this is the first or last channel chunk. Floats are passed once, summed over all chunks;
        /// integers once per chunk.
        bool is_first;
        bool is_last;
    };

    /// The input and output stages, which depend on the image type. read() and write() get the same scratch.
    class Io
    {
    public:
        /// False for a tile that the transforms would not compute accurately enough.
        virtual bool can_transform(const TileOrigin & /*tile*/, const Window & /*window*/) const
        {
            return true;
        }
        /// Computes all the filters of such tiles, which are in row-major order. It may use all of `scratch`.
        virtual void compute_directly(std::span<const TileOrigin> /*tiles*/, View /*scratch*/) const {}

        virtual void read(const Window &window, Range channels, winograd::Points<T> dst,
                          View scratch) const                          = 0;
        virtual void write(const Results &results, View scratch) const = 0;
        /// After a task's last write().
        virtual void finish(std::span<const TileOrigin> /*tiles*/, Range /*filters*/) const {}

    protected:
        ~Io() = default;
    };

    /// K groups per channel chunk. With AVX2, one row of transformed weights then takes 24 KiB of the L1
    /// cache.
    static constexpr Index max_chunk_length = 64;
    /// The scratch of a wider layer would not be tile-sized.
    static constexpr Index max_channel_groups = 1024;

    /// Whether it applies, and is faster than the direct method. That never depends on the thread count.
    bool is_suitable(const Im2colGeometry &im2col, Index filters) const;

    /// For row tiles of at most `images_rows_columns`. Returns the workspace size in bytes.
    std::size_t reshape(const Im2colGeometry &im2col, Index filters, const Dims &images_rows_columns,
                        bool packs_weights, int thread_count);
    /// Reserves `size_bytes` of scratch for the Io. Returns the new workspace size in bytes.
    std::size_t reserve_io_scratch(std::size_t size_bytes);
    /// Makes a task's scratch at least `size_bytes`. Returns the new workspace size in bytes.
    std::size_t reserve_scratch(std::size_t size_bytes);
    Index       tiles_per_task() const { return _block_tiles; }

    /// The rows and columns of `row_tile` start at multiples of 4. Only `io` accesses its pixels.
    void run(const RowTile &row_tile, const MatrixRhsPacker &panels, const Io &io,
             const RunContext &context) const;

private:
    /// A task's tiles, and its scratch.
    struct Block
    {
        std::span<const TileOrigin> tiles;
        T                          *inputs;
        T                          *weights;
        T                          *products;
        T                          *packed;
        View                        io_scratch;
    };

    /// A range of channels of one weight panel.
    struct Taps
    {
        winograd::Square<const void *, winograd::taps> weights;
        Range                                          channels;
        Index                                          element_size;
    };

    Window get_window(const TileOrigin &tile) const;
    void   transform_inputs(const Block &block, const Io &io) const;
    /// The longest prefix of `channels` that is contiguous for every tap.
    Taps get_taps(const MatrixRhsPacker &panels, Range channels, Range filters, T *scratch) const;
    /// Multiplies one channel chunk by one panel of filters.
    void multiply(const Block &block, const MatrixRhsPacker &panels, Index chunk, Range filters) const;
    /// Accumulates one channel chunk into row `i` of the points' products.
    void multiply_row(const Block &block, Index chunk, int i, Index width, const Taps &next_taps) const;
    static constexpr bool     accumulates_chunks = std::is_same_v<T, float>;
    static constexpr GemmType gemm_type          = std::is_same_v<T, float> ? GemmType::F32 : GemmType::Int16;

    Index _pad_top  = 0;
    Index _pad_left = 0;
    Index _height   = 0; // Of the input.
    Index _width    = 0;

    Partition _channels; // In K groups.
    Partition _filters;
    Index     _block_tiles   = 0;
    Index     _task_count    = 0;
    Index     _nr            = 0;
    int       _worker_count  = 1;
    bool      _packs_weights = false;

    // Strides in elements: between tiles, and between points.
    Index       _tile_stride       = 0;
    Index       _input_stride      = 0;
    Index       _weight_stride     = 0;
    Index       _product_stride    = 0;
    Index       _io_scratch_offset = 0;
    std::size_t _scratch_bytes     = 0;
};
} // namespace arm_compute::cpu
