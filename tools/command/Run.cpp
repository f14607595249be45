// tidepool run: runs a model on .npy files, any number of times in one session.
#include "arm_compute/graph.h"
#include "src/core/ErrorFormat.h"
#include "src/core/Unicode.h"
#include "tools/command/Inputs.h"
#include "tools/command/OutputDirectory.h"
#include "tools/command/Subcommands.h"
#include "utils/npy/Npy.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace arm_compute::tools
{
namespace
{
/// The inputs that are new in one run, each with its file.
using InputAssignments = std::vector<Assignment>;

std::vector<InputAssignments> split_into_runs(const std::vector<std::string> &arguments, Declarations inputs)
{
    std::vector<InputAssignments> runs(1);
    const AssignmentParser        parser(inputs);
    // For each input, the number of runs when it was last named.
    std::vector<std::size_t> last_run_counts(inputs.size());
    for (const std::string &argument : arguments)
    {
        const Assignment assignment =
            with_error_context([&] { return parser.split_assignment(argument); }, "--input");
        if (last_run_counts[assignment.input] == runs.size())
        {
            runs.emplace_back();
        }
        runs.back().push_back(assignment);
        last_run_counts[assignment.input] = runs.size();
    }
    return runs;
}

std::string format_profile_row(const graph::PlannedNode &node, std::size_t operation_width)
{
    const auto to_giga_rate = [&](double amount)
    { return node.seconds > 0 ? amount / node.seconds / 1e9 : 0; };
    return format_text("{:10.3f}{:10.1f}{:8.1f}  {:{}}  {}\n", node.seconds * 1e3,
                       to_giga_rate(node.operations), to_giga_rate(static_cast<double>(node.bytes)),
                       printable(node.operation), operation_width, printable(node.name));
}

void print_profile(const graph::Plan &plan, std::size_t run, std::ostream &out)
{
    const std::string  heading = "operation";
    std::size_t        width   = heading.size();
    graph::PlannedNode total{format_text("run {}", run), "total"};
    for (const graph::PlannedNode &node : plan.nodes)
    {
        width = std::max(width, node.operation.size());
        total.operations += node.operations;
        total.bytes += node.bytes;
        total.seconds += node.seconds;
    }

    out << "        ms   GFLOP/s    GB/s  " << heading << std::string(width - heading.size(), ' ')
        << "  node\n";
    for (const graph::PlannedNode &node : plan.nodes)
    {
        out << format_profile_row(node, width);
    }
    out << format_profile_row(total, width);
}

/// Reads the input files that lie in `output_directory`, before a run can replace one. The key is the path as
/// it was given.
std::map<std::string_view, graph::Array> preload_inputs(const std::vector<InputAssignments> &runs,
                                                        const std::filesystem::path         &output_directory)
{
    std::map<std::string_view, graph::Array> arrays;
    for (const Assignment &assignment : runs | std::views::join)
    {
        if (is_output_path(output_directory, assignment.value) && !arrays.contains(assignment.value))
        {
            arrays.emplace(assignment.value, utils::read_npy(assignment.value));
        }
    }
    return arrays;
}
} // namespace

void execute(const RunOptions &options, std::ostream &out)
{
    const graph::Device device = select_device(options.device);
    const graph::Model  model(graph::load_onnx(options.model), device, get_optimizations(options.device));
    const std::vector<InputAssignments> runs = split_into_runs(options.inputs, model.inputs());
    graph::Session                      session(model);

    const std::map<std::string_view, graph::Array> preloaded_inputs = preload_inputs(runs, options.output);

    const std::size_t output_count = model.outputs().size();
    std::size_t       run          = 0;
    try
    {
        for (; run < runs.size(); ++run)
        {
            const auto run_once = [&]
            {
                for (const Assignment &change : runs[run])
                {
                    const auto preloaded = preloaded_inputs.find(change.value);
                    session.set_input(model.inputs()[change.input].name, preloaded != preloaded_inputs.end()
                                                                             ? preloaded->second
                                                                             : utils::read_npy(change.value));
                }
                options.profiles ? print_profile(session.profile(), run, out) : session.run();
                write_run_outputs(options.output, run, session, output_count);
            };
            with_error_context(run_once, "run {}", run);
        }
    }
    catch (const std::exception &)
    {
        // If no run has finished, the earlier command's results are still complete. If they are
        // inputs, a retry needs them.
        if (run > 0 && preloaded_inputs.empty())
        {
            remove_stale_outputs(options.output, run, output_count);
        }
        throw;
    }
    remove_stale_outputs(options.output, run, output_count);
}
} // namespace arm_compute::tools
