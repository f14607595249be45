#include "utils/npy/NpyHeader.h"

#include "src/core/ErrorFormat.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

namespace arm_compute::utils
{
namespace
{
struct TypeCode
{
    std::string_view code;
    DataType         type;
};

/// Only the first few are read. The others are here to be named in the error.
constexpr std::ptrdiff_t readable_type_count = 7;
constexpr auto           type_codes          = std::to_array<TypeCode>({{"f4", DataType::F32},
                                                                        {"i4", DataType::S32},
                                                                        {"i8", DataType::S64},
                                                                        {"i1", DataType::S8},
                                                                        {"u1", DataType::U8},
                                                                        {"b1", DataType::BOOL},
                                                                        {"f2", DataType::F16},
                                                                        {"f8", DataType::F64},
                                                                        {"i2", DataType::S16},
                                                                        {"u2", DataType::U16},
                                                                        {"u4", DataType::U32},
                                                                        {"u8", DataType::U64}});

[[noreturn]] void throw_unsupported_type(std::string_view name)
{
    throw_error("the elements are {} but must be float32, float16, int32, int64, int8, uint8 or bool; "
                "convert them before saving, as with array.astype(numpy.float32)",
                name);
}

/// From a description such as "<f4", whose first character may be the byte order.
DataType parse_descr(std::string_view description)
{
    const std::string_view code  = description.substr(description.find_first_of("<>|=") == 0 ? 1 : 0);
    const auto *const      found = std::ranges::find(type_codes, code, &TypeCode::code);
    if (found == type_codes.end())
    {
        throw_unsupported_type(format_text("of the type '{}'", description));
    }
    if (found - type_codes.begin() >= readable_type_count)
    {
        throw_unsupported_type(graph::type_name(found->type));
    }
    return found->type;
}

/// Reads the few kinds of Python literal that a header holds.
class LiteralParser
{
public:
    explicit LiteralParser(std::string_view text) : _remaining(text) {}

    bool at_end()
    {
        skip_blanks();
        return _remaining.empty();
    }

    bool accept(std::string_view token)
    {
        skip_blanks();
        const bool is_match = _remaining.starts_with(token);
        _remaining.remove_prefix(is_match ? token.size() : 0);
        return is_match;
    }

    void expect(std::string_view token)
    {
        if (!accept(token))
        {
            throw_syntax_error(format_text("'{}'", token));
        }
    }

    /// Calls `read_item` for each item between the brackets. The last may be followed by a comma.
    template <typename ItemReader>
    void parse_items(std::string_view opening, std::string_view closing, const ItemReader &read_item)
    {
        expect(opening);
        while (!accept(closing))
        {
            read_item();
            if (!accept(","))
            {
                return expect(closing);
            }
        }
    }

    std::string_view parse_string()
    {
        skip_blanks();
        const std::size_t end =
            _remaining.find_first_of("'\"") == 0 ? _remaining.find(_remaining.front(), 1) : _remaining.npos;
        if (end == _remaining.npos)
        {
            throw_syntax_error("a string");
        }
        return std::exchange(_remaining, _remaining.substr(end + 1)).substr(1, end - 1);
    }

    bool parse_boolean()
    {
        const bool is_true = accept("True");
        if (!is_true && !accept("False"))
        {
            throw_syntax_error("True or False");
        }
        return is_true;
    }

    std::int64_t parse_integer()
    {
        skip_blanks();
        std::int64_t value = 0;
        const auto [stop, error] =
            std::from_chars(_remaining.data(), _remaining.data() + _remaining.size(), value);
        if (error != std::errc{})
        {
            throw_syntax_error("an integer of 64 bits");
        }
        _remaining.remove_prefix(stop - _remaining.data());
        accept("L"); // As Python 2 wrote them.
        return value;
    }

    [[noreturn]] void throw_syntax_error(std::string_view expected) const
    {
        constexpr std::size_t excerpt_length = 24;
        throw_error("the header is damaged: expected {} at \"{}\"", expected,
                    _remaining.substr(0, excerpt_length));
    }

private:
    void skip_blanks()
    {
        _remaining.remove_prefix(std::min(_remaining.find_first_not_of(" \t\r\n"), _remaining.size()));
    }

    std::string_view _remaining;
};

void read_value(LiteralParser &parser, std::string_view key, NpyHeader &header)
{
    if (key == "descr")
    {
        if (parser.accept("["))
        {
            throw_unsupported_type("records");
        }
        const std::string_view description = parser.parse_string();
        header.type                        = parse_descr(description);
        header.is_big_endian               = description.starts_with('>');
    }
    else if (key == "fortran_order")
    {
        header.is_fortran_order = parser.parse_boolean();
    }
    else if (key == "shape")
    {
        parser.parse_items("(", ")", [&] { header.shape.push_back(parser.parse_integer()); });
    }
    else
    {
        throw_error("the header has the unknown key '{}'", key);
    }
}
} // namespace

NpyHeader parse_npy_header(std::string_view text)
{
    NpyHeader                  header;
    LiteralParser              parser(text);
    std::set<std::string_view> keys;
    const auto                 read_entry = [&]
    {
        const std::string_view key = parser.parse_string();
        if (!keys.insert(key).second)
        {
            throw_error("the header has '{}' twice", key);
        }
        parser.expect(":");
        read_value(parser, key, header);
    };
    parser.parse_items("{", "}", read_entry);
    if (!parser.at_end())
    {
        parser.throw_syntax_error("its end");
    }
    for (const std::string_view key : {"descr", "fortran_order", "shape"})
    {
        if (!keys.contains(key))
        {
            throw_error("the header lacks '{}'", key);
        }
    }
    return header;
}

std::string format_npy_header(DataType type, const graph::Shape &shape, bool is_fortran_order)
{
    const auto *const found = std::ranges::find(type_codes, type, &TypeCode::type);
    if (found == type_codes.end())
    {
        throw_error("a .npy file cannot hold {}", graph::type_name(type));
    }
    std::string extents;
    for (const std::int64_t extent : shape)
    {
        extents += format_text("{}{}", extents.empty() ? "" : ", ", extent);
    }
    return format_text("{{'descr': '{}{}', 'fortran_order': {}, 'shape': ({}{}), }}",
                       found->code.ends_with('1') ? '|' : '<', found->code,
                       is_fortran_order ? "True" : "False", extents, shape.size() == 1 ? "," : "");
}
} // namespace arm_compute::utils
