#pragma once

#include "arm_compute/graph/Array.h"
#include "src/core/TensorDesc.h"
#include "src/executor/HostBuffer.h"

#include <memory>

namespace arm_compute
{
/// A constant's elements on the host. The strides may be those of a transpose or a slice, but not of a
/// broadcast.
struct ConstantTensor
{
    ConstantTensor() = default;
    ConstantTensor(const TensorDesc &tensor_desc, std::shared_ptr<const void> elements)
        : desc(tensor_desc), data(std::move(elements))
    {
    }
    explicit ConstantTensor(const graph::Array &array);

    /// Data in a model file may be misaligned, which only the copy kernels accept, and may change. Copies
    /// such data.
    ConstantTensor make_aligned() const;

    /// Aligned and dense, as a parameter must be.
    ConstantTensor make_compact() const;

    /// The values, if this is a list of at most `max_rank` integers. Otherwise empty.
    Dims get_integer_list() const;

    /// Empty unless this is an F32 or F16 of rank 0.
    std::optional<float> get_scalar() const;

    /// `desc` with TensorDesc::values set, for a constant that is compact.
    TensorDesc get_parameter_desc() const { return {desc.type, desc.shape, desc.strides, 0, data.get()}; }

    TensorDesc                  desc;
    std::shared_ptr<const void> data;
};

/// A deep copy.
graph::Array copy_array(const graph::Array &array);
} // namespace arm_compute
