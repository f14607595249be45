#include "arm_compute/core/utils/DataTypeUtils.h"
#include "tests/support/Catch.h"
#include "tests/unit/functions/ValidateCases.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace arm_compute::test
{
namespace
{
using Names = std::set<std::string>;

const std::filesystem::path repository_root = std::filesystem::path(TIDEPOOL_DOCS).parent_path();

std::string read_text(const std::filesystem::path &file)
{
    std::ostringstream text;
    text << std::ifstream(repository_root / file).rdbuf();
    return text.str();
}

/// The words that follow each occurrence of `marker`.
Names find_identifiers_after(const std::string &marker, const std::string &text)
{
    Names identifiers;
    for (size_t offset = text.find(marker); offset != std::string::npos;
         offset        = text.find(marker, offset + 1))
    {
        const auto first = text.begin() + static_cast<std::ptrdiff_t>(offset + marker.size());
        identifiers.emplace(first,
                            std::find_if_not(first, text.end(), [](unsigned char character)
                                             { return std::isalnum(character) != 0 || character == '_'; }));
    }
    return identifiers;
}

/// The functions that a back end's umbrella header brings, without their prefix.
Names list_declared_functions(const std::string &directory, const std::string &prefix)
{
    const std::filesystem::path runtime_directory = std::filesystem::path("arm_compute/runtime") / directory;
    Names                       names;
    for (const std::string &header :
         find_identifiers_after("/functions/", read_text(runtime_directory / (prefix + "Functions.h"))))
    {
        names.merge(find_identifiers_after("using " + prefix,
                                           read_text(runtime_directory / "functions" / (header + ".h"))));
    }
    return names;
}

std::vector<std::string> split_text(const std::string &text, char separator)
{
    std::istringstream       stream(text);
    std::vector<std::string> fields;
    for (std::string field; std::getline(stream, field, separator);)
    {
        fields.push_back(field);
    }
    return fields;
}

struct CatalogueRow
{
    std::string functions;
    Names       types;
};

std::vector<CatalogueRow> read_catalogue_rows()
{
    std::vector<CatalogueRow> rows;
    bool                      is_in_catalogue = false;
    for (const std::string &line : split_text(read_text("docs/functions.md"), '\n'))
    {
        is_in_catalogue = line.starts_with('#') ? line == "## Catalogue" : is_in_catalogue;
        if (is_in_catalogue && line.starts_with("| `"))
        {
            const std::vector<std::string> cells = split_text(line, '|');
            rows.push_back({cells.at(1), find_identifiers_after(" ", cells.at(2))});
            rows.back().types.erase("");
        }
    }
    return rows;
}
} // namespace

TEST_CASE("the manual's table of functions is the umbrella headers'", "[functions]")
{
    Names on_cpu;
    Names on_opencl;
    for (const CatalogueRow &row : read_catalogue_rows())
    {
        for (const std::string &function : split_text(row.functions, ','))
        {
            // A twin of another name follows in brackets.
            const Names cl_names = find_identifiers_after("`CL", function);
            on_cpu.merge(find_identifiers_after("`NE", function));
            on_opencl.merge(cl_names.empty() ? find_identifiers_after("`NE", function) : Names(cl_names));
        }
    }
    CHECK(on_cpu.contains("ConvolutionLayer"));
    CHECK(on_cpu == list_declared_functions("NEON", "NE"));
    CHECK(on_opencl == list_declared_functions("CL", "CL"));
}

TEST_CASE("each function takes just the types that the manual's table lists, in both layouts", "[functions]")
{
    using enum DataType;
    const DataLayout layout = GENERATE(DataLayout::NCHW, DataLayout::NHWC);
    for (const DataType type : {U8,
                                S8,
                                QSYMM8,
                                QASYMM8,
                                QASYMM8_SIGNED,
                                QSYMM8_PER_CHANNEL,
                                U16,
                                S16,
                                QSYMM16,
                                QASYMM16,
                                U32,
                                S32,
                                U64,
                                S64,
                                BFLOAT16,
                                F16,
                                F32,
                                F64,
                                SIZET,
                                BOOL})
    {
        const std::map<std::string, Status> statuses = validate_every_function(type, layout);
        const std::string                   name =
            type == QASYMM8 || type == QASYMM8_SIGNED ? "Q" : string_from_data_type(type);
        for (const CatalogueRow &row : read_catalogue_rows())
        {
            for (const std::string &function : find_identifiers_after("`NE", row.functions))
            {
                const Status &status = statuses.at(function);
                CAPTURE(function, string_from_data_type(type), layout, status.error_description());
                CHECK(static_cast<bool>(status) == (row.types.contains(name) || row.types.contains("any")));
            }
        }
    }
}
} // namespace arm_compute::test
