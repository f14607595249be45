// Checked mode tracks which tensor's values each byte of an acquired pool holds, to detect lifetime errors.
//
// Functions report their reads and writes exactly. Of the caller's own accesses only taking a pointer is
// visible, so a tensor counts as written by the caller if its bytes have changed since then.
#pragma once

#include "arm_compute/core/Error.h"
#include "src/runtime/memory/ManagedTensor.h"

#include <atomic>

namespace arm_compute::memory
{
/// While this is false, functions need not ask each tensor whether its group is checked.
inline std::atomic<bool> is_any_manager_checked{false};

/// Whether the tensor is in the plan of a group that is in checked mode.
bool is_checked(const ManagedTensor &managed);

/// Poisons all the tensors of a group that holds a pool.
void discard_contents(Group &group) noexcept;

/// Records that the caller has taken the tensor's pointer.
void record_exposure(ManagedTensor &managed);

/// A function is about to read the tensor. Call this for all its inputs before check_readable() for any.
void begin_read(ManagedTensor &managed);

/// A function is about to write the tensor, which invalidates those that it overlaps or outlives.
void begin_write(ManagedTensor &managed);

/// Fails if the tensor's contents are invalid. The error is worded to follow its name.
Status check_readable(const ManagedTensor &managed);
} // namespace arm_compute::memory
