#include "src/runtime/cl/TuningTable.h"

#include "src/core/ErrorFormat.h"

#include <charconv>

namespace arm_compute::gpu
{
namespace
{
constexpr std::string_view header_prefix = "Tidepool tuning, version ";
constexpr std::int64_t     version       = 1;
/// The device is last, as its name may contain any character.
constexpr std::string_view line_format = "tiling; parts; product; device";

std::string_view trim_blanks(std::string_view text)
{
    constexpr std::string_view blanks = " \t";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Removes the next field and its separator from `text`, and returns the field, trimmed.
std::string_view consume_field(std::string_view &text, std::string_view separators)
{
    const std::string_view field = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(
        std::min(field.size() + (text.substr(field.size()).starts_with("\r\n") ? 2 : 1), text.size()));
    return trim_blanks(field);
}

std::optional<std::int64_t> parse_positive_integer(std::string_view text)
{
    std::int64_t value      = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() && value > 0 ? std::optional(value)
                                                                                 : std::nullopt;
}

void check_header(std::string_view line)
{
    const std::optional<std::int64_t> file_version =
        line.starts_with(header_prefix) ? parse_positive_integer(line.substr(header_prefix.size()))
                                        : std::nullopt;
    TIDEPOOL_THROW_IF(
        !file_version,
        "it does not start with '{}{}' in UTF-8; a file of another library's tuner cannot be used",
        header_prefix, version);
    TIDEPOOL_THROW_IF(*file_version > version, "it is of version {}, but this release reads up to version {}",
                      *file_version, version);
}
} // namespace

std::optional<TuningTable::Entry> TuningTable::find(const std::string &device,
                                                    const std::string &problem) const
{
    const std::lock_guard lock(_mutex);
    const auto            found = _entries.find({std::string(trim_blanks(device)), problem});
    return found != _entries.end() ? std::optional(found->second) : std::nullopt;
}

void TuningTable::store(const std::string &device, const std::string &problem, Entry entry)
{
    const std::lock_guard lock(_mutex);
    _entries[{std::string(trim_blanks(device)), problem}] = std::move(entry);
}

std::string TuningTable::serialize() const
{
    const std::lock_guard lock(_mutex);
    std::string           text = format_text("{}{}\n", header_prefix, version);
    for (const auto &[key, entry] : _entries)
    {
        text += format_text("{}; {}; {}; {}\n", entry.tiling, entry.split_count, key.second, key.first);
    }
    return text;
}

void TuningTable::parse(std::string_view text)
{
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);

    Entries parsed;
    bool    has_header = false;
    for (std::size_t line_number = 1; !text.empty() || !has_header; ++line_number)
    {
        std::string_view line = consume_field(text, "\r\n");
        if (!has_header && (!line.empty() || text.empty()))
        {
            check_header(line);
            has_header = true;
        }
        else if (!line.empty())
        {
            const std::string_view            tiling      = consume_field(line, ";");
            const std::optional<std::int64_t> split_count = parse_positive_integer(consume_field(line, ";"));
            const std::string_view            problem     = consume_field(line, ";");
            TIDEPOOL_THROW_IF(tiling.empty() || !split_count || problem.empty() || line.empty(),
                              "line {} is not '{}', with a positive number of parts", line_number,
                              line_format);
            parsed[{std::string(trim_blanks(line)), std::string(problem)}] = {std::string(tiling),
                                                                              *split_count};
        }
    }
    const std::lock_guard lock(_mutex);
    parsed.merge(_entries);
    _entries = std::move(parsed);
}
} // namespace arm_compute::gpu
