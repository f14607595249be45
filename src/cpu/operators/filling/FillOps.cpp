// Pad, Trilu and Arange.
#include "src/core/operators/FillOps.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/ParallelFor.h"
#include "src/cpu/kernels/filling/Arange.h"
#include "src/cpu/operators/layout/StridedCopy.h"
#include "src/cpu/operators/reduction/ReductionLayout.h"

#include <cstring>
#include <vector>

namespace arm_compute::cpu
{
namespace
{
/// A box of a tensor's elements.
struct Box
{
    TensorDesc operand;
    Index      offset = 0;

    /// `count` indices along `axis`, `step` apart. They may lie outside this box.
    Box slice(Index axis, Index first, Index count, Index step = 1) const
    {
        Box result{operand, offset + first * operand.strides[axis]};
        result.operand.shape[axis] = count;
        result.operand.strides[axis] *= step;
        return result;
    }
};

/// Copies the input into the output and then extends it, one axis at a time, by copies within the output.
class Pad final : public CpuOperator
{
public:
    explicit Pad(const ops::Pad &attributes) : _mode(attributes.mode) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const TensorDesc &value  = operands[2];
        const TensorDesc &output = operands.back();
        _thread_count            = thread_count;
        _value                   = 0;
        if (value.is_present() && value.element_count() > 0)
        {
            std::memcpy(&_value, value.values, value.element_size());
        }

        const ops::Pad::Margins margins =
            *ops::Pad::margins(output.rank(), operands[1], operands[3].is_present() ? &operands[3] : nullptr);
        Box kept{operands[0]};
        Box filled{output};
        for (int axis = 0; axis < output.rank(); ++axis)
        {
            const Index count = margins[axis].count_kept(operands[0].shape[axis]);
            kept   = kept.slice(axis, count > 0 ? std::max<Index>(-margins[axis].before, 0) : 0, count);
            filled = filled.slice(axis, count > 0 ? std::max<Index>(margins[axis].before, 0) : 0, count);
        }
        _copies.clear();
        if (kept.operand.element_count() == 0)
        {
            fill({output});
            return 0;
        }
        add_copy(Source::Input, kept, filled);

        // The innermost axis goes first, so that the later, larger copies move whole rows.
        const Dims order = get_memory_order(output);
        for (int position = order.size() - 1; position >= 0; --position)
        {
            const Index axis   = order[position];
            const Index count  = filled.operand.shape[axis];
            const Index before = std::max<Index>(margins[axis].before, 0);
            extend(filled, axis, -1, before);
            extend(filled, axis, 1, margins[axis].after);
            filled = filled.slice(axis, -before, count + before + std::max<Index>(margins[axis].after, 0));
        }
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        std::uint64_t value  = _value;
        const View    output = views.back();
        for (const CopyStep &step : _copies)
        {
            const View source = step.source == Source::Input    ? views[0]
                                : step.source == Source::Output ? output
                                                                : View{&value};
            step.copy.run(context, {source.handle, source.offset + step.src_offset},
                          {output.handle, output.offset + step.dst_offset});
        }
    }

private:
    using Mode = ops::Pad::Mode;

    enum class Source
    {
        Input,
        Output,
        Value
    };

    struct CopyStep
    {
        Source      source;
        Index       src_offset;
        Index       dst_offset;
        StridedCopy copy;
    };

    void add_copy(Source source, const Box &src, const Box &dst)
    {
        const Index size = dst.operand.element_size();
        _copies.push_back({source, src.offset * size, dst.offset * size,
                           StridedCopy(src.operand, dst.operand, _thread_count)});
    }

    void fill(const Box &box)
    {
        add_copy(Source::Value, {broadcast({box.operand.type}, box.operand.shape)}, box);
    }

    /// Pads a completed box by `amount` along `axis`: before it if `direction` is -1, after it if 1.
    void extend(const Box &box, Index axis, Index direction, Index amount)
    {
        if (amount <= 0)
        {
            return;
        }
        // Positions count outwards from the box's edge, which is 0.
        const Index extent    = box.operand.shape[axis];
        const Index edge      = direction > 0 ? extent - 1 : 0;
        const auto  get_begin = [&](Index first, Index count)
        { return edge + direction * (direction > 0 ? first : first + count - 1); };
        const auto get_padding_box = [&](Index first, Index count)
        { return box.slice(axis, get_begin(first, count), count); };

        if (_mode == Mode::Constant)
        {
            return fill(get_padding_box(1, amount));
        }
        if (_mode == Mode::Edge || extent == 1)
        {
            return add_copy(Source::Output, box.slice(axis, edge, amount, 0), get_padding_box(1, amount));
        }
        const Index mirrored = _mode == Mode::Symmetric ? extent : extent - 1;
        Index       added    = 0;
        if (_mode != Mode::Wrap)
        {
            // The sum of an index and its mirror image.
            const Index mirror = 2 * edge + (_mode == Mode::Symmetric ? direction : 0);
            added              = std::min(amount, mirrored);
            add_copy(Source::Output, box.slice(axis, mirror - get_begin(1, added), added, -1),
                     get_padding_box(1, added));
        }
        // The remainder is periodic, and each copy doubles the filled extent.
        const Index period = _mode == Mode::Wrap ? extent : 2 * mirrored;
        while (added < amount)
        {
            const Index shift = (extent + added) / period * period;
            const Index count = std::min(shift, amount - added);
            add_copy(Source::Output, get_padding_box(added + 1 - shift, count),
                     get_padding_box(added + 1, count));
            added += count;
        }
    }

    Mode                  _mode;
    int                   _thread_count = 1;
    std::uint64_t         _value        = 0; // Its first bytes are an element.
    std::vector<CopyStep> _copies;
};

constexpr double cycles_per_masked_element = 0.25;

class Trilu final : public CpuOperator
{
public:
    explicit Trilu(const ops::Trilu &attributes) : _is_upper(attributes.is_upper) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const TensorDesc &output = operands.back();
        _element_size            = output.element_size();
        _width                   = output.shape[-1];
        _diagonal                = ops::Trilu::get_diagonal(operands[1]);

        // A virtual operand whose offset is the row index.
        const TensorDesc row_indices = broadcast({output.type, {output.shape[-2], 1}, {1, 0}}, output.shape);
        _grid = make_slice_grid({output, operands[0], row_indices}, {output.rank() - 1}, thread_count,
                                cycles_per_masked_element);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        const auto run_rows = [&](const BlockGrid::Block &rows)
        {
            for (Index row = 0; row < rows.columns; ++row)
            {
                const auto offset = [&](std::size_t operand)
                { return rows.offsets[operand] + row * _grid.get_strides(operand).column; };
                mask_row(offset(2), views[0].as<std::byte>() + offset(1) * _element_size,
                         views.back().as<std::byte>() + offset(0) * _element_size);
            }
        };
        _grid.run_by_rows(context, run_rows);
    }

private:
    void mask_row(Index row_index, const std::byte *src, std::byte *dst) const
    {
        const Index prefix_bytes =
            std::clamp<Index>(row_index + _diagonal + (_is_upper ? 0 : 1), 0, _width) * _element_size;
        const Index suffix_bytes = _width * _element_size - prefix_bytes;
        if (_is_upper)
        {
            std::memset(dst, 0, prefix_bytes);
            std::memmove(dst + prefix_bytes, src + prefix_bytes, suffix_bytes);
        }
        else
        {
            std::memmove(dst, src, prefix_bytes);
            std::memset(dst + prefix_bytes, 0, suffix_bytes);
        }
    }

    bool      _is_upper;
    Index     _element_size = 0;
    Index     _width        = 0;
    Index     _diagonal     = 0;
    BlockGrid _grid;
};

class Arange final : public CpuOperator
{
public:
    explicit Arange(const ops::Arange & /*attributes*/) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const TensorDesc &output = operands.back();
        std::memcpy(_start.data(), operands[0].values, output.element_size());
        std::memcpy(_step.data(), operands[2].values, output.element_size());
        _type         = output.type;
        _chunks       = Partition(output.shape[0], elements_per_task, floats_per_cache_line);
        _parallel_for = ParallelFor::for_cost(
            _chunks.count, cycles_per_element * static_cast<double>(_chunks.extent), thread_count);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        _parallel_for.run(context,
                          [&](Index chunk, View)
                          {
                              write_arange(_type, _start.data(), _step.data(), _chunks.range(chunk),
                                           views.back().as<void>());
                          });
    }

private:
    using Element = std::array<std::byte, sizeof(std::int64_t)>;

    static constexpr Index  elements_per_task  = 8192;
    static constexpr double cycles_per_element = 0.5;

    DataType    _type = DataType::UNKNOWN;
    Element     _start{};
    Element     _step{};
    Partition   _chunks;
    ParallelFor _parallel_for;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(Pad, Pad);
TIDEPOOL_REGISTER_CPU_OPERATOR(Trilu, Trilu);
TIDEPOOL_REGISTER_CPU_OPERATOR(Arange, Arange);
} // namespace arm_compute::cpu
