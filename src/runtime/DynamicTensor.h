// The link from a dynamic tensor to the functions that infer its shape. A memory group follows it to plan for
// shapes that no function has run on yet.
#pragma once

#include "src/runtime/Backend.h"

#include <memory_resource>
#include <vector>

namespace arm_compute
{
/// A configured function with dynamic outputs.
class ShapeProducer
{
public:
    virtual ~ShapeProducer() = default;

    /// Functions run in the order of these indices, which is that of their configure() calls.
    virtual std::uint64_t get_configure_index() const = 0;

    /// Appends its dynamic inputs and outputs.
    virtual void list_dynamic_tensors(std::pmr::vector<const ITensor *> &tensors) const = 0;

    /// Infers the shapes of the dynamic outputs from the inputs' current shapes. Returns false if those are
    /// empty or invalid, which the function's run() will report. Thread-safe as long as no shape has changed
    /// since the last run().
    virtual bool try_infer_output_shapes() = 0;
};

/// The interface of a Tensor or a CLTensor that is marked as dynamic.
class DynamicTensor
{
public:
    virtual ~DynamicTensor() = default;

    /// Null for a sub-tensor or a user-defined tensor class.
    static DynamicTensor *find(const ITensor &tensor);

    virtual ITensorInfo &get_info() const = 0;

    /// Reallocates the tensor for its current shape, unless its memory is managed, imported or another
    /// tensor's. The contents are unspecified.
    virtual void grow_memory(const Backend &backend) = 0;

    void add_producer(std::weak_ptr<ShapeProducer> producer);

    /// A producer expires when its function is destroyed or configured again.
    std::span<const std::weak_ptr<ShapeProducer>> get_producers() const { return _producers; }

private:
    std::vector<std::weak_ptr<ShapeProducer>> _producers;
};

/// Reallocates a dynamic `output` that owns its memory and is too small for its shape. In other cases
/// locate_tensor() reports the error.
void reserve_output_memory(const ITensor &output, const Backend &backend);
} // namespace arm_compute
