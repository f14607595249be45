// A back end's implementation of an operator schema, in three phases: create, reshape, run.
#pragma once

#include "src/core/TensorDesc.h"

#include <cstddef>
#include <span>
#include <string>

namespace arm_compute
{
class IScheduler;

/// The location of an operand's first element. `handle` is an address on the CPU and a buffer on OpenCL;
/// `offset` is in bytes.
struct View
{
    void       *handle = nullptr;
    std::size_t offset = 0;

    template <typename T>
    T *as() const
    {
        return reinterpret_cast<T *>(static_cast<std::byte *>(handle) + offset);
    }

    View operator+(std::size_t bytes) const { return {handle, offset + bytes}; }
};

/// A view of host memory that will only be read.
inline View read_only_view(const void *address)
{
    return {const_cast<void *>(address)};
}

using Views = std::span<const View>;

/// The resources of one call of Operator::run().
struct RunContext
{
    /// At least the size that reshape() returned, aligned to 64 bytes. Its contents are unspecified.
    View workspace{};
    /// Runs the parallel work of CPU operators. Null means the global scheduler.
    IScheduler *scheduler = nullptr;

    /// The context of a nested operator whose workspace starts `size_bytes` into this one.
    RunContext skip_workspace(std::size_t size_bytes) const { return {workspace + size_bytes, scheduler}; }
};

/// The format in which an operator consumes a constant input.
struct PackedFormat
{
    TensorDesc  operand;
    std::size_t bytes = 0;

    bool operator==(const PackedFormat &) const = default;
};

/// Operands and views are ordered as inputs, then outputs, and have passed the schema's checks.
///
/// An operator holds only its attributes and its tiling. Packed constants belong to the caller, which passes
/// them in place of the originals, so any number of operators and threads can share one copy.
class Operator
{
public:
    virtual ~Operator() = default;

    /// Depends only on the attributes and `constant`, never on the other operands' shapes.
    virtual PackedFormat get_packed_format(std::size_t input, const TensorDesc &constant) const = 0;
    /// On the host, `source` may be misaligned, as in a mapped file. Uses the global scheduler.
    virtual void pack(std::size_t input, const TensorDesc &constant, View source, View destination) const = 0;

    /// Whether `operand` may violate the schema's stride constraint.
    virtual bool accepts_any_strides(std::size_t /*operand*/) const { return false; }

    /// Chooses the tiling for `thread_count` threads, and returns the workspace size in bytes. Its cost does
    /// not depend on the tensor sizes.
    virtual std::size_t reshape(TensorDescs operands, int thread_count) = 0;

    /// Does not allocate memory.
    virtual void run(Views views, const RunContext &context) const = 0;

    /// On an asynchronous back end, throws any error that the last run found in the input values. Only
    /// operators that can report one wait for the device.
    virtual void check_last_run() const {}

    /// The kernel source that was generated for this operator instance, if any.
    virtual std::string get_generated_source() const { return {}; }
};
} // namespace arm_compute
