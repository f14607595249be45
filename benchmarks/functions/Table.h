// Prints results as the rows of a Markdown table. A cell with two values has NHWC's and then NCHW's.
#pragma once

#include "benchmarks/functions/Measurement.h"

namespace benchmarks
{
class Table
{
public:
    /// Prints the heading.
    explicit Table(std::size_t name_width);

    void print(const std::string &name, const CaseResult &case_result);
    void print_summary() const;

private:
    int                 _name_width;
    std::vector<double> _speedups;
    std::vector<double> _layout_ratios;
};
} // namespace benchmarks
