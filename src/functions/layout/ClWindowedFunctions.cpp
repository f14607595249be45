// CLCopy and CLFill with a Window: the ordinary functions, on a sub-tensor of their output.
#ifdef TIDEPOOL_OPENCL
#include "arm_compute/runtime/CL/CLSubTensor.h"
#include "arm_compute/runtime/CL/functions/CLCopy.h"
#include "arm_compute/runtime/CL/functions/CLFill.h"
#include "src/core/ErrorFormat.h"
#include "src/core/Result.h"

namespace arm_compute::functions
{
namespace
{
struct WindowRegion
{
    TensorShape shape;
    Coordinates origin;
};

bool is_shape_deferred(const ITensorInfo &info)
{
    return info.is_dynamic() && info.tensor_shape().total_size() == 0;
}

/// Checks that `window` is a dense region of the tensor that `info` describes.
Result<WindowRegion> resolve_window(const char *function_name, const ITensorInfo &info, const Window &window)
{
    WindowRegion region;
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        const Window::Dimension &range = window[dimension];
        const auto               extent =
            is_shape_deferred(info) ? INT32_MAX : static_cast<std::int64_t>(info.dimension(dimension));
        TIDEPOOL_RETURN_ERROR_IF(
            range.step() != 1 || range.start() < 0 || range.start() >= range.end() || range.end() > extent,
            "{}: dimension {} of the window is [{}, {}) with a step of {}, but must be a "
            "non-empty part of [0, {}) with a step of 1",
            function_name, dimension, range.start(), range.end(), range.step(), extent);
        region.shape.set(dimension, static_cast<std::size_t>(range.end() - range.start()));
        region.origin.set(dimension, range.start());
    }
    return region;
}

/// Calls `configure(destination)` with `tensor` or, if there is a `window`, with a sub-tensor, which it
/// returns.
template <typename Configure>
std::unique_ptr<ICLTensor> configure_in_window(const char *function_name, ICLTensor *tensor,
                                               const Window *window, const Configure &configure)
{
    if (window == nullptr || tensor == nullptr)
    {
        configure(tensor);
        return nullptr;
    }
    const auto [shape, origin] = value_or_throw(resolve_window(function_name, *tensor->info(), *window));
    auto sub_tensor            = std::make_unique<CLSubTensor>(tensor, shape, origin);
    // The mark only leaves it to run() to check that the region lies within the tensor.
    sub_tensor->info()->set_dynamic(is_shape_deferred(*tensor->info()));
    configure(sub_tensor.get());
    sub_tensor->info()->set_dynamic(false);
    return sub_tensor;
}

/// Returns `validate(destination)` for `info` or, if there is a `window`, for that region of it.
template <typename Validate>
Status validate_in_window(const char *function_name, const ITensorInfo *info, const Window *window,
                          const Validate &validate)
{
    if (window == nullptr || info == nullptr)
    {
        return validate(info);
    }
    TIDEPOOL_ASSIGN_OR_RETURN(const WindowRegion region, resolve_window(function_name, *info, *window));
    const std::unique_ptr<ITensorInfo> parent_info = info->clone();
    SubTensorInfo                      region_info(parent_info.get(), region.shape, region.origin);
    region_info.set_dynamic(is_shape_deferred(*info));
    return validate(&region_info);
}
} // namespace

void ClCopy::configure(const ICLTensor *input, ICLTensor *output, const Window *dst_window)
{
    _region = configure_in_window("CLCopy", output, dst_window,
                                  [&](ICLTensor *destination) { Copy::configure(input, destination); });
}

Status ClCopy::validate(const ITensorInfo *input, const ITensorInfo *output, const Window *dst_window)
{
    return validate_in_window("CLCopy", output, dst_window, [&](const ITensorInfo *destination)
                              { return Copy::validate(input, destination); });
}

void ClFill::configure(ICLTensor *tensor, const PixelValue &constant_value, const Window *window)
{
    _region = configure_in_window("CLFill", tensor, window, [&](ICLTensor *destination)
                                  { Fill::configure(destination, constant_value); });
}

Status ClFill::validate(const ITensorInfo *tensor, const PixelValue &constant_value, const Window *window)
{
    return validate_in_window("CLFill", tensor, window, [&](const ITensorInfo *destination)
                              { return Fill::validate(destination, constant_value); });
}
} // namespace arm_compute::functions
#endif
