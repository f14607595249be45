// Whether two operands share memory. Sub-tensors of one parent may interleave, so comparing their address
// ranges is not enough.
#pragma once

#include "src/core/TensorDesc.h"

namespace arm_compute
{
/// Whether two ranges of host memory have a byte in common.
inline bool overlap(std::span<const std::byte> lhs, std::span<const std::byte> rhs)
{
    const auto lhs_begin = reinterpret_cast<std::uintptr_t>(lhs.data());
    const auto rhs_begin = reinterpret_cast<std::uintptr_t>(rhs.data());
    return std::max(lhs_begin, rhs_begin) < std::min(lhs_begin + lhs.size(), rhs_begin + rhs.size());
}

/// The distance from the start of the first element to the end of the last.
Index get_element_span(const TensorDesc &operand);
Index get_byte_span(const TensorDesc &operand);

/// Whether any byte belongs to both, if `rhs` starts `distance` bytes after `lhs`.
bool share_bytes(const TensorDesc &lhs, const TensorDesc &rhs, Index distance);

/// Whether the two, starting at one address, visit the same elements in the same order.
bool have_same_elements(const TensorDesc &lhs, const TensorDesc &rhs);
} // namespace arm_compute
