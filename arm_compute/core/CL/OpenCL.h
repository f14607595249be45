// The Khronos C++ bindings, which are a part of the interface.
#pragma once

#include "arm_compute/core/Export.h"

#ifndef CL_HPP_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION 120
#endif
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#endif
#ifndef CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_ENABLE_EXCEPTIONS
#endif
#include <CL/opencl.hpp>

namespace arm_compute
{
/// Returns whether an OpenCL driver with at least one device is available.
TIDEPOOL_EXPORT bool opencl_is_available();
} // namespace arm_compute
