#include "src/cpu/operators/layout/NchwChannelAdapter.h"

#include "src/cpu/operators/layout/StridedCopy.h"

namespace arm_compute::cpu
{
namespace
{
/// A cache line of each pixel, and a whole vector on any processor.
constexpr Index block_channels = floats_per_cache_line;
/// On Zen 3, wider rows are faster in NCHW.
constexpr Index max_row_width = 31;
/// Keeps a block's scratch within the L2 cache.
constexpr Index  max_pixels                    = 2048;
constexpr double cycles_per_transposed_element = 1;

class NchwChannelAdapter final : public CpuOperator
{
public:
    NchwChannelAdapter(std::unique_ptr<Operator> nchw, std::unique_ptr<Operator> nhwc)
        : _nchw(std::move(nchw)), _nhwc(std::move(nhwc))
    {
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const auto is_present = std::mem_fn(&TensorDesc::is_present);
        _output = std::find_if(operands.rbegin(), operands.rend(), is_present).base() - operands.begin() - 1;
        _is_blocked = is_suitable(operands);
        if (!_is_blocked)
        {
            return _nchw->reshape(operands, thread_count);
        }

        const Dims &shape = operands.front().shape;
        _channels         = shape[channel_axis];
        _operand_count    = operands.size();
        _block_floats     = 0;
        std::array<TensorDesc, max_operands> blocks{};
        for (std::size_t index = 0; index < operands.size(); ++index)
        {
            _slices[index] = {};
            if (operands[index].is_present())
            {
                blocks[index] = plan_slice(index, operands[index]);
            }
        }
        const std::size_t inner_bytes = _nhwc->reshape(std::span(blocks).first(operands.size()), 1);
        const auto        elements =
            static_cast<double>(operands.front().element_count() + operands[_output].element_count());
        _parallel_for = ParallelFor::for_cost(shape[batch_axis] * divide_up(_channels, block_channels),
                                              elements * cycles_per_transposed_element, thread_count,
                                              _block_floats * sizeof(float) + inner_bytes);
        return _parallel_for.workspace_bytes();
    }

    void run(Views views, const RunContext &context) const override
    {
        if (!_is_blocked)
        {
            return _nchw->run(views, context);
        }
        const Index blocks = divide_up(_channels, block_channels);
        _parallel_for.run(context, [&](Index task, View scratch)
                          { run_block(task / blocks, task % blocks * block_channels, views, scratch); });
    }

private:
    static constexpr std::size_t max_operands = 4;

    /// One operand's slice of a channel block.
    struct Slice
    {
        bool  is_present     = false;
        Index image_stride   = 0;
        Index channel_stride = 0;
        Index offset         = 0; ///< In the scratch.
        /// For a whole block, and for a last one with fewer channels.
        std::array<StridedCopy, 2> copies;
    };

    bool is_suitable(TensorDescs operands) const
    {
        const TensorDesc &input  = operands.front();
        const TensorDesc &output = operands[_output];
        const auto        pixels = [](const TensorDesc &image)
        { return image.shape[height_axis] * image.shape[width_axis]; };
        return output.type == DataType::F32 && input.shape[channel_axis] == output.shape[channel_axis] &&
               input.shape[channel_axis] >= block_channels && output.shape[width_axis] <= max_row_width &&
               pixels(output) > 1 && pixels(input) > 0 && pixels(input) + pixels(output) <= max_pixels;
    }

    /// Returns the operand as the NHWC operator sees it.
    TensorDesc plan_slice(std::size_t index, const TensorDesc &operand)
    {
        const bool is_image = operand.rank() == 4;
        TensorDesc nchw_slice =
            is_image ? permuted(operand, {channel_axis, height_axis, width_axis}) : operand;
        nchw_slice.shape[0]    = block_channels;
        TensorDesc       block = nchw_slice.rank() == 1
                                     ? make_dense(nchw_slice.type, nchw_slice.shape)
                                     : make_dense_in_order(nchw_slice.type, nchw_slice.shape, {1, 2, 0});
        const TensorDesc nhwc_desc =
            is_image ? broadcast(block, {1, block_channels, block.shape[1], block.shape[2]}) : block;

        Slice &slice = _slices[index] = {
            true, is_image ? operand.strides[batch_axis] : 0, nchw_slice.strides[0], _block_floats, {}};
        _block_floats += block.element_count();
        for (StridedCopy &copy : slice.copies)
        {
            copy = index == _output ? StridedCopy(block, nchw_slice, 1) : StridedCopy(nchw_slice, block, 1);
            nchw_slice.shape[0] = block.shape[0] = (_channels - 1) % block_channels + 1;
        }
        return nhwc_desc;
    }

    void run_block(Index image, Index channel, Views views, View scratch) const
    {
        const bool is_short = channel + block_channels > _channels;
        std::fill_n(scratch.as<float>(), is_short ? _block_floats : 0, 0.0f);
        const auto nchw_slice = [&](std::size_t index)
        {
            return views[index] +
                   (image * _slices[index].image_stride + channel * _slices[index].channel_stride) *
                       sizeof(float);
        };

        std::array<View, max_operands> blocks{};
        for (std::size_t index = 0; index < _operand_count; ++index)
        {
            blocks[index] =
                _slices[index].is_present ? scratch + _slices[index].offset * sizeof(float) : View();
            if (_slices[index].is_present && index != _output)
            {
                _slices[index].copies[is_short].run({}, nchw_slice(index), blocks[index]);
            }
        }
        _nhwc->run(std::span(blocks).first(_operand_count), {scratch + _block_floats * sizeof(float)});
        _slices[_output].copies[is_short].run({}, blocks[_output], nchw_slice(_output));
    }

    std::unique_ptr<Operator> _nchw;
    std::unique_ptr<Operator> _nhwc;

    bool                            _is_blocked    = false;
    std::size_t                     _output        = 0;
    std::size_t                     _operand_count = 0;
    std::array<Slice, max_operands> _slices;
    Index                           _channels     = 0;
    Index                           _block_floats = 0;
    ParallelFor                     _parallel_for;
};
} // namespace

std::unique_ptr<Operator> create_nchw_channel_adapter(std::unique_ptr<Operator> nchw,
                                                      std::unique_ptr<Operator> nhwc)
{
    return std::make_unique<NchwChannelAdapter>(std::move(nchw), std::move(nhwc));
}
} // namespace arm_compute::cpu
