#include "benchmarks/functions/Table.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <format>
#include <iostream>

namespace benchmarks
{
namespace
{
constexpr std::string_view row_format = "| {1:{0}} | {2:>17} | {3:>9} | {4:10} | {5:>17} | {6:>9} |";

std::string format_fixed(double value, int decimals, int width = 0)
{
    return std::format("{:{}.{}f}", value, width, decimals);
}

template <typename Format>
std::string for_each_layout(const CaseResult &case_result, const Format &format)
{
    std::string cell;
    for (const Timing &timing : case_result.layouts)
    {
        cell += (cell.empty() ? "" : " / ") + format(timing);
    }
    return cell;
}

void print_ratio_summary(const char *heading, const std::vector<double> &ratios)
{
    if (ratios.empty())
    {
        return;
    }
    double log_sum = 0;
    for (const double ratio : ratios)
    {
        log_sum += std::log(ratio);
    }
    std::cout << std::format("{}: geometric mean {:.2f}, from {:.2f} to {:.2f}.\n", heading,
                             std::exp(log_sum / static_cast<double>(ratios.size())), std::ranges::min(ratios),
                             std::ranges::max(ratios));
}
} // namespace

Table::Table(std::size_t name_width) : _name_width(static_cast<int>(name_width))
{
    std::cout << std::format(row_format, _name_width, "Function", "Microseconds", "% of roof", "Roof",
                             "Peer's / ours", "NCHW/NHWC")
              << '\n';
    std::cout << "|---|--:|--:|---|--:|--:|\n";
}

void Table::print(const std::string &name, const CaseResult &case_result)
{
    const double roofline_seconds = std::max(case_result.compute_seconds, case_result.copy_seconds);
    const auto   time             = [](const Timing &timing)
    { return format_fixed(timing.tidepool * 1e6, timing.tidepool < 1e-4 ? 1 : 0, 6); };
    const auto format_roofline_share = [&](const Timing &timing)
    { return format_fixed(100 * roofline_seconds / timing.tidepool, 0, 3); };
    const auto format_speedup = [&](const Timing &timing) -> std::string
    {
        if (!timing.baseline || !timing.agrees())
        {
            return timing.baseline ? "differs" : "none";
        }
        return format_fixed(_speedups.emplace_back(*timing.baseline / timing.tidepool), 2, 5);
    };
    const std::string layouts =
        case_result.layouts.size() == 2
            ? format_fixed(_layout_ratios.emplace_back(case_result.layouts[1].tidepool /
                                                       case_result.layouts[0].tidepool),
                           2)
            : "";
    std::cout << std::format(row_format, _name_width, name, for_each_layout(case_result, time),
                             for_each_layout(case_result, format_roofline_share),
                             case_result.compute_seconds > case_result.copy_seconds ? "arithmetic" : "copy",
                             for_each_layout(case_result, format_speedup), layouts)
              << '\n';
    std::fflush(stdout);
}

void Table::print_summary() const
{
    std::cout << '\n';
    print_ratio_summary("The peer's time over ours", _speedups);
    print_ratio_summary("NCHW's time over NHWC's", _layout_ratios);
}
} // namespace benchmarks
