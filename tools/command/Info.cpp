// tidepool info: what this build can run, and what a model needs.
#include "arm_compute/graph/Onnx.h"
#include "arm_compute/runtime/Devices.h"
#include "arm_compute/runtime/NEON/InstructionSet.h"
#include "arm_compute/runtime/Scheduler.h"
#include "src/core/Unicode.h"
#include "tools/command/Inputs.h"
#include "tools/command/Subcommands.h"

#include <ostream>

namespace arm_compute::tools
{
namespace
{
void print_devices(std::ostream &out)
{
    const std::vector<OpenClDevice> devices = opencl_devices();
    out << "devices:         cpu" << (devices.empty() ? "" : " cl") << '\n';
    for (std::size_t device_index = 0; device_index < devices.size(); ++device_index)
    {
        const OpenClDevice &device = devices[device_index];
        out << format_text("  cl {}:          {} ({}{}{})\n", device_index, device.name, device.platform,
                           device.is_gpu ? ", GPU" : "", device.is_default ? ", default" : "");
    }
}

void print_operators(std::ostream &out)
{
    out << "operators:      ";
    for (const graph::OperatorSupport &support : graph::supported_operators())
    {
        out << ' ' << support.name;
    }
    out << '\n';
}

void print_declarations(const char *heading, Declarations declarations, std::ostream &out)
{
    out << heading << ":\n";
    for (const graph::ValueInfo &declaration : declarations)
    {
        out << "  " << printable(declaration.name) << ": " << printable(to_string(declaration)) << '\n';
    }
}

void print_model(const graph::Graph &graph, std::ostream &out)
{
    out << "opset:           " << graph.opset << '\n' << "nodes:           " << graph.nodes.size() << '\n';
    print_declarations("inputs", graph.inputs, out);
    print_declarations("outputs", graph.outputs, out);

    const std::vector<std::string> unsupported = graph.unsupported();
    out << (unsupported.empty() ? "unsupported:     nothing\n" : "unsupported:\n");
    for (const std::string &line : unsupported)
    {
        out << "  " << printable(line) << '\n';
    }
}
} // namespace

void execute(const InfoOptions &options, std::ostream &out)
{
    // What can fail comes before any output.
    const auto graph = options.model ? std::optional(graph::load_onnx(*options.model)) : std::nullopt;
    const std::string_view instructions = instruction_set();

    print_devices(out);
    out << "instruction set: " << instructions << '\n'
        << "threads:         " << Scheduler::get().num_threads() << '\n';
    graph ? print_model(*graph, out) : print_operators(out);
}
} // namespace arm_compute::tools
