// The graph's operators that move elements without computing on them. Every axis here counts from the start.
#pragma once

#include "src/core/operators/FillOps.h"
#include "tests/reference/NdArray.h"

namespace arm_compute::test::reference
{
NdArray gather(const NdArray &data, const NdArray &indices, int axis);
NdArray gather_elements(const NdArray &data, const NdArray &indices, int axis);
NdArray gather_nd(const NdArray &data, const NdArray &indices, int batch_axes);

/// `combine` takes the old element and the update.
NdArray scatter_nd(NdArray data, const NdArray &indices, const NdArray &updates,
                   const std::function<Scalar(Scalar, Scalar)> &combine);

/// `pads` holds the amounts before each axis, and then those after.
NdArray pad(const NdArray &input, const NdShape &pads, ops::Pad::Mode mode, Scalar value);

NdArray trilu(const NdArray &input, Scalar diagonal, bool is_upper);
} // namespace arm_compute::test::reference
