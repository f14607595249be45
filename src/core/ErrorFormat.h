// Error messages from std::format strings.
#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "src/core/Result.h"

#include <format>
#include <functional>
#include <string>
#include <utility>

namespace arm_compute
{
// The kinds of error that the C and Python interfaces report apart. C++ callers see a std::runtime_error.

/// An allocation failed, or would exceed a budget.
struct OutOfMemoryError : std::runtime_error
{
    using std::runtime_error::runtime_error;
};

/// A name or a tensor that the model does not accept.
struct InvalidArgumentError : std::runtime_error
{
    using std::runtime_error::runtime_error;
};

/// Throws an error of the same kind as `error`, with `message`.
[[noreturn]] void rethrow_with_message(const std::runtime_error &error, const std::string &message);

/// std::vformat(), out of line: compiling its implementation takes seconds in each translation unit.
[[gnu::cold]] std::string format_packed_arguments(std::string_view format, std::format_args arguments);

template <typename... Arguments>
std::string format_text(std::format_string<const Arguments &...> format, const Arguments &...arguments)
{
    return format_packed_arguments(format.get(), std::make_format_args(arguments...));
}

/// Concatenates `to_text(item)` for each of `items`, with `separator` between them.
template <typename Items, typename ToText = std::identity>
std::string join_text(Items &&items, std::string_view separator, const ToText &to_text = {})
{
    std::string text;
    for (std::string_view prefix; const auto &item : items)
    {
        text.append(std::exchange(prefix, separator)).append(std::invoke(to_text, item));
    }
    return text;
}

inline std::string quote(std::string_view name)
{
    return format_text("'{}'", name);
}

template <typename... Arguments>
[[gnu::cold, gnu::noinline]] Error make_error(std::format_string<const Arguments &...> format,
                                              const Arguments &...arguments)
{
    return Error(Status(ErrorCode::RUNTIME_ERROR, format_text(format, arguments...)));
}

/// Throws std::runtime_error.
template <typename... Arguments>
[[noreturn]] void throw_error(std::format_string<const Arguments &...> format, const Arguments &...arguments)
{
    throw_error(Status(make_error(format, arguments...)));
}

/// Prefixes `subject` to an error whose description is the rest of a sentence, such as "has no elements".
inline Status add_error_context(std::string_view subject, const Status &status)
{
    return status ? status : make_error("{} {}", subject, status.error_description());
}

template <typename T>
Result<T> add_error_context(std::string_view subject, Result<T> result)
{
    return result ? std::move(result) : Error(add_error_context(subject, result.error()));
}

/// Calls `function`, and prefixes the formatted context, such as a file name, to any error that it throws.
template <typename Function, typename... Arguments>
decltype(auto) with_error_context(const Function &function, std::format_string<const Arguments &...> format,
                                  const Arguments &...arguments)
try
{
    return function();
}
catch (const std::runtime_error &error)
{
    rethrow_with_message(error, format_text(format, arguments...) + ": " + error.what());
}

/// The base of std::formatter for a type that has a to_string().
struct ToStringFormatter
{
    static constexpr auto parse(std::format_parse_context &context) { return context.begin(); }
    static auto           format(const auto &value, std::format_context &context)
    {
        return write(to_string(value), context);
    }
    static std::format_context::iterator write(std::string_view text, std::format_context &context);
};

/// As the enumerator is spelled, such as "F32".
std::string_view to_string(DataType type);
} // namespace arm_compute

template <>
struct std::formatter<arm_compute::DataType> : arm_compute::ToStringFormatter
{
};

/// If `condition` holds, returns make_error(...) from the calling function.
#define TIDEPOOL_RETURN_ERROR_IF(condition, ...) \
    ARM_COMPUTE_DETAIL_IF(condition, return ::arm_compute::make_error(__VA_ARGS__))

/// If `condition` holds, throws a std::runtime_error with the formatted message.
#define TIDEPOOL_THROW_IF(condition, ...) \
    ARM_COMPUTE_DETAIL_IF(condition, ::arm_compute::throw_error(__VA_ARGS__))

/// TIDEPOOL_THROW_IF() with `ErrorType`, which is OutOfMemoryError or InvalidArgumentError.
#define TIDEPOOL_THROW_AS_IF(ErrorType, condition, ...) \
    ARM_COMPUTE_DETAIL_IF(condition, throw ErrorType(::arm_compute::format_text(__VA_ARGS__)))
