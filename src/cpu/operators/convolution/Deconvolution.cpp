// Deconvolution as one subconvolution per output phase, so that no inserted zero is multiplied and each
// output is written once. A task is a tile of one phase. The phases of a tile are adjacent tasks, and share
// its input in the cache.
//
// The GEMM's N axis is the output channels. If those are not contiguous, as in NCHW, the tile is computed in
// scratch and then copied to the output.
#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/convolution/Im2col.h"
#include "src/cpu/operators/convolution/Subconvolutions.h"
#include "src/cpu/operators/layout/StridedCopy.h"

namespace arm_compute::cpu
{
namespace
{

/// The size of a tile's input, and of a staged tile: 256 KiB, like a GEMM block.
constexpr Index tile_floats = 65536;
/// Enough to amortize a pass over the weights.
constexpr Index min_tile_pixels  = 384;
constexpr Index tasks_per_worker = 2;

/// The operands of a GEMM with K = 0, which runs only the epilogue, for outputs that no tap reaches.
class EmptyPacker final : public LhsPacker, public RhsPacker
{
public:
    StridedRows locate(Index, Index, const KBlock &, PerRow<const float *> *rows,
                       float *scratch) const override
    {
        rows->fill(scratch);
        return {};
    }
    const void *get_panels(const RhsBlock &, void *scratch) const override { return scratch; }
};

class Deconvolution final : public CpuOperator
{
public:
    explicit Deconvolution(const ops::Deconvolution &attributes) : _attributes(attributes) {}

    PackedFormat get_weights_format(const TensorDesc &constant) const override
    {
        return SubconvolutionWeights(_attributes, constant).get_packed_format();
    }

    void pack_weights(const TensorDesc &constant, View source, View destination) const override
    {
        SubconvolutionWeights(_attributes, constant).pack(source, destination);
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const TensorDesc &weights = operands[ops::weights_input];

        _input     = operands[ops::image_input];
        _output    = operands.back();
        _weights   = SubconvolutionWeights(_attributes, weights);
        _ys        = Phases(_attributes, height_axis, operands);
        _xs        = Phases(_attributes, width_axis, operands);
        _is_staged = weights.shape[1] > 1 && _output.strides[channel_axis] != 1;

        const Index  pixels    = _output.shape[batch_axis] * _ys.length() * _xs.length();
        const double mac_count = static_cast<double>(pixels) * static_cast<double>(weights.element_count());
        const int    worker_count = ParallelFor::choose_worker_count(
            mac_count / static_cast<double>(2 * get_gemm_config().lanes), thread_count);
        const Index phases = _ys.count() * _xs.count();
        split_into_tiles(worker_count == 1
                             ? pixels
                             : divide_up(pixels, divide_up(worker_count * tasks_per_worker, phases)));

        const Index tile_pixels = _images.size * _rows.size * _columns.size;
        _staging_bytes =
            _is_staged
                ? round_up(tile_pixels * _output.shape[channel_axis], floats_per_cache_line) * sizeof(float)
                : 0;
        _parallel_for = ParallelFor(_images.count * _rows.count * _columns.count * phases, worker_count,
                                    _staging_bytes + get_gemm_workspace_size(tile_pixels));
        return _parallel_for.workspace_bytes();
    }

    void run(Views views, const RunContext &context) const override
    {
        _parallel_for.run(context, [&](Index task, View scratch) { run_task(task, views, scratch); });
    }

private:
    struct Tile
    {
        Range          images;
        Subconvolution y;
        Subconvolution x;
    };

    void split_into_tiles(Index max_pixels)
    {
        const Index input_limit =
            std::max(tile_floats / std::max<Index>(_input.shape[channel_axis], 1), min_tile_pixels);
        const Index staging_limit = _is_staged ? tile_floats / _output.shape[channel_axis] : input_limit;
        const Index pixels        = std::min({max_pixels, input_limit, staging_limit});
        _columns                  = Partition(_xs.length(), pixels);
        _rows                     = Partition(_ys.length(), pixels / _xs.length());
        _images = Partition(_output.shape[batch_axis], pixels / (_xs.length() * _ys.length()));
    }

    GemmDriver::Problem make_problem(Index pixels, const KBlocking &k_blocking) const
    {
        const bool has_k = k_blocking.size() > 0;
        return {_attributes.groups,
                pixels,
                _output.shape[channel_axis] / _attributes.groups,
                k_blocking,
                has_k,
                has_k && !_weights.is_packed(),
                has_k ? _weights.gemm_type() : GemmType::F32};
    }

    /// A single-threaded GEMM's workspace does not decrease with K or M. Tap sets have at most two sizes.
    std::size_t get_gemm_workspace_size(Index pixels) const
    {
        std::size_t size_bytes = 0;
        for (const PhaseTaps &y : {_ys.sets()[0], _ys.sets()[_ys.sets().count() - 1]})
        {
            for (const PhaseTaps &x : {_xs.sets()[0], _xs.sets()[_xs.sets().count() - 1]})
            {
                size_bytes = std::max(
                    size_bytes, GemmDriver().reshape(make_problem(pixels, _weights.get_k_blocking(y, x)), 1));
            }
        }
        return size_bytes;
    }

    void run_task(Index task, Views views, View scratch) const
    {
        const auto [images, rows, columns, y_phase, x_phase] = get_task_ranges(
            task, _images, _rows, _columns, Partition(_ys.count(), 1), Partition(_xs.count(), 1));
        const Tile tile{images, _ys.get_subconvolution(y_phase.first, rows),
                        _xs.get_subconvolution(x_phase.first, columns)};
        if (tile.y.outputs == 0 || tile.x.outputs == 0)
        {
            return;
        }

        const Dims      &strides = _output.strides;
        const TensorDesc output_tile{
            _output.type,
            {images.size(), _output.shape[channel_axis], tile.y.outputs, tile.x.outputs},
            {strides[batch_axis], strides[channel_axis], _ys.count() * strides[height_axis],
             _xs.count() * strides[width_axis]}};
        const Index start = images.first * strides[batch_axis] + tile.y.first_output * strides[height_axis] +
                            tile.x.first_output * strides[width_axis];
        const View  output_view = views.back() + start * sizeof(float);
        if (!_is_staged)
        {
            return convolve(tile, views, output_tile, output_view, scratch);
        }
        const TensorDesc staged = make_dense_in_order(output_tile.type, output_tile.shape,
                                                      {batch_axis, height_axis, width_axis, channel_axis});
        convolve(tile, views, staged, scratch, scratch + _staging_bytes);
        StridedCopy(staged, output_tile, 1).run({}, scratch, output_view);
    }

    /// A row for each (group, image, pixel), and a column for each channel of the group.
    OutputLayout get_output_layout(const TensorDesc &tile) const
    {
        const Index filters = tile.shape[channel_axis] / _attributes.groups;
        TensorDesc matrix = permuted(tile, {channel_axis, batch_axis, height_axis, width_axis, channel_axis});
        matrix.shape[0]   = _attributes.groups;
        matrix.shape[-1]  = filters;
        matrix.strides[0] *= filters;
        return OutputLayout(matrix);
    }

    void convolve(const Tile &tile, Views views, const TensorDesc &result, View dst, View scratch) const
    {
        const OutputLayout layout = get_output_layout(result);
        const OutputLayout biases = get_output_layout(
            broadcast(make_dense(result.type, {result.shape[channel_axis], 1, 1}), result.shape));
        const Epilogue epilogue{dst.as<float>(),
                                &layout,
                                1,
                                {{{views[ops::biases_input].as<float>(), &biases}}},
                                FusedActivation(_attributes.activation)};
        const auto     multiply = [&](const LhsPacker &lhs, const RhsPacker &rhs, const KBlocking &k_blocking)
        {
            GemmDriver gemm;
            gemm.reshape(make_problem(layout.rows.count() / _attributes.groups, k_blocking), 1);
            gemm.run(lhs, rhs, epilogue, {scratch});
        };

        const PhaseTaps &y = tile.y.taps;
        const PhaseTaps &x = tile.x.taps;
        if (y.count == 0 || x.count == 0 || _input.element_count() == 0)
        {
            return multiply(EmptyPacker(), EmptyPacker(), KBlocking());
        }
        Im2colGeometry im2col{_input,        {}, _attributes.groups, y.count, x.count, tile.y.outputs,
                              tile.x.outputs};
        im2col.input.shape[batch_axis] = tile.images.size();
        im2col.window.y                = tile.y.window;
        im2col.window.x                = tile.x.window;
        const ImageView input(
            views[ops::image_input] + tile.images.first * _input.strides[batch_axis] * sizeof(float), _input);
        const RhsMatrix matrix = _weights.get_matrix(y, x);
        multiply(Im2colLhsPacker(im2col, _weights.taps_per_segment(x), input),
                 MatrixRhsPacker(matrix, views[ops::weights_input] + _weights.get_offset(y, x)),
                 _weights.get_k_blocking(y, x));
    }

    ops::Deconvolution    _attributes;
    TensorDesc            _input;
    TensorDesc            _output;
    SubconvolutionWeights _weights;
    Phases                _ys;
    Phases                _xs;
    bool                  _is_staged     = false;
    std::size_t           _staging_bytes = 0;
    Partition             _images;
    Partition             _rows;
    Partition             _columns;
    ParallelFor           _parallel_for;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(Deconvolution, Deconvolution);
} // namespace arm_compute::cpu
