#pragma once

#include "arm_compute/core/Types.h"
#include "tests/reference/Array.h"
#include "tests/reference/SlidingWindow.h"

namespace arm_compute::test::reference
{
struct Pooling
{
    PoolingType   type             = PoolingType::MAX;
    SlidingWindow window           = {};
    bool          excludes_padding = false;
    bool          uses_infinity    = true; ///< For the maximum of no pixels; otherwise the lowest float.
};

Array pool(const Array &input, const Pooling &pooling);

/// For each window, the element of `labels` that lies at the window's first maximum.
Array select_at_maxima(const Array &input, const Array &labels, const SlidingWindow &window);
} // namespace arm_compute::test::reference
