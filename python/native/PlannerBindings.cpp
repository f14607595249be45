#include "arm_compute/runtime/PlanPicture.h"
#include "python/native/Bindings.h"

#include <sstream>

namespace arm_compute::python
{
namespace
{
/// Each buffer's lower, upper, size and alignment.
using BufferRows = std::vector<std::tuple<std::int64_t, std::int64_t, std::uint64_t, std::uint64_t>>;
/// Each blob's size and alignment.
using BlobRows = std::vector<std::tuple<std::uint64_t, std::uint64_t>>;

template <typename Struct, typename Row>
std::vector<Struct> convert_rows(const std::vector<Row> &rows)
{
    std::vector<Struct> structs;
    structs.reserve(rows.size());
    for (const Row &row : rows)
    {
        structs.push_back(std::apply([](auto... fields) { return Struct{fields...}; }, row));
    }
    return structs;
}

auto plan_offsets(const BufferRows &buffers)
{
    planner::OffsetPlan plan = planner::plan_offsets(convert_rows<planner::Buffer>(buffers));
    return std::tuple(std::move(plan.offsets), plan.size, plan.lower_bound);
}

auto search_offsets(const BufferRows &buffers, std::optional<std::uint64_t> capacity,
                    double time_limit_seconds)
{
    auto [plan, is_optimal, is_capacity_too_small] =
        planner::search_offsets(convert_rows<planner::Buffer>(buffers),
                                {capacity, std::chrono::duration<double>(time_limit_seconds)});
    return std::tuple(std::move(plan.offsets), plan.size, plan.lower_bound, is_optimal,
                      is_capacity_too_small);
}

auto plan_blobs(const BufferRows &buffers)
{
    planner::BlobPlan plan = planner::plan_blobs(convert_rows<planner::Buffer>(buffers));
    BlobRows          blobs;
    for (const planner::Blob &blob : plan.blobs)
    {
        blobs.emplace_back(blob.size, blob.alignment);
    }
    return std::tuple(std::move(plan.blob_of), std::move(blobs), plan.size, plan.lower_bound);
}

template <typename Plan>
std::string render_svg(const BufferRows &buffers, const std::vector<std::string> &names, const Plan &plan)
{
    std::ostringstream svg;
    svg.exceptions(std::ios::badbit);
    planner::write_svg(svg, convert_rows<planner::Buffer>(buffers), names, plan);
    return std::move(svg).str();
}

std::string render_offset_plan(const BufferRows &buffers, const std::vector<std::string> &names,
                               std::vector<std::uint64_t> offsets, std::uint64_t size,
                               std::uint64_t lower_bound)
{
    return render_svg(buffers, names, planner::OffsetPlan{std::move(offsets), size, lower_bound});
}

std::string render_blob_plan(const BufferRows &buffers, const std::vector<std::string> &names,
                             std::vector<std::size_t> blob_indices, const BlobRows &blobs, std::uint64_t size,
                             std::uint64_t lower_bound)
{
    return render_svg(
        buffers, names,
        planner::BlobPlan{std::move(blob_indices), convert_rows<planner::Blob>(blobs), size, lower_bound});
}
} // namespace

void bind_planner(nb::module_ &module)
{
    const nb::call_guard<GilRelease> without_gil;
    module.def("plan_offsets", plan_offsets, without_gil);
    module.def("search_offsets", search_offsets, nb::arg(), nb::arg().none(), nb::arg(), without_gil);
    module.def("plan_blobs", plan_blobs, without_gil);
    module.def("render_offset_plan", render_offset_plan, without_gil);
    module.def("render_blob_plan", render_blob_plan, without_gil);
}
} // namespace arm_compute::python
