#include "tools/csv/BufferTable.h"

#include "src/core/ErrorFormat.h"
#include "tools/csv/CsvRecords.h"
#include "tools/csv/ParseInteger.h"
#include "utils/files/ReadFile.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <unordered_map>

namespace arm_compute::tools
{
namespace
{
using Record = std::vector<std::string>;

constexpr std::string_view delimiters = ",;\t|";

/// Where each column is in a record.
struct Header
{
    std::size_t id    = 0;
    std::size_t lower = 0;
    std::size_t upper = 0;
    std::size_t size  = 0;
    std::size_t width = 0;
};

std::string to_lower_case(std::string_view text)
{
    std::string lowered(text);
    std::ranges::transform(lowered, lowered.begin(),
                           [](unsigned char character) { return std::tolower(character); });
    return lowered;
}

/// Whether the last row is named as a spreadsheet's sum is, and has the sum of the sizes above it.
bool ends_in_total(const BufferTable &table)
{
    constexpr std::array<std::string_view, 4> names         = {"total", "totals", "grand total", "sum"};
    constexpr std::size_t                     min_row_count = 3;
    if (table.ids.size() < min_row_count || !std::ranges::contains(names, to_lower_case(table.ids.back())))
    {
        return false;
    }
    return table.buffers.back().size == std::transform_reduce(table.buffers.begin(), table.buffers.end() - 1,
                                                              std::uint64_t{0}, std::plus{},
                                                              std::mem_fn(&planner::Buffer::size));
}

/// std::nullopt unless `record` names every column.
std::optional<Header> parse_header(Record record)
{
    for (std::string &field : record)
    {
        field = to_lower_case(trim(field));
    }
    while (!record.empty() && record.back().empty())
    {
        record.pop_back();
    }
    const auto column = [&](std::string_view name) -> std::size_t
    { return std::ranges::find(record, name) - record.begin(); };

    const Header     header{column("id"), column("lower"), column("upper"), column("size"), record.size()};
    const std::array columns = {header.id, header.lower, header.upper, header.size};
    if (std::ranges::max(columns) == record.size())
    {
        return std::nullopt;
    }
    for (const std::size_t index : columns)
    {
        if (std::ranges::count(record, record[index]) > 1)
        {
            throw_error("there are two columns named {}", record[index]);
        }
    }
    return header;
}

class TableParser
{
public:
    /// The line of the current record, for error messages.
    std::size_t line() const { return _line; }

    BufferTable parse(std::string_view text)
    {
        // Titles may come first. The header is the first record that has every name under some delimiter.
        std::vector<CsvReader> readers;
        for (const char delimiter : delimiters)
        {
            readers.emplace_back(text, delimiter);
        }
        while (!std::ranges::all_of(readers, &CsvReader::at_end))
        {
            for (CsvReader &reader : readers)
            {
                if (const std::optional<Header> header = parse_header(read_next_record(reader)))
                {
                    return parse_rows(reader, *header);
                }
            }
        }
        _line = 1;
        throw_error(
            "found no header with the columns id, lower, upper and size; the file must be CSV in UTF-8");
    }

private:
    Record read_next_record(CsvReader &reader)
    {
        _line = reader.line();
        return reader.read_record();
    }

    BufferTable parse_rows(CsvReader &reader, const Header &header)
    {
        // Where commas separate fields, the decimal mark is a point.
        const Comma comma = reader.delimiter() == ',' ? Comma::GroupsThousands : Comma::MayBeDecimal;

        BufferTable                                  table;
        std::unordered_map<std::string, std::size_t> line_of_id;
        while (!reader.at_end())
        {
            Record record = read_next_record(reader);
            while (!record.empty() && record.back().empty())
            {
                record.pop_back();
            }
            if (record.empty())
            {
                continue;
            }
            if (record.size() > header.width)
            {
                throw_error("the row has {} fields but the header has {}", record.size(), header.width);
            }
            record.resize(header.width);

            const std::string &id = record[header.id];
            if (id.empty())
            {
                throw_error("id is missing");
            }
            if (const auto [earlier, is_new] = line_of_id.try_emplace(id, _line); !is_new)
            {
                throw_error("id '{}' is repeated from line {}", id, earlier->second);
            }
            table.ids.push_back(id);
            table.buffers.push_back(parse_buffer(record, header, comma));
        }
        if (ends_in_total(table))
        {
            _line = line_of_id.at(table.ids.back());
            throw_error("'{}' looks like a row of totals; remove it, or rename it if it is a buffer",
                        table.ids.back());
        }
        return table;
    }

    static planner::Buffer parse_buffer(const Record &record, const Header &header, Comma comma)
    {
        const planner::Buffer buffer{parse_signed("lower", record[header.lower], comma),
                                     parse_signed("upper", record[header.upper], comma),
                                     parse_unsigned("size", record[header.size], comma)};
        if (buffer.upper < buffer.lower)
        {
            throw_error("the interval is reversed: lower is {} but upper is {}", buffer.lower, buffer.upper);
        }
        if (buffer.size == std::numeric_limits<std::uint64_t>::max())
        {
            throw_error("size '{}' is too large for any arena", record[header.size]);
        }
        return buffer;
    }

    std::size_t _line = 1;
};
} // namespace

BufferTable parse_buffer_table(std::string_view text, std::string_view source)
{
    TableParser parser;
    try
    {
        return parser.parse(utils::strip_byte_order_mark(text));
    }
    catch (const std::runtime_error &error)
    {
        throw_error("{}, line {}: {}", source, parser.line(), error.what());
    }
}

BufferTable read_buffer_table(const std::filesystem::path &path)
{
    return parse_buffer_table(utils::read_file(path), path.string());
}

std::string format_offset_table(const BufferTable &table, const planner::OffsetPlan &plan)
{
    std::ostringstream text;
    text.exceptions(std::ios::badbit);
    text << "id,lower,upper,size,offset\n";
    for (std::size_t row = 0; row < table.buffers.size(); ++row)
    {
        const planner::Buffer &buffer = table.buffers[row];
        text << quote_csv_field(table.ids[row]) << ',' << buffer.lower << ',' << buffer.upper << ','
             << buffer.size << ',' << plan.offsets[row] << '\n';
    }
    return text.str();
}
} // namespace arm_compute::tools
