// Converts exceptions to the C API's status codes and per-thread message.
#pragma once

#include "include/tidepool/tidepool.h"
#include "src/core/ErrorFormat.h"

namespace arm_compute::c_api
{
/// Records the exception that is being handled as this thread's last error. Returns the status for its type,
/// or `default_status`.
tidepool_status record_current_exception(tidepool_status default_status) noexcept;

/// Calls `function`. If it throws, returns record_current_exception().
template <typename Function>
tidepool_status catch_errors(tidepool_status default_status, const Function &function) noexcept
try
{
    function();
    return TIDEPOOL_OK;
}
catch (...)
{
    return record_current_exception(default_status);
}

/// Returns `pointer`. If it is null, throws an error that is always TIDEPOOL_INVALID_ARGUMENT.
template <typename T>
T *require_non_null(T *pointer, const char *parameter_name)
{
    TIDEPOOL_THROW_AS_IF(InvalidArgumentError, pointer == nullptr, "the argument '{}' is null",
                         parameter_name);
    return pointer;
}
} // namespace arm_compute::c_api
