// Measures the planner and prints Markdown tables. Times are CPU time, and every plan is checked.
#include "benchmarks/planner/References.h"
#include "benchmarks/planner/Workloads.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <format>
#include <iostream>
#include <limits>

namespace arm_compute::benchmark
{
namespace
{
using Seconds = std::chrono::duration<double>;

/// The capacity that the instances in hard/ were published with.
constexpr std::uint64_t hard_capacity = 1048576;

constexpr double milli = 1e3;
constexpr double micro = 1e6;

template <typename Work>
double measure_seconds(Work work)
{
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The minimum time per call over several batches, each long enough for the clock's resolution.
template <typename Work>
double measure_min_seconds(Work work)
{
    constexpr int    batches       = 5;
    constexpr double batch_seconds = 0.01;

    const int  calls     = 1 + static_cast<int>(batch_seconds / std::max(measure_seconds(work), 1 / micro));
    const auto run_batch = [&]
    {
        for (int call = 0; call < calls; ++call)
        {
            work();
        }
    };
    double best = std::numeric_limits<double>::max();
    for (int batch = 0; batch < batches; ++batch)
    {
        best = std::min(best, measure_seconds(run_batch) / calls);
    }
    return best;
}

double compute_ratio(std::uint64_t size, std::uint64_t bound)
{
    return static_cast<double>(size) / static_cast<double>(bound);
}

template <typename Plan>
double validate_and_get_ratio(const Buffers &buffers, const Plan &plan)
{
    planner::check(buffers, plan).throw_if_error();
    return compute_ratio(plan.size, plan.lower_bound);
}

void print_header(const char *title, std::initializer_list<const char *> columns)
{
    std::cout << std::format("\n### {}\n\n|", title);
    std::string rule = "|";
    for (const char *column : columns)
    {
        std::cout << std::format(" {} |", column);
        rule += rule.size() == 1 ? "---|" : "--:|";
    }
    std::cout << std::format("\n{}\n", rule);
}

void measure_models(const std::vector<Workload> &models)
{
    print_header("Offsets on models, beside largest-first best fit",
                 {"Model", "Buffers", "Size / bound", "Best fit / bound", "Against best fit", "ms",
                  "Best fit ms", "Speed-up"});
    for (const Workload &model : models)
    {
        planner::OffsetPlan plan;
        std::uint64_t       baseline_size = 0;
        const double        planner_seconds =
            measure_min_seconds([&] { plan = planner::plan_offsets(model.buffers); });
        const double baseline_seconds =
            measure_min_seconds([&] { baseline_size = plan_best_fit(model.buffers); });
        std::cout << std::format(
            "| {} | {} | {:.4f} | {:.4f} | {:+} bytes | {:.3f} | {:.3f} | {:.1f} |\n", model.name,
            model.buffers.size(), validate_and_get_ratio(model.buffers, plan),
            compute_ratio(baseline_size, plan.lower_bound), static_cast<long long>(plan.size - baseline_size),
            planner_seconds * milli, baseline_seconds * milli, baseline_seconds / planner_seconds);
    }
}

void measure_blobs(const std::vector<Workload> &models)
{
    print_header("Blobs on models", {"Model", "Blobs", "Size / bound", "Optimum / bound", "ms"});
    for (const Workload &model : models)
    {
        planner::BlobPlan plan;
        const double      seconds = measure_min_seconds([&] { plan = planner::plan_blobs(model.buffers); });
        std::cout << std::format("| {} | {} | {:.4f} | ", model.name, plan.blobs.size(),
                                 validate_and_get_ratio(model.buffers, plan));
        if (const auto optimum = find_optimal_blob_size(model.buffers, plan))
        {
            std::cout << std::format("{:.4f} ", compute_ratio(*optimum, plan.lower_bound));
        }
        std::cout << std::format("| {:.3f} |\n", seconds * milli);
    }
}

/// Every call gets another network, so that the branch predictor cannot memorize one.
void measure_networks(std::mt19937 &random)
{
    constexpr int network_count = 500;

    print_header("Offsets on generated networks, alignment 64",
                 {"Buffers", "Mean size / bound", "Microseconds"});
    for (const int count : {1, 3, 10, 30, 100, 200})
    {
        std::vector<Buffers> networks;
        double               ratios = 0;
        for (int index = 0; index < network_count; ++index)
        {
            const Buffers &buffers = networks.emplace_back(make_network(count, random));
            ratios += validate_and_get_ratio(buffers, planner::plan_offsets(buffers));
        }
        const double seconds =
            measure_min_seconds([&] { std::ranges::for_each(networks, planner::plan_offsets); });
        std::cout << std::format("| {} | {:.4f} | {:.2f} |\n", count, ratios / network_count,
                                 seconds / network_count * micro);
    }
}

void measure_scale(std::mt19937 &random)
{
    constexpr int count = 200'000;

    print_header("200,000 buffers", {"Lifetimes", "Offsets / bound", "Seconds", "Blobs / bound", "Seconds"});
    for (const Workload &workload : make_lifetime_workloads(count, random))
    {
        planner::OffsetPlan offsets;
        planner::BlobPlan   blobs;
        const double        offset_seconds =
            measure_seconds([&] { offsets = planner::plan_offsets(workload.buffers); });
        const double blob_seconds = measure_seconds([&] { blobs = planner::plan_blobs(workload.buffers); });
        std::cout << std::format("| {} | {:.4f} | {:.2f} | {:.4f} | {:.2f} |\n", workload.name,
                                 validate_and_get_ratio(workload.buffers, offsets), offset_seconds,
                                 validate_and_get_ratio(workload.buffers, blobs), blob_seconds);
    }
}

/// Prints one row for the instances together.
void measure_search(const std::string &name, const std::vector<Buffers> &instances, Seconds time_limit)
{
    std::size_t fitted  = 0;
    double      total   = 0;
    double      slowest = 0;
    for (const Buffers &buffers : instances)
    {
        planner::SearchResult result;
        const double          seconds =
            measure_seconds([&] { result = planner::search_offsets(buffers, {hard_capacity, time_limit}); });
        planner::check(buffers, result.plan).throw_if_error();
        fitted += result.plan.size <= hard_capacity ? 1 : 0;
        total += seconds;
        slowest = std::max(slowest, seconds);
    }
    std::cout << std::format("| {} | {} of {} | {:.3f} | {:.3f} |\n", name, fitted, instances.size(), total,
                             slowest);
}

void measure_searches(const std::vector<Workload> &hard, std::mt19937 &random)
{
    constexpr Seconds published_limit(8);
    constexpr Seconds generated_limit(1);
    constexpr int     generated_count  = 10;
    constexpr int     buffers_per_hole = 20;

    print_header("Search for a plan within 1048576 bytes", {"Instances", "Fitted", "Seconds", "Slowest"});
    std::vector<Buffers> originals;
    std::vector<Buffers> mirrors;
    for (const Workload &workload : hard)
    {
        measure_search(workload.name, {workload.buffers}, published_limit);
        originals.push_back(workload.buffers);
        mirrors.push_back(mirror_buffers(workload.buffers, random));
    }
    measure_search("all of these", originals, published_limit);
    measure_search("the same, reversed in time and shuffled", mirrors, published_limit);

    for (const int count : {100, 200, 400})
    {
        std::vector<Buffers> packings(generated_count);
        std::ranges::generate(packings, [&] { return make_perfect_packing(count, hard_capacity, random); });
        measure_search("perfect packings of " + std::to_string(count), packings, generated_limit);
        for (Buffers &packing : packings)
        {
            packing.resize(count - count / buffers_per_hole);
        }
        measure_search("the same, with one buffer in " + std::to_string(buffers_per_hole) + " removed",
                       packings, generated_limit);
    }
}

void measure_all(const std::filesystem::path &directory)
{
    const std::vector<Workload> models = read_workloads(directory / "models");
    const std::vector<Workload> hard   = read_workloads(directory / "hard");
    std::mt19937                random;
    measure_models(models);
    measure_networks(random);
    measure_scale(random);
    measure_blobs(models);
    measure_searches(hard, random);
}
} // namespace
} // namespace arm_compute::benchmark

int main(int argc, char **argv)
{
    if (argc != 2)
    {
        std::fputs("usage: planner_benchmark DIRECTORY\nDIRECTORY holds models/*.csv and hard/*.csv\n",
                   stderr);
        return EXIT_FAILURE;
    }
    try
    {
        arm_compute::benchmark::measure_all(argv[1]);
        return EXIT_SUCCESS;
    }
    catch (const std::exception &error)
    {
        std::cerr << "planner_benchmark: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
