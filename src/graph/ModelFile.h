// The bytes of a model file or of an external data file, which another process may change at any time.
#pragma once

#include "arm_compute/graph/Graph.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace arm_compute::graph::onnx
{
struct SharedBytes
{
    std::string_view bytes;
    /// Owns the bytes. Null if they are the caller's.
    std::shared_ptr<const void> owner;
};

/// Maps a regular file, or copies a small one. An error does not name the file.
SharedBytes load_file(const std::filesystem::path &path);

/// If the bytes are of a mapped file, takes them out of the resident set until they are next read.
void drop_if_mapped(const void *start, std::size_t bytes);

/// Calls `read`. If a mapped file that contains one of `addresses` has changed by the time that `read`
/// returns or throws, this throws an error that names the file instead.
void read_unchanged_files(std::span<const void *const> addresses, const std::function<void()> &read);

/// The same for the files that hold the graph's arrays.
void read_unchanged_files(const Graph &graph, const std::function<void()> &read);
} // namespace arm_compute::graph::onnx
