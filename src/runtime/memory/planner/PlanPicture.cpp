#include "arm_compute/runtime/PlanPicture.h"

#include "src/runtime/memory/planner/Problem.h"
#include "src/runtime/memory/planner/SvgText.h"

#include <iomanip>
#include <locale>
#include <ostream>
#include <sstream>

namespace arm_compute::planner
{
namespace
{
// Lengths are in pixels. The page is about as wide as a README's column.
constexpr int    page_width      = 960;
constexpr int    page_height     = 560;
constexpr double plot_left       = 84;
constexpr double plot_right      = page_width - 28;
constexpr double plot_top        = 52;
constexpr double plot_bottom     = page_height - 52;
constexpr double font_size       = 12;
constexpr double label_font_size = 11;
constexpr double cell_width      = 0.62; // Of a monospaced character, in font sizes.
constexpr double baseline_drop   = 0.35; // From the middle of a line to its baseline, in font sizes.
constexpr double text_gap        = 8;
constexpr double tick_length     = 4;
constexpr double outline_width   = 0.75;
constexpr double max_outline_fraction =
    0.15; // Of a box's shorter side, so that outlines never hide small boxes.

constexpr std::uint64_t max_tick_count    = 10;
constexpr std::size_t   min_label_columns = 3;

// The picture has its own background, so it looks the same on light and dark pages.
constexpr std::string_view background_colour = "#ffffff";
constexpr std::string_view foreground_colour = "#24292f";
constexpr std::string_view grid_colour       = "#e3e6ea";
constexpr std::string_view bound_colour      = "#c4162a";

/// Light enough for dark text. A prime count keeps a network's repeated blocks from repeating their colours.
constexpr std::array<std::string_view, 7> box_colours = {"#9ecae9", "#ffc78a", "#a8dba0", "#d4b9e6",
                                                         "#f3e08a", "#93dcd3", "#f7b6c6"};

struct ByteUnit
{
    std::string_view name;
    int              shift = 0;
};

/// The largest unit that divides `step`, a power of two.
ByteUnit choose_byte_unit(ByteCount step)
{
    constexpr std::array<std::string_view, 7> names         = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    constexpr int                             bits_per_unit = 10;

    const int unit = std::countr_zero(step) / bits_per_unit;
    return {names[unit], unit * bits_per_unit};
}

/// The first of 1, 2, 5, 10, 20, ... that divides `range` into at most `ticks` steps.
std::uint64_t choose_decimal_step(std::uint64_t range, std::uint64_t ticks)
{
    for (std::uint64_t power = 1;; power *= 10)
    {
        for (const std::uint64_t digit : {1, 2, 5})
        {
            if (range / (power * digit) <= ticks)
            {
                return power * digit;
            }
        }
    }
}

class SvgWriter
{
public:
    SvgWriter(const std::vector<Buffer> &buffers, const std::vector<std::string> &names,
              const OffsetPlan &plan)
        : _buffers(buffers), _names(names), _plan(plan),
          _top(std::max({plan.size, plan.lower_bound, ByteCount{1}}))
    {
        TIDEPOOL_THROW_IF(names.size() != buffers.size(), "write_svg: there are {} names for {} buffers",
                          names.size(), buffers.size());
        if (!buffers.empty())
        {
            _start    = std::ranges::min(buffers, {}, &Buffer::lower).lower;
            _duration = get_elapsed_time(std::ranges::max(buffers, {}, &Buffer::upper).upper);
        }
        _svg.exceptions(std::ios::badbit);
        _svg.imbue(std::locale::classic());
        _svg << std::fixed << std::setprecision(2);
    }

    void write(std::ostream &out)
    {
        _svg << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << page_width << R"(" height=")"
             << page_height << R"(" viewBox="0 0 )" << page_width << ' ' << page_height
             << R"(" font-family="monospace" font-size=")" << font_size << R"(" fill=")" << foreground_colour
             << "\">\n"
             << R"(<rect width="100%" height="100%" rx="6" fill=")" << background_colour << "\"/>\n";
        draw_offset_axis();
        for (std::size_t index = 0; index < _buffers.size(); ++index)
        {
            draw_buffer(index);
        }
        draw_time_axis();
        draw_heading();
        draw_bound(offset_to_y(_plan.lower_bound), plot_left, plot_right);
        _svg << "</svg>\n";

        const std::string document = _svg.str();
        out.write(document.data(), static_cast<std::streamsize>(document.size()));
    }

private:
    std::uint64_t get_elapsed_time(std::int64_t time) const
    {
        return get_time_key(time) - get_time_key(_start);
    }

    double time_to_x(std::uint64_t elapsed_time) const
    {
        const auto duration = static_cast<double>(std::max<std::uint64_t>(_duration, 1));
        return plot_left + (plot_right - plot_left) * static_cast<double>(elapsed_time) / duration;
    }

    double offset_to_y(ByteCount offset) const
    {
        return plot_bottom -
               (plot_bottom - plot_top) * static_cast<double>(offset) / static_cast<double>(_top);
    }

    void draw_line(double x1, double y1, double x2, double y2, std::string_view colour,
                   std::string_view attributes = "")
    {
        _svg << R"(<path d="M)" << x1 << ' ' << y1 << 'L' << x2 << ' ' << y2 << R"(" stroke=")" << colour
             << '"' << attributes << "/>\n";
    }

    /// `y` is the middle of the line, and `fragments` are already escaped.
    template <typename... Fragments>
    void draw_text(double x, double y, double size, std::string_view anchor, const Fragments &...fragments)
    {
        _svg << R"(<text x=")" << x << R"(" y=")" << y + baseline_drop * size << R"(" font-size=")" << size
             << R"(" text-anchor=")" << anchor << "\">";
        (_svg << ... << fragments) << "</text>\n";
    }

    void draw_bound(double y, double left, double right)
    {
        draw_line(left, y, right, y, bound_colour, R"( stroke-width="2" stroke-dasharray="7 4")");
    }

    void draw_heading()
    {
        constexpr double y            = plot_top / 2;
        constexpr double sample_width = 29; // Three dashes.
        draw_text(plot_left, y, font_size, "start", _buffers.size(),
                  _buffers.size() == 1 ? " buffer" : " buffers", " in ", _plan.size, " bytes");
        draw_text(plot_right - sample_width - text_gap, y, font_size, "end",
                  "lower bound: ", _plan.lower_bound, " bytes");
        draw_bound(y, plot_right - sample_width, plot_right);
    }

    void draw_offset_axis()
    {
        const ByteCount step = std::bit_ceil(_top / max_tick_count + 1);
        const ByteUnit  unit = choose_byte_unit(step);
        for (ByteCount tick = 0; tick <= _top / step; ++tick)
        {
            const double y = offset_to_y(tick * step);
            draw_line(plot_left - tick_length, y, plot_right, y, grid_colour);
            draw_text(plot_left - text_gap, y, font_size, "end", (tick * step) >> unit.shift, ' ', unit.name);
        }
        draw_line(plot_left, plot_top, plot_left, plot_bottom, foreground_colour);
        draw_text(plot_left - text_gap, plot_bottom + 3 * font_size, font_size, "end", "offset &#x2191;");
    }

    void draw_time_axis()
    {
        const auto time_at = [&](std::uint64_t elapsed_time)
        { return static_cast<std::int64_t>(static_cast<std::uint64_t>(_start) + elapsed_time); };
        const std::size_t digits =
            std::max(std::to_string(_start).size(), std::to_string(time_at(_duration)).size());
        const double label_width  = static_cast<double>(digits) * cell_width * font_size;
        const auto label_capacity = static_cast<std::uint64_t>((plot_right - plot_left) / (2 * label_width));

        const std::uint64_t step =
            choose_decimal_step(_duration, std::clamp<std::uint64_t>(label_capacity, 3, max_tick_count));
        const std::int64_t  past_tick  = _start % static_cast<std::int64_t>(step);
        const std::uint64_t first_tick = past_tick > 0 ? step - past_tick : -past_tick;
        for (std::uint64_t tick = 0; tick <= (_duration - first_tick) / step; ++tick)
        {
            const double x = time_to_x(first_tick + tick * step);
            draw_line(x, plot_bottom, x, plot_bottom + tick_length, foreground_colour);
            draw_text(std::min(x, page_width - label_width / 2), plot_bottom + tick_length + font_size,
                      font_size, "middle", time_at(first_tick + tick * step));
        }
        draw_line(plot_left, plot_bottom, plot_right, plot_bottom, foreground_colour);
        draw_text(plot_right, plot_bottom + 3 * font_size, font_size, "end", "time &#x2192;");
    }

    void draw_buffer(std::size_t index)
    {
        const Buffer   &buffer = _buffers[index];
        const ByteCount offset = _plan.offsets[index];
        const double    left   = time_to_x(get_elapsed_time(buffer.lower));
        const double    top    = offset_to_y(offset + buffer.size);
        const double    width  = time_to_x(get_elapsed_time(buffer.upper)) - left;
        const double    height = offset_to_y(offset) - top;

        _svg << "<g><title>" << escape_svg_text(_names[index]) << ": " << buffer.size << " bytes at "
             << offset << ", alive over [" << buffer.lower << ", " << buffer.upper << ")</title>\n"
             << R"(<rect x=")" << left << R"(" y=")" << top << R"(" width=")" << width << R"(" height=")"
             << height << R"(" fill=")" << box_colours[index % box_colours.size()] << R"(" stroke=")"
             << foreground_colour << R"(" stroke-width=")"
             << std::min(outline_width, max_outline_fraction * std::min(width, height)) << "\"/>\n";
        draw_label(_names[index], left + width / 2, top + height / 2, width, height);
        _svg << "</g>\n";
    }

    /// Writes the name across its box, or upwards if more of it fits that way.
    void draw_label(const std::string &name, double x, double y, double width, double height)
    {
        const auto count_columns = [&](double length, double thickness) -> std::size_t
        {
            const double cells = (length - text_gap / 2) / (cell_width * label_font_size);
            return thickness < label_font_size || cells < 0
                       ? 0
                       : std::min(static_cast<std::size_t>(cells), 2 * name.size());
        };
        const std::size_t horizontal_columns = count_columns(width, height);
        const std::size_t vertical_columns   = count_columns(height, width);
        const bool is_rotated     = horizontal_columns < name.size() && vertical_columns > horizontal_columns;
        const std::size_t columns = is_rotated ? vertical_columns : horizontal_columns;
        if (name.empty() || columns < std::min(name.size(), min_label_columns))
        {
            return;
        }
        if (is_rotated)
        {
            _svg << R"(<g transform="rotate(-90 )" << x << ' ' << y << ")\">";
        }
        draw_text(x, y, label_font_size, "middle", escape_svg_text(name, columns));
        _svg << (is_rotated ? "</g>" : "");
    }

    const std::vector<Buffer>      &_buffers;
    const std::vector<std::string> &_names;
    const OffsetPlan               &_plan;
    ByteCount                       _top;
    std::int64_t                    _start    = 0;
    std::uint64_t                   _duration = 0;
    std::ostringstream              _svg;
};
} // namespace

void write_svg(std::ostream &out, const std::vector<Buffer> &buffers, const std::vector<std::string> &names,
               const OffsetPlan &plan)
{
    check(buffers, plan).throw_if_error();
    SvgWriter(buffers, names, plan).write(out);
}

void write_svg(std::ostream &out, const std::vector<Buffer> &buffers, const std::vector<std::string> &names,
               const BlobPlan &plan)
{
    check(buffers, plan).throw_if_error();

    std::vector<ByteCount> blob_offsets;
    OffsetPlan             stacked{{}, 0, plan.lower_bound};
    for (const Blob &blob : plan.blobs)
    {
        blob_offsets.push_back(stacked.size);
        stacked.size += blob.size;
    }
    for (const std::size_t blob : plan.blob_of)
    {
        stacked.offsets.push_back(blob_offsets[blob]);
    }
    SvgWriter(buffers, names, stacked).write(out);
}
} // namespace arm_compute::planner
