// Renders a memory plan as SVG: time on the x axis, offset on the y axis, and one labelled box per buffer.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/MemoryPlanner.h"

#include <iosfwd>
#include <string>
#include <vector>

namespace arm_compute::planner
{
/// Writes a whole SVG document, with the plan's lower bound as a line.
///
/// `names` has one label per buffer. Labels may hold any bytes: control characters and invalid UTF-8 are
/// shown as U+FFFD. A label is truncated or omitted if its box is too small, and is always complete in the
/// tooltip. Throws std::runtime_error, before writing anything, if a name is missing or `plan` fails check().
/// The locale and format flags of `out` are ignored, and the caller checks its state.
TIDEPOOL_EXPORT void write_svg(std::ostream &out, const std::vector<Buffer> &buffers,
                               const std::vector<std::string> &names, const OffsetPlan &plan);

/// The same for blobs. They are stacked, blob 0 lowest.
TIDEPOOL_EXPORT void write_svg(std::ostream &out, const std::vector<Buffer> &buffers,
                               const std::vector<std::string> &names, const BlobPlan &plan);
} // namespace arm_compute::planner
