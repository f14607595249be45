#include "src/core/operators/Pooling.h"

#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/common/Stencil.h"
#include "src/gpu/cl/operators/quantized/Arguments.h"
#include "src/gpu/cl/operators/reduction/ReductionGrid.h"

#include <bit>

namespace arm_compute::gpu
{
namespace
{
static_assert(static_cast<int>(PoolingType::MAX) == pooling_maximum &&
              static_cast<int>(PoolingType::AVG) == pooling_mean &&
              static_cast<int>(PoolingType::L2) == pooling_root_mean_square);

/// In NCHW, adjacent work-items share a window with more taps than this, and otherwise take adjacent windows.
constexpr Index max_interleaved_taps = 32;
/// One work-group takes about as long for this many taps as a second launch does.
constexpr Index min_split_taps = 8192;
/// The target size of the reduction group for one split of a window.
constexpr Index items_per_split = 32;

class Pooling final : public GpuOperator
{
public:
    Pooling(const Context &context, const ops::Pooling &attributes, DataType float_type, Epilogue *epilogue)
        : GpuOperator(context, epilogue), _attributes(attributes),
          _pool(context, "pooling.cl", "pool", get_storage_option(float_type), epilogue),
          _split_reduce(std::in_place, context, "pooling.cl", "pool_split_reduce",
                        get_storage_option(float_type), epilogue),
          _find_max_indices(std::in_place, context, "pooling.cl", "find_max_indices",
                            get_storage_option(float_type))
    {
    }

    Pooling(const Context &context, const ops::QuantizedPooling &attributes)
        : GpuOperator(context), _attributes(attributes.float_op),
          _requant(make_requant_params(attributes.requant_params)),
          _pool(context, "quantized_pooling.cl", "pool_int8")
    {
    }

    void enqueue(Views views, View workspace) const override
    {
        const auto pool = [&](const auto &last_argument)
        {
            _pool.launch(_window_grid.get_grid(), _stencil, _window_grid.get_rows(), _arguments,
                         views[input_index], views[output_index], last_argument);
        };
        if (_requant)
        {
            return pool(*_requant);
        }
        pool(_split_grid ? workspace : View());
        if (_split_reduce && _split_grid)
        {
            _split_reduce->launch(_split_grid->get_grid(), _stencil, _split_grid->get_rows(), _arguments,
                                  workspace, views[output_index]);
        }
        if (_find_max_indices && _index_strides)
        {
            const int uses_tap_index = _attributes.indices == ops::Pooling::Indices::InWindow ? 1 : 0;
            _find_max_indices->launch(_find_max_indices->make_grid(_stencil.vec4_count), _stencil,
                                      uses_tap_index, _index_layout, *_index_strides, views[input_index],
                                      views[output_index], views[indices_index]);
        }
    }

private:
    enum
    {
        input_index,
        output_index,
        indices_index
    };

    std::size_t plan(TensorDescs operands) override
    {
        const TensorDesc          &input  = operands[input_index];
        const ops::Pooling::Kernel window = _attributes.get_kernel_size(input);
        _stencil = make_stencil(_attributes.window, {window.height, window.width}, _attributes.layout, input,
                                operands[output_index]);

        const Index height       = std::min(window.height, input.shape[height_axis]);
        const Index width        = std::min(window.width, input.shape[width_axis]);
        const Index split_height = choose_split_height(height, width);
        const Index split_count  = split_height < height ? divide_up(height, split_height) : 1;
        const Index taps         = split_height * width;
        _window_grid =
            make_reduction_grid(_pool, _stencil.vec4_count * split_count, taps,
                                _attributes.layout == DataLayout::NCHW && taps > max_interleaved_taps);
        _split_grid.reset();
        if (_split_reduce && split_count > 1)
        {
            _split_grid = make_reduction_grid(*_split_reduce, _stencil.vec4_count, split_count, false);
        }

        const auto width_bits = static_cast<int>(std::bit_width(static_cast<std::size_t>(window.width - 1)));
        _arguments            = {static_cast<int>(_attributes.type),
                                 _attributes.counts_padding ? 1 : 0,
                                 _attributes.lowest,
                                 std::min(_window_grid.get_rows().group_size_bits, width_bits),
                                 to_int(split_height),
                                 make_fast_divisor(_stencil.vec4_count)};

        _index_strides.reset();
        if (_requant)
        {
            _requant->input_type = get_kernel_type(input.type);
        }
        else if (operands[indices_index].is_present())
        {
            _index_strides = make_image_strides(operands[indices_index]);
            _index_layout  = make_image_strides(ops::Pooling::get_index_layout(input));
        }
        plan_epilogue(view_as_pixels);
        return _split_grid ? _stencil.vec4_count * split_count * 4 * sizeof(float) : 0;
    }

    /// Large windows are split into row tiles if one work-group per window would leave most of the device
    /// idle.
    Index choose_split_height(Index height, Index width) const
    {
        const Index items_per_window = count_saturating_items(_pool) / std::max(_stencil.vec4_count, 1);
        const bool  is_split         = _split_reduce && height * width >= min_split_taps &&
                                       items_per_window >= Index{2} * max_reduction_group_size;
        return is_split ? divide_up(height, items_per_window / items_per_split) : height;
    }

    /// Adjacent work-items take adjacent rows, unless `are_elements_contiguous`.
    static ReductionGrid make_reduction_grid(const Kernel &kernel, Index count, Index length,
                                             bool are_elements_contiguous)
    {
        return {kernel, ReductionOperand(
                            TensorDesc{DataType::F32, {count}, {are_elements_contiguous ? length : 1}},
                            TensorDesc{DataType::F32, {length}, {are_elements_contiguous ? 1 : max_extent}})};
    }

    ops::Pooling _attributes;
    /// Only for integers. Splits and indices are only for floats.
    std::optional<RequantParams> _requant;
    Kernel                       _pool;
    std::optional<Kernel>        _split_reduce;
    std::optional<Kernel>        _find_max_indices;
    Stencil                      _stencil{};
    ReductionGrid                _window_grid;
    std::optional<ReductionGrid> _split_grid;
    PoolingArguments             _arguments{};
    std::optional<ImageStrides>  _index_strides;
    ImageStrides                 _index_layout{};
};
} // namespace

TIDEPOOL_REGISTER_FUSABLE_GPU_OPERATOR(Pooling, Pooling);
TIDEPOOL_REGISTER_GPU_OPERATOR(QuantizedPooling, Pooling);
} // namespace arm_compute::gpu
