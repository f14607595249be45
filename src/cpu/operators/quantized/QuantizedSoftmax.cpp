#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/quantized/QuantizedElementwise.h"
#include "src/cpu/operators/reduction/ReductionLayout.h"

namespace arm_compute::cpu
{
namespace
{
constexpr double cycles_per_probability = 4;
/// Probabilities that are rounded together.
constexpr Index batch_length = 256;

class QuantizedSoftmax final : public CpuOperator
{
public:
    explicit QuantizedSoftmax(const ops::QuantizedSoftmax &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const int axis = *ops::resolve_axis(_attributes.axis, operands[0].rank());
        _grid   = make_slice_grid({operands[0], operands[1]}, {axis}, thread_count, cycles_per_probability);
        _length = operands[0].shape[axis];
        _input_stride  = operands[0].strides[axis];
        _output_stride = operands[1].strides[axis];
        _rank_mask     = static_cast<std::uint8_t>(get_unsigned_offset(operands[0].type) ^
                                                   (_attributes.is_reversed ? UINT8_MAX : 0));
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        const auto run_slices = [&](const BlockGrid::Block &slices)
        {
            for (Index slice = 0; slice < slices.columns; ++slice)
            {
                const auto start = [&](std::size_t operand)
                {
                    return views[operand].as<std::uint8_t>() + slices.offsets[operand] +
                           slice * _grid.get_strides(operand).column;
                };
                if (_input_stride == 1)
                {
                    run_slice(start(0), 1, start(1));
                }
                else
                {
                    run_slice(start(0), _input_stride, start(1));
                }
            }
        };
        _grid.run_by_rows(context, run_slices);
    }

private:
    [[gnu::always_inline]] void run_slice(const std::uint8_t *src, Index stride, std::uint8_t *dst) const
    {
        const auto rank = [=, rank_mask = _rank_mask](Index index)
        { return static_cast<std::uint8_t>(src[index * stride] ^ rank_mask); };
        std::uint8_t max_rank_value = 0;
        for (Index index = 0; index < _length; ++index)
        {
            max_rank_value = std::max(max_rank_value, rank(index));
        }
        const auto    term = [&](Index index) { return _attributes.terms[max_rank_value - rank(index)]; };
        std::uint64_t sum  = 0;
        for (Index index = 0; index < _length; ++index)
        {
            sum += term(index);
        }

        const float factor = _attributes.multiplier / static_cast<float>(sum);
        for (Index start = 0; start < _length; start += batch_length)
        {
            const Index  count = std::min(batch_length, _length - start);
            float        scaled[batch_length];
            std::uint8_t quantized[batch_length];
            for (Index index = 0; index < count; ++index)
            {
                scaled[index] = static_cast<float>(term(start + index)) * factor;
            }
            round_row(_attributes.rounding, scaled, quantized, count);
            copy_block(1, 1, count, quantized, {0, 1}, dst + start * _output_stride, {0, _output_stride});
        }
    }

    ops::QuantizedSoftmax _attributes;
    BlockGrid             _grid;
    Index                 _length        = 0;
    Index                 _input_stride  = 0;
    Index                 _output_stride = 0;
    /// An XOR mask that maps an element to its rank. The greatest rank has the greatest term.
    std::uint8_t _rank_mask = 0;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(QuantizedSoftmax, QuantizedSoftmax);
} // namespace arm_compute::cpu
