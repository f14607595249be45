// The back end that the operators and the graphs are tested on: OpenCL if TIDEPOOL_TEST_DEVICE is cl, else
// the CPU.
#pragma once

#include "arm_compute/graph/Model.h"
#include "src/runtime/Backend.h"

namespace arm_compute::test
{
graph::Device                  get_test_device();
std::shared_ptr<const Backend> get_test_backend();

/// Imports host memory into that back end. A device on the host uses it without a copy, so guard pages still
/// work.
class ImportedMemory
{
public:
    ImportedMemory(void *memory, std::size_t bytes);

    View view() const;

    /// Waits for the queued work, and makes its writes visible to the host.
    void sync_to_host();

private:
    std::unique_ptr<IMemoryRegion> _region;
};
} // namespace arm_compute::test
