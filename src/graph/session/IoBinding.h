// The views of a run's storage outside the arena: constants, inputs, outputs of the shape subgraph, and
// outputs.
//
// On the CPU these are their host addresses. On a device each has a staging buffer, which is uploaded before
// the run or downloaded after it, unless the caller has bound a buffer.
#pragma once

#include "src/executor/ByteRangeIndex.h"
#include "src/executor/ShapeInference.h"

namespace arm_compute::graph
{
class IoBinding
{
public:
    IoBinding(const Executable &model, const ShapeInference &inference);

    /// Binds an input or an output to a device buffer. Null returns it to host memory.
    void bind(ValueId value, std::unique_ptr<IMemoryRegion> memory);
    bool is_bound(ValueId value) const { return _device_buffers[value].is_external; }

    /// Copies a bound input to the host.
    void download_input(ValueId input, void *destination, std::size_t bytes) const;

    /// Uploads `host_inputs`, the host values that the run reads. `outputs` is the host memory for each graph
    /// output.
    void begin_run(std::span<const ValueId> host_inputs, std::span<void *const> outputs);

    /// Waits until the run has finished and its outputs are in `outputs`.
    void end_run(std::span<void *const> outputs) const;

    /// By ValueId.
    std::span<const View> get_views() const { return _views; }

    void trim();

private:
    struct DeviceBuffer
    {
        std::unique_ptr<IMemoryRegion> memory;
        bool                           is_external = false;
    };

    View        get_staging_view(ValueId value);
    void        check_bound_buffers();
    void        require_unmapped(ValueId value) const;
    std::size_t get_value_bytes(ValueId value) const;

    const IrGraph            &_ir;
    const Backend            &_backend;
    const ShapeInference     &_inference;
    std::vector<View>         _views;
    std::vector<DeviceBuffer> _device_buffers;
    ByteRangeIndex            _bound_ranges;
};
} // namespace arm_compute::graph
