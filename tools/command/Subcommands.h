// Each subcommand has a file. It reports to `out` and fails by throwing. See docs/command.md.
#pragma once

#include "arm_compute/graph/Model.h"

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

namespace arm_compute::tools
{
struct DeviceOptions
{
    std::string                 name = "cpu";
    std::optional<unsigned int> threads;
    std::string                 precision = "f32";
};

struct InfoOptions
{
    std::optional<std::string> model;
};

struct RunOptions
{
    std::string              model;
    std::vector<std::string> inputs;
    std::string              output;
    DeviceOptions            device;
    bool                     profiles = false;
};

struct BenchOptions
{
    std::string   model;
    std::string   shapes;
    DeviceOptions device;
    bool          prints_json = false;
};

/// Byte counts stay text here, because CLI11 would wrap a negative one around and read 010 as octal.
struct PlanOptions
{
    /// A search for a capacity could run for ever. Hard instances of a few hundred buffers take seconds.
    static constexpr int default_search_seconds = 60;

    std::string                input;
    std::vector<std::string>   shapes;
    std::optional<std::string> capacity;
    std::optional<double>      time_limit;
    std::string                alignment = "1";
    std::optional<std::string> output;
    std::optional<std::string> svg;
};

void execute(const InfoOptions &options, std::ostream &out);
void execute(const RunOptions &options, std::ostream &out);
void execute(const BenchOptions &options, std::ostream &out);
void execute(const PlanOptions &options, std::ostream &out);

/// Sets the number of threads, and starts OpenCL if that is the device.
graph::Device select_device(const DeviceOptions &device);

graph::Optimizations get_optimizations(const DeviceOptions &device);
} // namespace arm_compute::tools
