#include "src/runtime/TensorAccess.h"

#include "src/core/ErrorFormat.h"
#include "src/runtime/memory/Group.h"

namespace arm_compute
{
memory::ManagedTensor *find_managed_tensor(const ITensor &tensor)
{
    const ITensor *owner = &tensor;
    while (const ITensor *parent = owner->parent_tensor())
    {
        owner = parent;
    }
    auto *const manageable = dynamic_cast<IMemoryManageable *>(const_cast<ITensor *>(owner));
    return manageable != nullptr ? memory::Group::find_managed_tensor(manageable->anchor()) : nullptr;
}

Result<View> locate_tensor(const ITensor &tensor, const Backend &backend, bool is_written)
{
    const ITensorInfo &info = *tensor.info();
    TIDEPOOL_ASSIGN_OR_RETURN(const View start, backend.get_view(tensor));
    if (info.total_size() > tensor.capacity() && info.is_dynamic())
    {
        if (const memory::ManagedTensor *const managed = find_managed_tensor(tensor);
            managed != nullptr && managed->lifetime_set && managed->group->is_acquired())
        {
            return make_error("needs {} bytes at {} but its group was planned for {}; set the shapes of the "
                              "inputs before acquire()",
                              info.total_size(), to_string(info.tensor_shape()), tensor.capacity());
        }
    }
    if (start.handle == nullptr)
    {
        const memory::ManagedTensor *const managed = find_managed_tensor(tensor);
        TIDEPOOL_RETURN_ERROR_IF(
            managed == nullptr,
            "has no memory: it was freed, or never given any by allocate() or import_memory()");
        TIDEPOOL_RETURN_ERROR_IF(
            !managed->lifetime_set,
            "has no memory: it is not in its group's current plan; manage() and allocate() it again");
        return make_error("{}", managed->group->is_acquired()
                                    ? "has no memory: it was freed"
                                    : "has no memory until its group is acquired; call acquire()");
    }
    TIDEPOOL_RETURN_ERROR_IF(info.total_size() > tensor.capacity(),
                             "needs {} bytes at {} but has {}; allocate() it again", info.total_size(),
                             to_string(info.tensor_shape()), tensor.capacity());
    TIDEPOOL_TRY(backend.check_access(start, is_written));
    return start + info.offset_first_element_in_bytes();
}
} // namespace arm_compute
