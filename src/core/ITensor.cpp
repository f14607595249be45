#include "arm_compute/core/ITensor.h"

#include "arm_compute/core/Helpers.h"
#include "src/core/ErrorFormat.h"

#include <cstring>

namespace arm_compute
{
void ITensor::require_memory(const char *call, const char *role) const
{
    TIDEPOOL_THROW_IF(buffer() == nullptr, "{}: the {} has no memory", call, role);
    TIDEPOOL_THROW_IF(info()->total_size() > capacity() || !info()->fits_parent(),
                      "{}: the {} has outgrown its memory; allocate it again", call, role);
}

void ITensor::copy_from(const ITensor &source)
{
    const ITensorInfo &src_info = *source.info();
    const ITensorInfo &dst_info = *info();
    source.require_memory("copy_from", "source");
    require_memory("copy_from", "destination");
    TIDEPOOL_THROW_IF(
        src_info.element_size() != dst_info.element_size() ||
            !std::ranges::equal(src_info.tensor_shape(), dst_info.tensor_shape(), std::less_equal()),
        "copy_from: the source ({}, {}) does not fit the destination ({}, {})",
        to_string(src_info.tensor_shape()), src_info.data_type(), to_string(dst_info.tensor_shape()),
        dst_info.data_type());

    const bool        has_dense_rows = src_info.strides_in_bytes()[0] == src_info.element_size() &&
                                       dst_info.strides_in_bytes()[0] == dst_info.element_size();
    const std::size_t run_bytes      = src_info.element_size() * (has_dense_rows ? src_info.dimension(0) : 1);
    Window            runs;
    runs.use_tensor_dimensions(src_info.tensor_shape(), has_dense_rows ? Window::DimY : Window::DimX);
    Iterator reader(&source, runs);
    Iterator writer(this, runs);
    execute_window_loop(
        runs, [&](const Coordinates &) { std::memmove(writer.ptr(), reader.ptr(), run_bytes); }, reader,
        writer);
}
} // namespace arm_compute
