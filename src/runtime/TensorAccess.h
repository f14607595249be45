// The checks on the caller's tensors before operators run on them. The errors are worded to follow the
// tensor's name.
#pragma once

#include "src/runtime/Backend.h"
#include "src/runtime/memory/CheckedMode.h"

namespace arm_compute
{
/// The group's record of the tensor or of its parent, or null if no group manages it.
memory::ManagedTensor *find_managed_tensor(const ITensor &tensor);

/// The view of the first element, or the reason why an operator cannot read the tensor or, if `is_written`,
/// write it.
Result<View> locate_tensor(const ITensor &tensor, const Backend &backend, bool is_written);

/// Reports an operator's reads and writes to the groups that are in checked mode. `get_tensor(index)` returns
/// the inputs and then the outputs, or null for one that is not accessed. `reject(index, reason)` is called
/// for an input whose contents are invalid.
template <typename GetTensor, typename Reject>
void check_lifetimes(std::size_t input_count, std::size_t tensor_count, const GetTensor &get_tensor,
                     const Reject &reject)
{
    if (!memory::is_any_manager_checked)
    {
        return;
    }
    const auto for_each_checked = [&](std::size_t begin, std::size_t end, const auto &visit)
    {
        for (std::size_t index = begin; index < end; ++index)
        {
            const ITensor *const         tensor  = get_tensor(index);
            memory::ManagedTensor *const managed = tensor != nullptr ? find_managed_tensor(*tensor) : nullptr;
            if (managed != nullptr && memory::is_checked(*managed))
            {
                visit(index, *managed);
            }
        }
    };
    const auto require_readable = [&](std::size_t index, const memory::ManagedTensor &managed)
    {
        if (const Status status = memory::check_readable(managed); !status)
        {
            reject(index, status);
        }
    };
    for_each_checked(0, input_count,
                     [](std::size_t, memory::ManagedTensor &managed) { memory::begin_read(managed); });
    for_each_checked(0, input_count, require_readable);
    for_each_checked(input_count, tensor_count,
                     [](std::size_t, memory::ManagedTensor &managed) { memory::begin_write(managed); });
    // The writes may overwrite an input, or end its lifetime.
    for_each_checked(0, input_count, require_readable);
}
} // namespace arm_compute
