#include "benchmarks/functions/Measurement.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace benchmarks
{
namespace
{
constexpr double round_seconds = 0.004;
// A run this long gains nothing from caches that the run before has filled.
constexpr double long_run_seconds = 0.1;
// After two rounds, a case stops once it has taken this many seconds.
constexpr double case_seconds = 2;

/// Some work, and its best time so far.
struct TimedWork
{
    /// Returns the seconds that the round took.
    double run_round()
    {
        double elapsed_seconds = 0;
        for (int runs = 0; elapsed_seconds < (runs < 2 ? long_run_seconds : round_seconds); ++runs)
        {
            const double seconds = measure_seconds(work);
            best_seconds         = std::min(best_seconds, seconds);
            elapsed_seconds += seconds;
        }
        return elapsed_seconds;
    }

    std::function<void()> work;
    double                best_seconds = std::numeric_limits<double>::infinity();
};

double compute_relative_error(std::span<const float> values, std::span<const float> expected)
{
    double distance = 0;
    double norm     = 0;
    for (std::size_t index = 0; index < expected.size(); ++index)
    {
        distance += std::pow(double{values[index]} - expected[index], 2);
        norm += std::pow(double{expected[index]}, 2);
    }
    return std::sqrt(distance / norm);
}

/// The function and its baseline in one layout. They read and write the same memory, so neither is the better
/// aligned.
class LayoutBenchmark
{
public:
    LayoutBenchmark(const Case &benchmark_case, arm_compute::DataType float_type,
                    arm_compute::DataLayout layout)
        : _operands(benchmark_case.inputs, float_type, layout),
          _function(benchmark_case.configure(_operands)), _bytes(_operands.fill()),
          _tidepool{[this] { _function->run(); }}
    {
        _function->prepare();
        _function->run();

        std::vector<std::function<void()>> implementations = baseline::make_implementations(
            float_type == arm_compute::DataType::F32 ? benchmark_case.baseline : baseline::Operator(),
            _operands);
        const std::vector<float> tidepool =
            implementations.empty() ? std::vector<float>() : read_floats(_operands.result());
        for (std::function<void()> &implementation : implementations)
        {
            fill_with(_operands.result(), std::vector<std::byte>(4096));
            _baselines.push_back({std::move(implementation)});
            _baselines.back().run_round();
            const double distance = compute_relative_error(tidepool, read_floats(_operands.result()));
            _difference           = std::isnan(distance) ? distance : std::max(_difference, distance);
        }
        // Keeps only the implementations that might still be the fastest.
        const std::optional<double> best_seconds = get_best_baseline_seconds();
        std::erase_if(_baselines, [&](const TimedWork &implementation)
                      { return implementation.best_seconds > 1.5 * *best_seconds; });
    }

    double run_round()
    {
        double elapsed_seconds = _tidepool.run_round();
        for (TimedWork &implementation : _baselines)
        {
            elapsed_seconds += implementation.run_round();
        }
        return elapsed_seconds;
    }

    std::size_t bytes() const { return _bytes; }
    std::size_t get_output_size() const { return _operands.get_output_size(); }
    Timing      timing() const { return {_tidepool.best_seconds, get_best_baseline_seconds(), _difference}; }

private:
    std::optional<double> get_best_baseline_seconds() const
    {
        const auto implementation = std::ranges::min_element(_baselines, {}, &TimedWork::best_seconds);
        return implementation == _baselines.end() ? std::nullopt
                                                  : std::optional(implementation->best_seconds);
    }

    Operands                                _operands;
    std::unique_ptr<arm_compute::IFunction> _function;
    std::size_t                             _bytes;
    TimedWork                               _tidepool;
    std::vector<TimedWork>                  _baselines;
    double                                  _difference = 0;
};
} // namespace

CaseResult measure_case(const Case &benchmark_case, arm_compute::DataType float_type, int round_count)
{
    std::deque<LayoutBenchmark> layout_benchmarks;
    if (is_image(benchmark_case.inputs[0]))
    {
        layout_benchmarks.emplace_back(benchmark_case, float_type, arm_compute::DataLayout::NHWC);
    }
    layout_benchmarks.emplace_back(benchmark_case, float_type, arm_compute::DataLayout::NCHW);

    double    peak_multiply_adds = 0;
    TimedWork peak{[&] { peak_multiply_adds = run_multiply_adds(); }};
    TimedWork copy{make_copy(layout_benchmarks[0].bytes())};
    double    elapsed_seconds = 0;
    for (int round_index = 0;
         round_index < round_count && (round_index < 2 || elapsed_seconds < case_seconds); ++round_index)
    {
        for (LayoutBenchmark &layout_benchmark : layout_benchmarks)
        {
            elapsed_seconds += layout_benchmark.run_round();
        }
        peak.run_round();
        copy.run_round();
    }

    const double multiply_adds =
        static_cast<double>(benchmark_case.multiply_adds * layout_benchmarks[0].get_output_size());
    CaseResult case_result{{}, peak.best_seconds * multiply_adds / peak_multiply_adds, copy.best_seconds};
    for (const LayoutBenchmark &layout_benchmark : layout_benchmarks)
    {
        case_result.layouts.push_back(layout_benchmark.timing());
    }
    return case_result;
}
} // namespace benchmarks
