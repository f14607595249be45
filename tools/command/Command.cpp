// The command line's grammar. CLI11 is slow to compile, so only this file includes it.
#include "tools/command/Command.h"

#include "src/core/ErrorFormat.h"
#include "src/core/Unicode.h"
#include "tools/command/Subcommands.h"

#include <CLI/CLI.hpp>

#include <cstdlib>

namespace arm_compute::tools
{
namespace
{
constexpr unsigned int max_threads = 1024;

void add_options(CLI::App &command, DeviceOptions &device)
{
    command.add_option("--device", device.name, "Where to run (default: cpu)")
        ->check(CLI::IsMember({"cpu", "cl"}));
    command
        .add_option("--threads", device.threads,
                    "CPU threads (default: one for each core, within any CPU quota)")
        ->check(CLI::Range(1U, max_threads));
    command
        .add_option("--precision", device.precision,
                    "Allow lower precision where the device gains (default: f32)")
        ->check(CLI::IsMember({"f32", "f16", "bf16"}));
}

void add_options(CLI::App &command, InfoOptions &options)
{
    command.add_option("MODEL", options.model, "An ONNX file");
}

void add_options(CLI::App &command, RunOptions &options)
{
    command.add_option("MODEL", options.model, "An ONNX file")->required();
    command.add_option("--input", options.inputs, "An input's value; naming one again starts the next run")
        ->type_name("NAME=FILE.npy");
    command.add_option("--output", options.output, "Output K of run R goes to DIR/R/K.npy")
        ->type_name("DIR")
        ->required();
    add_options(command, options.device);
    command.add_flag("--profile", options.profiles, "Print each node's time and achieved rates");
}

void add_options(CLI::App &command, BenchOptions &options)
{
    command.add_option("MODEL", options.model, "An ONNX file")->required();
    command
        .add_option("--shapes", options.shapes, "A line for each set of shapes, such as: ids=1x37 mask=1x37")
        ->type_name("FILE")
        ->required();
    add_options(command, options.device);
    command.add_flag("--json", options.prints_json, "Print JSON instead of a table");
}

void add_options(CLI::App &command, PlanOptions &options)
{
    command
        .add_option("FILE", options.input,
                    "A .onnx model, or CSV with the columns id,lower,upper,size, alive over [lower, upper)")
        ->required();
    command.add_option("--shape", options.shapes, "The shape of a model's input")
        ->type_name("NAME=1x3x224x224");
    command.add_option("--capacity", options.capacity, "Search until the plan fits, and fail if it does not")
        ->type_name("BYTES");
    command
        .add_option("--time-limit", options.time_limit,
                    format_text("Search for this long at most (default: {} with --capacity, else no search)",
                                PlanOptions::default_search_seconds))
        ->type_name("SECONDS");
    command
        .add_option("--alignment", options.alignment, "A power of two that divides every offset (default: 1)")
        ->type_name("BYTES");
    command.add_option("--output", options.output, "Write the table with an offset column")
        ->type_name("FILE.csv");
    command.add_option("--svg", options.svg, "Write a picture of the plan")->type_name("FILE");
}

template <typename Options>
void add_subcommand(CLI::App &app, const char *name, const char *summary, std::ostream &out)
{
    const auto options = std::make_shared<Options>();
    CLI::App  *command = app.add_subcommand(name, summary);
    add_options(*command, *options);
    command->callback([options, &out] { execute(*options, out); });
}

/// A message may quote names from a file, which must not control the terminal.
void print_error(const std::exception &error, std::ostream &errors)
{
    std::istringstream message(format_text("tidepool: {}", error.what()));
    for (std::string line; std::getline(message, line);)
    {
        errors << printable(line) << '\n';
    }
}
} // namespace

int run_command(const std::vector<std::string> &arguments, std::ostream &out, std::ostream &errors)
{
    CLI::App app("Neural networks whose tensor shapes change from run to run.", "tidepool");
    app.set_version_flag("--version", "tidepool " TIDEPOOL_VERSION);
    app.require_subcommand(1);
    add_subcommand<InfoOptions>(app, "info", "Describe this build, or a model", out);
    add_subcommand<RunOptions>(app, "run", "Run a model on .npy files", out);
    add_subcommand<BenchOptions>(app, "bench", "Time a model at a list of shapes", out);
    add_subcommand<PlanOptions>(app, "plan", "Pack a table's or a model's buffers into one arena", out);

    try
    {
        app.parse(
            std::vector<std::string>(arguments.rbegin(), arguments.rend())); // CLI11 takes them last first.
        if (!out.flush())
        {
            throw_error("cannot write to standard output");
        }
        return EXIT_SUCCESS;
    }
    catch (const CLI::ParseError &error)
    {
        return app.exit(error, out, errors);
    }
    catch (const std::exception &error)
    {
        print_error(error, errors);
        return EXIT_FAILURE;
    }
}
} // namespace arm_compute::tools
