// The tensor of the graph operators' references: row-major, outermost axis first, and of any type. It may be
// a scalar or have no elements.
#pragma once

#include "arm_compute/core/CoreTypes.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace arm_compute::test::reference
{
/// Holds every float32 and every int64 exactly.
using Scalar = long double;

/// A shape, or a position within one.
using NdShape = std::vector<std::int64_t>;

struct NdArray
{
    /// UNKNOWN for an optional operand that is left out.
    DataType            type = DataType::UNKNOWN;
    NdShape             shape{};
    std::vector<Scalar> values{};

    bool is_present() const { return type != DataType::UNKNOWN; }
    int  rank() const { return static_cast<int>(shape.size()); }

    /// The last axes line up and an axis of extent 1 ignores its coordinate, which is broadcasting.
    std::size_t get_flat_index(const NdShape &position) const;

    Scalar operator[](const NdShape &position) const { return values.at(get_flat_index(position)); }
};

/// Visits the positions in row-major order.
void for_each_position(const NdShape &shape, const std::function<void(const NdShape &)> &visit);

/// The array whose element at each position is `element(position)`.
NdArray generate_nd(DataType type, const NdShape &shape,
                    const std::function<Scalar(const NdShape &)> &element);
} // namespace arm_compute::test::reference
