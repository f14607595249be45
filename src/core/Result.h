// Error propagation inside the library. A check returns a Status, as the public validate() does, and a
// computation returns a Result.
#pragma once

#include "arm_compute/core/Error.h"

#include <expected>
#include <utility>

namespace arm_compute
{
template <typename T>
using Result = std::expected<T, Status>;

/// A failed Status that converts to either return type.
struct Error : std::unexpected<Status>
{
    explicit Error(Status status) : std::unexpected<Status>(std::move(status)) {}

    template <typename T>
    explicit Error(const Result<T> &failed_result) : Error(failed_result.error())
    {
    }

    operator Status() const { return error(); }
};

template <typename T>
Status get_status(const Result<T> &result)
{
    return result ? Status() : result.error();
}

/// Throws std::runtime_error if `result` is an error.
template <typename T>
T value_or_throw(Result<T> result)
{
    if (!result)
    {
        throw_error(result.error());
    }
    return *std::move(result);
}
} // namespace arm_compute

/// Returns the error of a Status or a Result from the calling function.
#define TIDEPOOL_TRY(...)                                              \
    ARM_COMPUTE_DETAIL_IF(const auto &tidepool_result = (__VA_ARGS__); \
                          !tidepool_result, return ::arm_compute::Error(tidepool_result))

/// Initializes `declaration` with the value of a Result, or returns its error from the calling function.
#define TIDEPOOL_ASSIGN_OR_RETURN(declaration, ...) \
    TIDEPOOL_DETAIL_ASSIGN(TIDEPOOL_DETAIL_CONCAT(tidepool_result_, __LINE__), declaration, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a name and a declaration.
#define TIDEPOOL_DETAIL_ASSIGN(result, declaration, ...) \
    auto result = (__VA_ARGS__);                         \
    TIDEPOOL_TRY(result);                                \
    declaration = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define TIDEPOOL_DETAIL_CONCAT(lhs, rhs) TIDEPOOL_DETAIL_PASTE(lhs, rhs)
#define TIDEPOOL_DETAIL_PASTE(lhs, rhs) lhs##rhs
