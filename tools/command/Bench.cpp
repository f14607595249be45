// tidepool bench: what a model costs at a shape that is new to its session, and at one that repeats.
#include "arm_compute/graph.h"
#include "src/core/ErrorFormat.h"
#include "tools/command/Inputs.h"
#include "tools/command/Subcommands.h"
#include "utils/files/ReadFile.h"

#include <nlohmann/json.hpp>

#include <chrono>

namespace arm_compute::tools
{
namespace
{
// A shape is repeated until both are reached: enough to find an undisturbed run, and quick for a file of many
// lines.
constexpr int    min_repeat_count = 3;
constexpr double min_repeat_ms    = 100;

class Stopwatch
{
public:
    double milliseconds() const
    {
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - _start).count();
    }

private:
    std::chrono::steady_clock::time_point _start = std::chrono::steady_clock::now();
};

/// The vectors have an entry for each line of shapes.
struct BenchResults
{
    double                   load_ms = 0;
    std::vector<double>      first_ms;
    std::vector<double>      repeat_ms;
    std::vector<std::size_t> arena_bytes;
    std::size_t              peak_rss_bytes = 0;
};

double time_run(graph::Session &session)
{
    const Stopwatch stopwatch;
    session.run();
    return stopwatch.milliseconds();
}

void measure(graph::Session &session, Declarations inputs, const ShapesLine &line, BenchResults &results)
{
    for (std::size_t index = 0; index < inputs.size(); ++index)
    {
        session.set_input(inputs[index].name, generate_sample_array(inputs[index].type, line.shapes[index]));
    }
    results.first_ms.push_back(time_run(session));

    const Stopwatch repeat_stopwatch;
    double          best_ms = std::numeric_limits<double>::infinity();
    for (int repeats = 0; repeats < min_repeat_count || repeat_stopwatch.milliseconds() < min_repeat_ms;
         ++repeats)
    {
        best_ms = std::min(best_ms, time_run(session));
    }
    results.repeat_ms.push_back(best_ms);
    // Queried last, since reshape() would otherwise take that work out of the first run.
    results.arena_bytes.push_back(session.reshape().arena_bytes);
}

/// getrusage() would count the peak of the process that started this one too.
std::size_t get_peak_resident_bytes()
{
    constexpr std::string_view key    = "VmHWM:";
    const std::string          status = utils::read_file("/proc/self/status");
    const std::size_t          offset = status.find(key);
    if (offset == std::string::npos)
    {
        throw_error("/proc/self/status does not give the peak of resident memory");
    }
    return std::stoull(status.substr(offset + key.size())) * 1024;
}

void print_json(const BenchResults &results, std::ostream &out)
{
    const nlohmann::ordered_json report{{"load_ms", results.load_ms},
                                        {"first_ms", results.first_ms},
                                        {"repeat_ms", results.repeat_ms},
                                        {"arena_bytes", results.arena_bytes},
                                        {"peak_rss_bytes", results.peak_rss_bytes}};
    out << report << '\n';
}

void print_table(const BenchResults &results, const std::vector<ShapesLine> &lines, std::ostream &out)
{
    out << "line    first ms   repeat ms   arena bytes  shapes\n";
    for (std::size_t row = 0; row < lines.size(); ++row)
    {
        out << format_text("{:4}{:12.3f}{:12.3f}{:14} ", lines[row].line_number, results.first_ms[row],
                           results.repeat_ms[row], results.arena_bytes[row]);
        for (const graph::Shape &shape : lines[row].shapes)
        {
            out << ' ' << graph::to_string(shape);
        }
        out << '\n';
    }
    out << format_text("load:          {:.3f} ms\n", results.load_ms)
        << "peak resident: " << results.peak_rss_bytes << " bytes\n";
}
} // namespace

void execute(const BenchOptions &options, std::ostream &out)
{
    const graph::Device device = select_device(options.device);
    BenchResults        results;

    const Stopwatch    load_stopwatch;
    const graph::Model model(graph::load_onnx(options.model), device, get_optimizations(options.device));
    graph::Session     session(model);
    results.load_ms = load_stopwatch.milliseconds();

    const std::vector<ShapesLine> lines = read_shapes_file(options.shapes, model.inputs());
    for (const ShapesLine &line : lines)
    {
        with_error_context([&] { measure(session, model.inputs(), line, results); }, "{}, line {}",
                           options.shapes, line.line_number);
    }
    results.peak_rss_bytes = get_peak_resident_bytes();
    options.prints_json ? print_json(results, out) : print_table(results, lines, out);
}
} // namespace arm_compute::tools
