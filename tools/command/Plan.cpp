// tidepool plan: packs a table of buffers, or a model's, into one arena.
#include "arm_compute/runtime/PlanPicture.h"
#include "src/core/ErrorFormat.h"
#include "tools/command/ModelBuffers.h"
#include "tools/command/Subcommands.h"
#include "tools/csv/BufferTable.h"
#include "tools/csv/ParseInteger.h"
#include "utils/files/OutputFile.h"

#include <bit>

namespace arm_compute::tools
{
namespace
{
using Seconds = std::chrono::duration<double>;

BufferTable read_input(const PlanOptions &options)
{
    const std::uint64_t alignment = parse_unsigned("--alignment", options.alignment, Comma::MayBeDecimal);
    if (!std::has_single_bit(alignment))
    {
        throw_error("--alignment is {} but must be a power of two", alignment);
    }
    const bool  is_model = options.input.ends_with(".onnx") || !options.shapes.empty();
    BufferTable table =
        is_model ? read_model_buffers(options.input, options.shapes) : read_buffer_table(options.input);
    for (planner::Buffer &buffer : table.buffers)
    {
        buffer.alignment = alignment;
    }
    return table;
}

planner::SearchResult find_plan(const BufferTable &table, const PlanOptions &options)
{
    planner::SearchLimits limits;
    if (options.capacity)
    {
        limits.capacity = parse_unsigned("--capacity", *options.capacity, Comma::MayBeDecimal);
    }
    // A search of no time gives the default plan.
    const Seconds time_limit(
        options.time_limit.value_or(options.capacity ? PlanOptions::default_search_seconds : 0));
    limits.time_limit = time_limit;

    planner::SearchResult      result = planner::search_offsets(table.buffers, limits);
    const planner::OffsetPlan &plan   = result.plan;
    if (limits.capacity && plan.size > *limits.capacity)
    {
        const std::string reason =
            result.is_capacity_too_small
                ? " bytes is proven too small"
                : format_text(" bytes was not met in {} s, though a longer --time-limit may meet it",
                              time_limit.count());
        throw_error("the capacity of {}{} (lower bound {} bytes, best plan found {} bytes)", *limits.capacity,
                    reason, plan.lower_bound, plan.size);
    }
    return result;
}
} // namespace

void execute(const PlanOptions &options, std::ostream &out)
{
    const BufferTable           table  = read_input(options);
    const planner::SearchResult result = find_plan(table, options);

    std::vector<utils::OutputFile> files;
    if (options.output)
    {
        files.push_back({*options.output, format_offset_table(table, result.plan)});
    }
    if (options.svg)
    {
        std::ostringstream picture;
        picture.exceptions(std::ios::badbit);
        planner::write_svg(picture, table.buffers, table.ids, result.plan);
        files.push_back({*options.svg, picture.str()});
    }
    utils::write_files(files);

    out << "buffers:     " << table.buffers.size() << '\n'
        << "arena:       " << result.plan.size << " bytes\n"
        << "lower bound: " << result.plan.lower_bound << " bytes\n"
        << "optimal:     " << (result.is_optimal ? "proven" : "not proven") << '\n';
}
} // namespace arm_compute::tools
