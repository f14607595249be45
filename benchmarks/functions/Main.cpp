// Times each function against its roofline and against a baseline: oneDNN on the CPU, and CLBlast on OpenCL.
// The status is 1 if any result differs from the baseline's.
#include "benchmarks/functions/Table.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>
#include <regex>

int main(int argc, char **argv)
try
{
    using namespace benchmarks;
    std::string filter;
    int         round_count = 5;
    bool        uses_fp16   = false;

    CLI::App app("Times the per-layer functions against their rooflines and against a baseline");
    app.add_option("filter", filter,
                   "A regular expression that a name must contain, such as 'Depthwise|Pooling/max'");
    app.add_option("--turns", round_count, "Timing rounds for each implementation of each case")
        ->check(CLI::PositiveNumber)
        ->capture_default_str();
    app.add_flag("--half", uses_fp16, "Stores F16, and leaves out the baseline");
    CLI11_PARSE(app, argc, argv);

    const std::regex  pattern(filter);
    std::vector<Case> cases = list_cases();
    std::erase_if(cases, [&](const Case &benchmark_case)
                  { return !std::regex_search(benchmark_case.name, pattern); });
    if (cases.empty())
    {
        throw std::runtime_error("no function's name matches '" + filter + "'");
    }
    const auto name_width = [](const Case &benchmark_case) { return benchmark_case.name.size(); };

    std::cout << start_target() << ", " << baseline::start()
              << ". Images are W x H x C, and pairs are NHWC / NCHW.\n\n";
    Table table(name_width(std::ranges::max(cases, {}, name_width)));
    bool  all_agree = true;
    for (const Case &benchmark_case : cases)
    {
        const CaseResult case_result = measure_case(
            benchmark_case, uses_fp16 ? arm_compute::DataType::F16 : arm_compute::DataType::F32, round_count);
        table.print(benchmark_case.name, case_result);
        all_agree = all_agree && std::ranges::all_of(case_result.layouts, &Timing::agrees);
    }
    table.print_summary();
    return all_agree ? 0 : 1;
}
catch (const std::exception &error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
