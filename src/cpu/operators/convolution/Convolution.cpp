// NHWC convolution: an implicit im2col matrix times the weights.
#include "src/cpu/operators/convolution/Convolution.h"

#include "src/cpu/operators/convolution/Im2col.h"
#include "src/cpu/operators/convolution/SmallGroupConv.h"
#include "src/cpu/operators/convolution/WinogradFloatIo.h"
#include "src/cpu/operators/gemm/KGroupPackers.h"

namespace arm_compute::cpu
{
namespace
{
class NhwcConvolution final : public RowTiledOperator
{
public:
    explicit NhwcConvolution(const ops::Convolution &attributes)
        : _attributes(attributes), _activation(attributes.activation)
    {
    }

    PackedFormat get_weights_format(const TensorDesc &constant) const override
    {
        if (packs_bf16(constant))
        {
            return make_bf16_weights(constant).get_packed_format(constant, 1);
        }
        TensorDesc packed = make_dense(constant.type, constant.shape);
        packed.packing    = get_packing_id(_attributes.groups, get_k_blocking(constant.shape));
        return {packed, make_rhs_matrix(constant).packed_bytes() + (is_3x3(constant) ? sizeof(bool) : 0)};
    }

    void pack_weights(const TensorDesc &constant, View source, View destination) const override
    {
        if (packs_bf16(constant))
        {
            return make_bf16_weights(constant).pack(source.as<void>(), destination);
        }
        const RhsMatrix matrix = make_rhs_matrix(constant);
        matrix.pack(source, destination);
        if (is_3x3(constant))
        {
            // The flag follows the panels.
            *(destination + matrix.packed_bytes()).as<bool>() = can_transform_weights(constant, source);
        }
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const Dims &output = operands.back().shape;
        return select_method(operands, {output[batch_axis], output[height_axis], output[width_axis]},
                             thread_count);
    }

    void run(Views views, const RunContext &context) const override
    {
        const Dims   &shape = _output.shape;
        const RowTile all_pixels{{0, shape[batch_axis]},
                                 {0, shape[height_axis]},
                                 {0, shape[width_axis]},
                                 {views[ops::image_input], _im2col.input},
                                 _residual.is_present() ? ImageView(views[ops::residual_input], _residual)
                                                        : ImageView(),
                                 {views.back(), _output}};
        if (_method == Method::Winograd)
        {
            return run_winograd(all_pixels, views, context);
        }
        convolve_direct(all_pixels, views, context,
                        [&](const auto &...operands) { _gemm.run(operands..., context); });
    }

    Index get_tile_alignment(TensorDescs operands) const override
    {
        return _winograd.is_suitable(make_im2col_geometry(_attributes, operands),
                                     operands.back().shape[channel_axis])
                   ? winograd::outputs
                   : 1;
    }

    std::size_t reshape_for_row_tiles(TensorDescs operands, Index rows, Index columns) override
    {
        return select_method(operands, {1, rows, columns}, 1);
    }

    void run_row_tile(const RowTile &row_tile, Views views, View scratch) const override
    {
        if (_method == Method::Winograd)
        {
            return run_winograd(row_tile, views, {scratch});
        }
        run_row_tile_direct(row_tile, views, scratch);
    }

private:
    enum class Method
    {
        Gemm,
        SmallGroups,
        Winograd
    };

    std::size_t select_method(TensorDescs operands, const Dims &images_rows_columns, int thread_count)
    {
        _im2col   = make_im2col_geometry(_attributes, operands);
        _residual = operands[ops::residual_input];
        _output   = operands.back();
        // The weights rarely change between reshapes.
        if (operands[ops::weights_input] != _weights)
        {
            _weights = operands[ops::weights_input];
            _is_bf16 = _weights.packing != 0 && packs_bf16(_weights);
            _rhs     = _is_bf16 ? make_bf16_weights(_weights).matrix() : make_rhs_matrix(_weights);
        }
        const Index filters = _output.shape[channel_axis];
        _method             = _winograd.is_suitable(_im2col, filters)               ? Method::Winograd
                              : SmallGroupConv::is_suitable(_im2col, _rhs, filters) ? Method::SmallGroups
                                                                                    : Method::Gemm;
        if (_method == Method::SmallGroups)
        {
            _small_group_conv.reshape(_im2col, _rhs, filters, images_rows_columns.product(), thread_count);
            return 0;
        }
        if (_method == Method::Winograd)
        {
            // Each Winograd task runs the GEMM on the tiles that it cannot transform.
            _winograd.reshape(_im2col, filters, images_rows_columns, !_rhs.is_packed(), thread_count);
            return _winograd.reserve_scratch(
                reshape_gemm(_winograd.tiles_per_task() * winograd::outputs * winograd::outputs, 1));
        }
        return reshape_gemm(images_rows_columns.product(), thread_count);
    }

    std::size_t reshape_gemm(Index pixel_count, int thread_count)
    {
        const bool packs_lhs = _is_bf16 || !is_pointwise(_im2col) || !get_k_axes().is_contiguous();
        return _gemm.reshape({_attributes.groups, pixel_count,
                              _output.shape[channel_axis] / _attributes.groups, _rhs.k_blocking(), packs_lhs,
                              !_rhs.is_packed(), _is_bf16 ? GemmType::Bf16 : _rhs.get_float_gemm_type()},
                             thread_count);
    }

    void run_winograd(const RowTile &row_tile, Views views, const RunContext &context) const
    {
        const View weights           = views[ops::weights_input];
        const bool can_transform     = _rhs.is_packed() ? *(weights + _rhs.packed_bytes()).as<bool>()
                                                        : can_transform_weights(_weights, weights);
        const auto convolve_directly = [&](const RowTile &subtile, View scratch)
        { run_row_tile_direct(subtile, views, scratch); };
        const WinogradFloatIo io(row_tile, _im2col.group_channels(), views[ops::biases_input].as<float>(),
                                 _activation, can_transform, std::cref(convolve_directly));
        _winograd.run(row_tile, MatrixRhsPacker(_rhs, weights), io, context);
    }

    /// On the calling thread.
    void run_row_tile_direct(const RowTile &row_tile, Views views, View scratch) const
    {
        // The GEMM needs a constant row stride, so the tile is split where a ring buffer wraps.
        RowTile subtile = row_tile;
        for (; subtile.rows.first < row_tile.rows.last; subtile.rows.first = subtile.rows.last)
        {
            const Index y                    = subtile.rows.first;
            const Index contiguous_row_count = std::min(
                {row_tile.output.count_rows_until_wrap(y), row_tile.second_input.count_rows_until_wrap(y),
                 is_pointwise(_im2col) ? row_tile.input.count_rows_until_wrap(y) : max_extent});
            subtile.rows.last = std::min(row_tile.rows.last, y + contiguous_row_count);
            convolve_direct(
                subtile, views, {}, [&](const auto &...operands)
                { _gemm.run_rows(subtile.rows.size() * subtile.columns.size(), operands..., scratch); });
        }
    }

    /// Direct convolution. `run_gemm(lhs, rhs, epilogue)` runs the GEMM on the pixels of `row_tile`.
    template <typename RunGemm>
    void convolve_direct(const RowTile &row_tile, Views views, const RunContext &context,
                         const RunGemm &run_gemm) const
    {
        const MatrixRhsPacker panels(_rhs, views[ops::weights_input]);
        const float *const    bias         = views[ops::biases_input].as<float>();
        const Index           groups       = _attributes.groups;
        const auto            get_row_axes = [&](const ImageView &pixels, Index group_stride) -> FlatAxes
        {
            return {{groups, group_stride},
                    {row_tile.images.size(), pixels.image_stride},
                    {row_tile.rows.size(), pixels.row_stride},
                    {row_tile.columns.size(), pixels.pixel_stride}};
        };
        const auto get_first_pixel = [&](const ImageView &pixels)
        {
            return pixels.data != nullptr
                       ? pixels.at(row_tile.images.first, row_tile.rows.first, row_tile.columns.first)
                       : nullptr;
        };

        const Index              filters = _output.shape[channel_axis] / groups;
        const ConvolutionLayouts layouts{{get_row_axes(row_tile.output, filters), true},
                                         {get_row_axes({}, filters), true},
                                         {get_row_axes(row_tile.second_input, filters), true}};
        const Epilogue epilogue = layouts.make_epilogue(get_first_pixel(row_tile.output), bias,
                                                        get_first_pixel(row_tile.second_input), _activation);
        const auto     multiply = [&](const LhsPacker &lhs)
        {
            if (_method != Method::SmallGroups)
            {
                return run_gemm(lhs, panels, epilogue);
            }
            _small_group_conv.run(row_tile.images.size() * row_tile.rows.size() * row_tile.columns.size(),
                                  lhs, panels, epilogue, context);
        };
        if (is_pointwise(_im2col))
        {
            const LhsMatrix lhs(
                get_row_axes(row_tile.input, _im2col.group_channels() * _im2col.input.strides[channel_axis]),
                get_k_axes());
            return _is_bf16 ? multiply(KGroupMatrixPacker(lhs, {}, get_first_pixel(row_tile.input)))
                            : multiply(MatrixLhsPacker(lhs, get_first_pixel(row_tile.input)));
        }
        const Im2colGeometry im2col = _im2col.crop_to(row_tile);
        ImageView            input  = row_tile.input;
        input.data += row_tile.images.first * input.image_stride;
        multiply(Im2colLhsPacker(im2col, has_row_segments() ? im2col.kernel_width : 1, input));
    }

    FlatAxes get_k_axes() const { return {{_im2col.group_channels(), _im2col.input.strides[channel_axis]}}; }

    static bool is_3x3(const TensorDesc &kernel)
    {
        return kernel.shape[height_axis] == winograd::taps && kernel.shape[width_axis] == winograd::taps;
    }

    /// Only pointwise convolutions use bfloat16. A 3x3 kernel gains as much from Winograd.
    bool packs_bf16(const TensorDesc &kernel) const
    {
        return kernel.shape[height_axis] * kernel.shape[width_axis] == 1 && _attributes.window.x.is_unit() &&
               _attributes.window.y.is_unit() && _attributes.groups == 1 &&
               should_use_bf16(_attributes.allows_bfloat16, kernel.shape[channel_axis]);
    }
    static KGroupWeights make_bf16_weights(const TensorDesc &kernel)
    {
        return KGroupWeights::from_filters(kernel, 1, {.is_source_fp16 = kernel.type == DataType::F16});
    }

    /// Whether the pixels under a kernel row are contiguous in a dense input.
    bool has_row_segments() const { return _attributes.window.x.dilation == 1 && _attributes.groups == 1; }

    KBlocking get_k_blocking(const Dims &kernel) const
    {
        return has_row_segments() ? KBlocking(kernel[width_axis] * kernel[channel_axis], kernel[height_axis])
                                  : KBlocking(kernel[channel_axis], kernel[height_axis] * kernel[width_axis]);
    }

    RhsMatrix make_rhs_matrix(const TensorDesc &kernel) const
    {
        return {permuted(split_groups(kernel, 0, _attributes.groups), {0, 3, 4, 2, 1}), 1, 1,
                get_k_blocking(kernel.shape), kernel.packing != 0};
    }

    ops::Convolution _attributes;
    FusedActivation  _activation;

    Im2colGeometry  _im2col;
    TensorDesc      _weights;
    TensorDesc      _residual;
    TensorDesc      _output;
    RhsMatrix       _rhs;
    bool            _is_bf16 = false;
    GemmDriver      _gemm;
    Method          _method = Method::Gemm;
    SmallGroupConv  _small_group_conv;
    Winograd<float> _winograd;
};
} // namespace

std::unique_ptr<RowTiledOperator> create_nhwc_convolution(const ops::Convolution &attributes)
{
    return std::make_unique<NhwcConvolution>(attributes);
}

std::unique_ptr<Operator> create(const ops::Convolution &attributes)
{
    return attributes.layout == DataLayout::NHWC ? create_nhwc_convolution(attributes)
                                                 : create_nchw_convolution(attributes);
}
} // namespace arm_compute::cpu
