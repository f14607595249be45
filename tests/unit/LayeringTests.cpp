// The rules on includes. Each is about single lines, but then also holds transitively.
#include "tests/support/Catch.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace arm_compute::test
{
namespace
{
struct IncludeDirective
{
    std::string file;
    /// From the checkout's root, or in angle brackets.
    std::string header;
};

std::string parse_include(const std::string &line, const std::filesystem::path &file)
{
    const std::size_t open  = line.find_first_of("<\"");
    const std::size_t close = line.find_first_of(">\"", open + 1);
    if (line.at(open) == '<')
    {
        return line.substr(open, close + 1 - open);
    }
    const std::string name = line.substr(open + 1, close - open - 1);

    return name.contains('/') ? name : (file.parent_path() / name).string();
}

std::vector<IncludeDirective> read_includes()
{
    const std::filesystem::path   root = std::filesystem::path(TIDEPOOL_DOCS).parent_path();
    std::vector<IncludeDirective> includes;
    for (const char *const directory : {"arm_compute", "src"})
    {
        for (const auto &entry : std::filesystem::recursive_directory_iterator(root / directory))
        {
            const std::filesystem::path file = entry.path().lexically_relative(root);
            std::ifstream               text(entry.path());
            for (std::string line; entry.is_regular_file() && std::getline(text, line);)
            {
                if (line.starts_with("#include"))
                {
                    includes.push_back({file.string(), parse_include(line, file)});
                }
            }
        }
    }
    return includes;
}

/// Fails for each inclusion that `is_forbidden(file, header)`.
template <typename Rule>
void forbid_includes(const Rule &is_forbidden)
{
    const std::vector<IncludeDirective> includes = read_includes();
    REQUIRE_FALSE(includes.empty());
    for (const auto &[file, header] : includes)
    {
        if (is_forbidden(file, header))
        {
            FAIL_CHECK(file << " includes " << header);
        }
    }
}

bool has_any_prefix(const std::string &path, const std::vector<std::string_view> &starts)
{
    return std::ranges::any_of(starts, [&](std::string_view start) { return path.starts_with(start); });
}

struct Layer
{
    /// A layer includes itself and those of a lower level.
    int                           level;
    std::vector<std::string_view> paths;
};

/// Null for a path that is in none.
const Layer *find_layer(const std::string &path)
{
    // The first that matches counts.
    static const std::vector<Layer> layers{
        {2, {"src/cpu/", "arm_compute/runtime/NEON/InstructionSet.h"}},
        {2, {"src/gpu/"}},
        {3, {"src/executor/", "arm_compute/graph/Array.h", "arm_compute/graph/Plan.h"}},
        {4,
         {"src/functions/", "arm_compute/runtime/functions/", "arm_compute/runtime/NEON/functions/",
          "arm_compute/runtime/NEON/NEFunction", "arm_compute/runtime/CL/functions/",
          "arm_compute/runtime/CL/CLFunction"}},
        {5, {"src/importers/", "arm_compute/graph/Onnx.h"}},
        {6, {"src/dynamic_fusion/", "arm_compute/dynamic_fusion", "arm_compute/graph.h"}},
        {6, {"src/c_api/", "include/tidepool/"}},
        {4, {"src/graph/", "arm_compute/graph/"}},
        {1, {"src/runtime/", "arm_compute/runtime/"}},
        {0, {"src/core/", "arm_compute/core/", "arm_compute/function_info/"}},
        {-1, {"src/platform/"}}};
    const auto found =
        std::ranges::find_if(layers, [&](const Layer &layer) { return has_any_prefix(path, layer.paths); });
    return found != layers.end() ? &*found : nullptr;
}
} // namespace

TEST_CASE("includes point down the layers", "[layers]")
{
    const auto is_forbidden = [](const std::string &file, const std::string &header)
    {
        const Layer *const file_layer   = find_layer(file);
        const Layer *const header_layer = find_layer(header);
        return !header.starts_with('<') &&
               (file_layer == nullptr || header_layer == nullptr ||
                (header_layer != file_layer && header_layer->level >= file_layer->level));
    };
    forbid_includes(is_forbidden);
}

TEST_CASE("public headers include only each other, the C++ library and OpenCL", "[layers]")
{
    const auto is_forbidden = [](const std::string &file, const std::string &header)
    {
        const bool is_standard = header.starts_with('<') && header.find_first_of("./") == std::string::npos;
        return file.starts_with("arm_compute/") && !is_standard &&
               !has_any_prefix(header, {"arm_compute/", "<CL/"});
    };
    forbid_includes(is_forbidden);
}

TEST_CASE("only the public headers of OpenCL and dynamic fusion bring in OpenCL", "[layers]")
{
    const auto may_use_opencl = [](const std::string &path)
    {
        return has_any_prefix(
            path, {"<CL/", "arm_compute/core/CL/", "arm_compute/runtime/CL/", "arm_compute/dynamic_fusion"});
    };
    const auto is_forbidden = [&](const std::string &file, const std::string &header)
    { return file.starts_with("arm_compute/") && !may_use_opencl(file) && may_use_opencl(header); };
    forbid_includes(is_forbidden);
}

TEST_CASE("only the CPU back end includes SIMD headers", "[layers]")
{
    const auto is_forbidden = [](const std::string &file, const std::string &header)
    { return !file.starts_with("src/cpu/") && (header.starts_with("<hwy/") || header.ends_with("-inl.h")); };
    forbid_includes(is_forbidden);
}

TEST_CASE("only src/platform includes operating-system headers", "[layers]")
{
    // The C++ library's headers have no extension.
    const auto is_system_header = [](const std::string &header)
    {
        return header.starts_with('<') && header.ends_with(".h>") &&
               !has_any_prefix(header, {"<CL/", "<hwy/", "<immintrin.h>", "<arm_neon.h>"});
    };
    forbid_includes([&](const std::string &file, const std::string &header)
                    { return !file.starts_with("src/platform/") && is_system_header(header); });
}
} // namespace arm_compute::test
