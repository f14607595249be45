#include "src/graph/ModelFile.h"

#include "src/core/ErrorFormat.h"
#include "src/executor/HostBuffer.h"
#include "src/platform/MappedFile.h"
#include "src/platform/Pages.h"
#include "src/runtime/HostMemory.h"

#include <set>

namespace arm_compute::graph::onnx
{
namespace
{
using platform::MappedFile;

/// Linux maps this much of a file on one page fault, so mapping a smaller file saves no memory.
constexpr std::size_t max_copied_file_bytes = 64 << 10;

void require_unchanged(const std::set<const MappedFile *> &files)
{
    for (const MappedFile *file : files)
    {
        TIDEPOOL_THROW_IF(file->has_changed(),
                          "the file '{}' has changed since it was opened; load the model again",
                          file->get_name());
    }
}
} // namespace

SharedBytes load_file(const std::filesystem::path &path)
{
    auto file = std::make_unique<platform::InputFile>(path);
    // A mapping keeps its descriptor open, and a model may have a file for each of thousands of tensors.
    if (file->size() > max_copied_file_bytes && !file->is_descriptor_scarce())
    {
        const auto mapping = std::make_shared<const MappedFile>(std::move(file), path.string());
        return {mapping->get_bytes(), mapping};
    }
    const auto copy = std::static_pointer_cast<char>(allocate_shared_bytes(file->size()));
    TIDEPOOL_THROW_IF(!file->read_all(copy.get()) || file->has_changed(),
                      "the file changed while it was being read");
    return {{copy.get(), file->size()}, copy};
}

void drop_if_mapped(const void *start, std::size_t bytes)
{
    if (MappedFile::find_by_address(start) != nullptr)
    {
        platform::discard_pages(start, bytes);
    }
}

void read_unchanged_files(std::span<const void *const> addresses, const std::function<void()> &read)
{
    std::set<const MappedFile *> files;
    for (const void *address : addresses)
    {
        files.insert(MappedFile::find_by_address(address));
    }
    files.erase(nullptr);

    require_unchanged(files);
    try
    {
        read();
    }
    catch (const std::exception &)
    {
        // Changed bytes may have caused this error.
        require_unchanged(files);
        throw;
    }
    require_unchanged(files);
}

void read_unchanged_files(const Graph &graph, const std::function<void()> &read)
{
    std::vector<const void *> addresses;
    addresses.reserve(graph.constants.size() + graph.persistents.size());
    for (const Constant &constant : graph.constants)
    {
        addresses.push_back(constant.array.data());
    }
    for (const StateVariable &persistent : graph.persistents)
    {
        addresses.push_back(persistent.initial.data());
    }
    for (const Node &node : graph.nodes)
    {
        for (const auto &[name, attribute] : node.attributes)
        {
            if (const Array *const array = std::get_if<Array>(&attribute.value()))
            {
                addresses.push_back(array->data());
            }
        }
    }
    read_unchanged_files(addresses, read);
}
} // namespace arm_compute::graph::onnx
