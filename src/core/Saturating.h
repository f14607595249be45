// Saturating size arithmetic, so that an overflow is rejected later instead of wrapping.
#pragma once

#include <cstddef>
#include <cstdint>

namespace arm_compute
{
/// The maximum size of a tensor. Address spaces end here, and sums of such sizes fit 64 bits.
constexpr std::uint64_t max_tensor_bytes = std::uint64_t{1} << 47;

constexpr std::uint64_t saturating_multiply(std::uint64_t lhs, std::uint64_t rhs)
{
    std::uint64_t product = 0;
    return __builtin_mul_overflow(lhs, rhs, &product) ? UINT64_MAX : product;
}

constexpr std::uint64_t saturating_add(std::uint64_t lhs, std::uint64_t rhs)
{
    std::uint64_t sum = 0;
    return __builtin_add_overflow(lhs, rhs, &sum) ? UINT64_MAX : sum;
}
} // namespace arm_compute
