#include "tools/csv/ParseInteger.h"

#include "src/core/ErrorFormat.h"
#include "tools/csv/CsvRecords.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

namespace arm_compute::tools
{
namespace
{
constexpr std::size_t group_length = 3;

/// Drops a fraction of zeros, unless it could be a group of thousands.
std::string_view strip_zero_fraction(std::string_view text)
{
    const std::size_t separator   = text.find_last_not_of('0');
    const bool        is_fraction = separator != std::string_view::npos &&
                                    (text[separator] == '.' || text[separator] == ',') &&
                                    text.size() - separator - 1 != group_length;
    return is_fraction ? text.substr(0, separator) : text;
}

/// Removes the thousands separators. Any other separator stays, so that parsing fails.
std::string strip_grouping(std::string_view text, Comma comma)
{
    // Space, apostrophe, no-break space and narrow no-break space never stand for a decimal point.
    constexpr std::array<std::string_view, 6> separators = {" ", "'", "\xC2\xA0", "\xE2\x80\xAF", ",", "."};

    std::string digits(text);
    for (const std::string_view separator : separators)
    {
        const bool may_be_decimal = separator == "." || (separator == "," && comma == Comma::MayBeDecimal);
        if (may_be_decimal && text.find(separator) == text.rfind(separator))
        {
            continue;
        }
        for (std::size_t tail = group_length; digits.size() > tail + separator.size(); tail += group_length)
        {
            const std::size_t offset = digits.size() - tail - separator.size();
            if (digits.compare(offset, separator.size(), separator) != 0)
            {
                break;
            }
            digits.erase(offset, separator.size());
        }
    }
    return digits;
}

template <typename Integer>
Integer parse(std::string_view name, std::string_view text, Comma comma)
{
    std::string_view number = trim(text);
    if (number.empty())
    {
        throw_error("{} is missing", name);
    }
    if (std::is_unsigned_v<Integer> && number.starts_with('-'))
    {
        throw_error("{} '{}' is negative", name, text);
    }
    number.remove_prefix(number.starts_with('+') && !number.starts_with("+-") ? 1 : 0);

    const std::string digits = strip_grouping(strip_zero_fraction(number), comma);
    const char *const end    = digits.data() + digits.size();
    Integer           value  = 0;
    const auto [stop, error] = std::from_chars(digits.data(), end, value);
    if (error == std::errc::result_out_of_range)
    {
        throw_error("{} '{}' does not fit in 64 bits", name, text);
    }
    if (error != std::errc{} || stop != end)
    {
        throw_error("{} '{}' is not plainly a whole number; write it in digits alone, such as 4096", name,
                    text);
    }
    return value;
}
} // namespace

std::int64_t parse_signed(std::string_view name, std::string_view text, Comma comma)
{
    return parse<std::int64_t>(name, text, comma);
}

std::uint64_t parse_unsigned(std::string_view name, std::string_view text, Comma comma)
{
    return parse<std::uint64_t>(name, text, comma);
}
} // namespace arm_compute::tools
