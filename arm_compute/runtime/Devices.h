// The OpenCL devices, for programs that include no OpenCL header.
#pragma once

#include "arm_compute/core/Export.h"

#include <string>
#include <vector>

namespace arm_compute
{
struct TIDEPOOL_EXPORT OpenClDevice
{
    std::string name;
    std::string platform;
    bool        is_gpu = false;
    /// Whether CLScheduler::default_init() selects this device.
    bool is_default = false;
};

/// Returns the devices of all platforms in order of preference: discrete GPUs, integrated GPUs, then other
/// devices, each sorted by compute units times clock frequency. The default is the first, unless the
/// environment variable TIDEPOOL_CL_DEVICE is an index into this list or a substring of a name. Empty if
/// there is no driver, or if the library was built without OpenCL.
TIDEPOOL_EXPORT std::vector<OpenClDevice> opencl_devices();
} // namespace arm_compute
