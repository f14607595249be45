#pragma once

#include <cstddef>
#include <ostream>
#include <string>

namespace examples
{
/// A line on a terminal that shows how many tiles are finished. The destructor erases it.
class ProgressBar
{
public:
    explicit ProgressBar(std::ostream &terminal) : _terminal(terminal) {}
    ProgressBar(const ProgressBar &)            = delete;
    ProgressBar &operator=(const ProgressBar &) = delete;
    ~ProgressBar()
    {
        if (_is_drawn)
        {
            _terminal << "\r\x1B[K" << std::flush;
        }
    }

    /// Draws nothing for a single tile.
    void draw_progress(std::size_t finished_tile_count, std::size_t tile_count)
    {
        constexpr std::size_t bar_width = 30;
        if (tile_count > 1)
        {
            const std::size_t filled_width = bar_width * finished_tile_count / tile_count;
            _terminal << "\r[" << std::string(filled_width, '#') << std::string(bar_width - filled_width, '.')
                      << "] " << finished_tile_count << '/' << tile_count << " tiles" << std::flush;
            _is_drawn = true;
        }
    }

private:
    std::ostream &_terminal;
    bool          _is_drawn = false;
};
} // namespace examples
