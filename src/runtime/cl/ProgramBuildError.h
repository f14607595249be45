#pragma once

#include <stdexcept>

namespace arm_compute::gpu
{
/// The driver could not build a program. An operator that has a fallback catches this.
class ProgramBuildError : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};
} // namespace arm_compute::gpu
