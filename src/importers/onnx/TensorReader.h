#pragma once

#include "arm_compute/graph/Array.h"
#include "src/importers/onnx/ExternalData.h"

namespace arm_compute::graph::onnx
{
/// Makes arrays of one model's TensorProtos. Raw and external data are borrowed, so they may be misaligned.
class TensorReader
{
public:
    /// `owner` keeps the model's bytes alive.
    TensorReader(std::shared_ptr<const void> owner, ExternalData external)
        : _owner(std::move(owner)), _external(std::move(external))
    {
    }

    Array read(std::string_view message);

private:
    std::shared_ptr<const void> _owner;
    ExternalData                _external;
};
} // namespace arm_compute::graph::onnx
