#include "arm_compute/core/Error.h"

#include "src/core/ErrorFormat.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>

namespace arm_compute
{
void Status::throw_if_error() const
{
    if (!*this)
    {
        throw_error(*this);
    }
}

Status create_error(ErrorCode code, std::string message)
{
    return Status(code, std::move(message));
}

// These three are exported for the shared library of tidepool::utils, which also uses ErrorFormat.h.

TIDEPOOL_EXPORT std::string format_packed_arguments(std::string_view format, std::format_args arguments)
{
    return std::vformat(format, arguments);
}

TIDEPOOL_EXPORT std::format_context::iterator ToStringFormatter::write(std::string_view     text,
                                                                       std::format_context &context)
{
    return std::ranges::copy(text, context.out()).out;
}

TIDEPOOL_EXPORT void rethrow_with_message(const std::runtime_error &error, const std::string &message)
{
    if (dynamic_cast<const OutOfMemoryError *>(&error) != nullptr)
    {
        throw OutOfMemoryError(message);
    }
    if (dynamic_cast<const InvalidArgumentError *>(&error) != nullptr)
    {
        throw InvalidArgumentError(message);
    }
    throw std::runtime_error(message);
}

void throw_error(const Status &status)
{
    throw std::runtime_error(status.error_description());
}

Status create_error_at(const char *function, const char *file, int line, const char *format, ...)
{
    std::va_list arguments;
    va_start(arguments, format);
    const int length = std::vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);

    std::string text(length > 0 ? length : 0, '\0');
    va_start(arguments, format);
    std::vsnprintf(text.data(), text.size() + 1, format, arguments);
    va_end(arguments);
    return make_error("in {} {}:{}: {}", function, file, line, text);
}
} // namespace arm_compute
