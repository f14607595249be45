#pragma once

#include "arm_compute/core/Dimensions.h"
#include "arm_compute/core/Export.h"

#include <string>

namespace arm_compute
{
/// A tensor's extents, fastest dimension first: NCHW is (W, H, C, N) and NHWC is (C, W, H, N).
///
/// Trailing extents of 1 do not count towards the rank, and dimensions beyond the rank read as 1. The default
/// shape is empty: every dimension reads as 0.
class TIDEPOOL_EXPORT TensorShape : public Dimensions<std::size_t>
{
public:
    TensorShape() = default;

    template <typename First, typename... Rest,
              typename = std::enable_if_t<std::is_convertible_v<First, std::size_t>>>
    TensorShape(First first, Rest... rest) : Dimensions(first, rest...)
    {
        fill_unused_slots();
        drop_trailing_ones();
    }

    /// A `value` of 0 empties the whole shape. Without `apply_dim_correction`, trailing extents of 1 count
    /// towards the rank.
    TensorShape &set(std::size_t dimension, std::size_t value, bool apply_dim_correction = true,
                     bool increase_dim_unit = true);

    void remove_dimension(std::size_t dimension, bool apply_dim_correction = true);

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a shape fills the rest with ones.
    /// Replaces `count` dimensions, starting at `first`, with their product.
    void collapse(std::size_t count, std::size_t first = 0);
    void collapse_from(std::size_t start) { collapse(MAX_DIMS, start); }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)
    TensorShape collapsed_from(std::size_t start) const;

    /// Inserts `step` dimensions of extent 1 before dimension 0.
    void shift_right(std::size_t step);

    // Element counts, which saturate at SIZE_MAX.
    std::size_t total_size() const { return total_size_upper(0); }
    /// The product of the extents of `dimension` and above.
    std::size_t total_size_upper(std::size_t dimension) const;
    /// The product of the extents below `dimension`.
    std::size_t total_size_lower(std::size_t dimension) const;

    /// The shape that all of `shapes` broadcast to, or one of total size 0 if there is none.
    template <typename... Shapes>
    static TensorShape broadcast_shape(const Shapes &...shapes)
    {
        TensorShape result;
        (result.broadcast_with(shapes), ...);
        return result;
    }

private:
    void fill_unused_slots();
    void drop_trailing_ones();
    void broadcast_with(const TensorShape &other);
};

/// For example "224x224x3".
TIDEPOOL_EXPORT std::string to_string(const TensorShape &shape);
} // namespace arm_compute
