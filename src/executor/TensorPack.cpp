#include "src/executor/TensorPack.h"

#include "src/core/Overlap.h"
#include "src/runtime/DynamicTensor.h"
#include "src/runtime/TensorAccess.h"

#include <bit>
#include <ranges>

namespace arm_compute
{
void TensorPack::add_input(std::string name)
{
    add_entry({std::move(name)});
    ++_input_count;
}

void TensorPack::add_output(std::string name, bool is_also_read)
{
    add_entry({std::move(name), !is_also_read});
    _replaced_shapes.reserve(std::bit_ceil(_entries.size() - _input_count));
}

void TensorPack::add_entry(Entry entry)
{
    _entries.push_back(std::move(entry));
    _views.emplace_back();
    _ranges.reserve(_entries.capacity());
}

void TensorPack::set_packed(std::size_t index, const TensorDesc *desc, View view)
{
    _entries[index].packed_desc = desc;
    _views[index]               = view;
}

void TensorPack::resize_output(std::size_t index, const TensorShape &shape)
{
    ITensorInfo &info = *_entries[index].tensor->info();
    if (!std::ranges::equal(info.tensor_shape(), shape))
    {
        _replaced_shapes.emplace_back(&info, info.tensor_shape());
        info.set_tensor_shape(shape);
    }
}

void TensorPack::restore_output_shapes() const
{
    for (const auto &[info, shape] : std::views::reverse(_replaced_shapes))
    {
        info->set_tensor_shape(shape);
    }
}

void TensorPack::check_lifetimes() const
{
    arm_compute::check_lifetimes(
        _input_count, _entries.size(),
        [&](std::size_t index) { return find_packed(index) == nullptr ? get_tensor(index) : nullptr; },
        [&](std::size_t index, const Status &status) { require(index, status); });
}

View TensorPack::locate_tensor(std::size_t index, const Backend &backend) const
{
    const Entry &entry = _entries[index];
    if (entry.may_grow)
    {
        reserve_output_memory(*entry.tensor, backend);
    }
    return require(index, arm_compute::locate_tensor(*entry.tensor, backend, index >= _input_count));
}

Views TensorPack::resolve_views(const Backend &backend, TensorDescs operands, const OpSchema *schema)
{
    _ranges.clear();
    for (std::size_t index = 0; index < _entries.size(); ++index)
    {
        if (find_packed(index) != nullptr)
        {
            continue;
        }
        _views[index] = {};
        if (get_tensor(index) != nullptr)
        {
            const View view = _views[index] = locate_tensor(index, backend);
            const auto span_bytes           = static_cast<std::size_t>(get_byte_span(operands[index]));
            _ranges.add_range(index,
                              backend.is_host() ? ByteRangeIndex::make_host_view(view.as<void>()) : view,
                              span_bytes);
        }
    }
    _ranges.sort_ranges();
    check_overlap(backend, operands, schema);
    return _views;
}

void TensorPack::check_overlap(const Backend &backend, TensorDescs operands, const OpSchema *schema)
{
    const auto may_overwrite = [&](std::size_t index)
    { return schema != nullptr && index < _input_count && schema->may_overwrite(index); };

    // Sub-tensors of one parent may interleave without sharing an element.
    const auto is_conflict = [&](ByteRangeIndex::WriteConflict pair)
    {
        const TensorDesc          &output   = operands[pair.writer_id];
        const TensorDesc          &other    = operands[pair.other_id];
        const std::optional<Index> distance = backend.distance(_views[pair.writer_id], _views[pair.other_id]);
        const bool                 is_in_place =
            distance == 0 && may_overwrite(pair.other_id) && have_same_elements(output, other);
        return distance && !is_in_place && share_bytes(output, other, *distance);
    };
    if (const auto conflict = _ranges.find_write_conflict(_input_count, std::cref(is_conflict)))
    {
        const std::string &other_name = _entries[conflict->other_id].name;
        require(conflict->writer_id,
                may_overwrite(conflict->other_id)
                    ? make_error("shares memory with {} without being exactly the same elements", other_name)
                    : make_error("shares memory with {}, but this cannot be done in place", other_name));
    }
}

void TensorPack::require(std::size_t index, const Status &status) const
{
    if (!status)
    {
        const memory::ManagedTensor *const managed =
            get_tensor(index) != nullptr ? find_managed_tensor(*get_tensor(index)) : nullptr;
        const std::string subject = _error_prefix + _entries[index].name;
        throw_error(add_error_context(
            managed != nullptr ? format_text("{} ('{}')", subject, managed->name) : subject, status));
    }
}
} // namespace arm_compute
