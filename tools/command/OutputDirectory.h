// The results of `tidepool run`: output K of run R is the file R/K.npy of the output directory.
#pragma once

#include "arm_compute/graph/Session.h"

#include <filesystem>

namespace arm_compute::tools
{
/// Whether `path` is an existing file that a run could write, under any name.
bool is_output_path(const std::filesystem::path &output_directory, const std::filesystem::path &path);

/// Writes the `output_count` outputs of `session` as those of run `run_index`. No file is replaced until all
/// are complete.
void write_run_outputs(const std::filesystem::path &output_directory, std::size_t run_index,
                       const graph::Session &session, std::size_t output_count);

/// Removes each R/K.npy with R >= `run_count` or K >= `output_count`, and each directory R that this leaves
/// empty. Files with other names are not touched, nor are those behind a symbolic link R >= `run_count`.
void remove_stale_outputs(const std::filesystem::path &output_directory, std::size_t run_count,
                          std::size_t output_count);
} // namespace arm_compute::tools
