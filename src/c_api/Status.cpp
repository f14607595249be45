#include "src/c_api/Status.h"

#include <array>
#include <cstdio>

namespace arm_compute::c_api
{
namespace
{
/// An array needs no allocation when memory is exhausted, and no destructor at thread exit.
constinit thread_local std::array<char, 4096> last_error{};

tidepool_status record_error(tidepool_status status, const char *message)
{
    std::snprintf(last_error.data(), last_error.size(), "%s", message);
    return status;
}
} // namespace

tidepool_status record_current_exception(tidepool_status default_status) noexcept
try
{
    throw;
}
catch (const InvalidArgumentError &error)
{
    return record_error(TIDEPOOL_INVALID_ARGUMENT, error.what());
}
catch (const OutOfMemoryError &error)
{
    return record_error(TIDEPOOL_OUT_OF_MEMORY, error.what());
}
catch (const std::bad_alloc &)
{
    return record_error(TIDEPOOL_OUT_OF_MEMORY, "out of memory");
}
catch (const std::exception &error)
{
    return record_error(default_status, error.what());
}
catch (...)
{
    return record_error(default_status, "an exception of unknown type was thrown");
}
} // namespace arm_compute::c_api

const char *tidepool_get_last_error()
{
    return arm_compute::c_api::last_error.data();
}

const char *tidepool_get_version()
{
    return TIDEPOOL_VERSION;
}
