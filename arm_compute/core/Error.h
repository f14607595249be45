// How the library reports failure: validate() returns a Status, and everything else throws
// std::runtime_error with the same text.
#pragma once

#include "arm_compute/core/Export.h"

#include <stdexcept>
#include <string>
#include <utility>

namespace arm_compute
{
enum class ErrorCode
{
    OK,
    RUNTIME_ERROR,
    UNSUPPORTED_EXTENSION_USE
};

/// Success, or the reason for a failure.
class TIDEPOOL_EXPORT Status
{
public:
    Status() = default;
    explicit Status(ErrorCode code, std::string description = " ")
        : _code(code), _description(std::move(description))
    {
    }

    /// True on success.
    explicit operator bool() const noexcept { return _code == ErrorCode::OK; }

    ErrorCode   error_code() const { return _code; }
    std::string error_description() const { return _description; }

    /// Throws std::runtime_error with the description, unless this is a success.
    void throw_if_error() const;

private:
    ErrorCode   _code = ErrorCode::OK;
    std::string _description;
};

TIDEPOOL_EXPORT Status create_error(ErrorCode code, std::string message);

[[noreturn]] TIDEPOOL_EXPORT void throw_error(const Status &status);

/// Returns a RUNTIME_ERROR whose description includes the source location. `format` is a printf format.
[[gnu::format(printf, 4, 5)]] TIDEPOOL_EXPORT Status create_error_at(const char *function, const char *file,
                                                                     int line, const char *format, ...);

template <typename... Ts>
constexpr void ignore_unused(Ts &&...)
{
}
} // namespace arm_compute

#define ARM_COMPUTE_UNUSED(...) ::arm_compute::ignore_unused(__VA_ARGS__)

#define ARM_COMPUTE_DETAIL_ERROR(...) \
    ::arm_compute::create_error_at(__func__, __FILE__, __LINE__, __VA_ARGS__)

#define ARM_COMPUTE_DETAIL_IF(condition, statement) \
    do                                              \
    {                                               \
        if (condition)                              \
        {                                           \
            statement;                              \
        }                                           \
    } while (false)

// These throw, in every build.
#define ARM_COMPUTE_ERROR_VAR(...) ::arm_compute::throw_error(ARM_COMPUTE_DETAIL_ERROR(__VA_ARGS__))
#define ARM_COMPUTE_ERROR(message) ARM_COMPUTE_ERROR_VAR("%s", message)
#define ARM_COMPUTE_EXIT_ON_MSG_VAR(condition, ...) \
    ARM_COMPUTE_DETAIL_IF(condition, ARM_COMPUTE_ERROR_VAR(__VA_ARGS__))
#define ARM_COMPUTE_EXIT_ON_MSG(condition, message) ARM_COMPUTE_EXIT_ON_MSG_VAR(condition, "%s", message)

// These return a Status from the calling function.
#define ARM_COMPUTE_RETURN_ERROR_MSG(message) return ARM_COMPUTE_DETAIL_ERROR("%s", message)
#define ARM_COMPUTE_RETURN_ERROR_ON_MSG_VAR(condition, ...) \
    ARM_COMPUTE_DETAIL_IF(condition, return ARM_COMPUTE_DETAIL_ERROR(__VA_ARGS__))
#define ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, message) \
    ARM_COMPUTE_RETURN_ERROR_ON_MSG_VAR(condition, "%s", message)
#define ARM_COMPUTE_RETURN_ERROR_ON(condition) ARM_COMPUTE_RETURN_ERROR_ON_MSG(condition, #condition)
#define ARM_COMPUTE_RETURN_ON_ERROR(status)                                    \
    ARM_COMPUTE_DETAIL_IF(::arm_compute::Status arm_compute_status = (status); \
                          !arm_compute_status, return arm_compute_status)

// Assertions for user code. Without ARM_COMPUTE_ASSERTS_ENABLED their arguments are not evaluated.
#ifdef ARM_COMPUTE_ASSERTS_ENABLED
#define ARM_COMPUTE_ERROR_ON_MSG_VAR(condition, ...) ARM_COMPUTE_EXIT_ON_MSG_VAR(condition, __VA_ARGS__)
#define ARM_COMPUTE_ERROR_THROW_ON(status) (status).throw_if_error()
#else
#define ARM_COMPUTE_ERROR_ON_MSG_VAR(condition, ...) static_cast<void>(0)
#define ARM_COMPUTE_ERROR_THROW_ON(status) static_cast<void>(0)
#endif
#define ARM_COMPUTE_ERROR_ON_MSG(condition, message) ARM_COMPUTE_ERROR_ON_MSG_VAR(condition, "%s", message)
#define ARM_COMPUTE_ERROR_ON(condition) ARM_COMPUTE_ERROR_ON_MSG(condition, #condition)
