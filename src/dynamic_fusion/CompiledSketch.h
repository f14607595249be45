#pragma once

#include "src/dynamic_fusion/Sketch.h"
#include "src/graph/CompiledModel.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// One of a sketch's tensors as an IR value.
struct IoValue
{
    Sketch::Tensor tensor;
    AxisMapping    mapping;
    ValueId        value = no_value;
};

/// A sketch, compiled as a model.
struct CompiledSketch
{
    /// Throws if the sketch has no output, or a program cannot be built.
    CompiledSketch(const Sketch &sketch, std::shared_ptr<const Backend> device);

    graph::CompiledModel model;
    /// In the order of the IR's. A tensor that is read under several axis mappings is several inputs.
    std::vector<IoValue> inputs;
    std::vector<IoValue> outputs;
    /// The other results. One that nothing needs, or that an output holds, has no value.
    std::vector<IoValue> results;
};
} // namespace arm_compute::experimental::dynamic_fusion
