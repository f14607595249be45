#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "src/runtime/Operator.h"

#include <mutex>

namespace arm_compute::gpu
{
class Context;

/// A read from the device costs as much as several launches. So the kernels that validate values count their
/// errors in one shared counter, and an operator reads its own error record only if that count has changed.
/// Thread-safe.
class DeviceErrorCounter
{
public:
    explicit DeviceErrorCounter(const Context &context);

    /// An unsigned int, which kernels increment atomically.
    View view() const { return {_buffer()}; }

    /// Waits for all enqueued work.
    unsigned int read_count();

private:
    const Context &_context;
    cl::Buffer     _buffer;

    std::mutex _mutex;
    cl_uint    _count = 0;
    /// The context's launch count when `_count` was read.
    std::size_t _launch_count = 0;
};
} // namespace arm_compute::gpu
