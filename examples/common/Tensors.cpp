#include "examples/common/Tensors.h"

#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "arm_compute/runtime/PoolManager.h"

#include <stdexcept>

namespace examples
{
using namespace arm_compute;

namespace
{
constexpr int colours = 3;
} // namespace

std::shared_ptr<MemoryManagerOnDemand> make_memory_manager()
{
    static Allocator allocator;
    return make_memory_manager(allocator);
}

std::shared_ptr<MemoryManagerOnDemand> make_memory_manager(IAllocator &allocator)
{
    auto manager = std::make_shared<MemoryManagerOnDemand>(std::make_shared<OffsetLifetimeManager>(),
                                                           std::make_shared<PoolManager>());
    manager->populate(allocator, 1);
    return manager;
}

TensorInfo make_rgb_info(int width, int height)
{
    return {TensorShape(colours, width, height), 1, DataType::F32, DataLayout::NHWC};
}

std::span<float> get_values(const ITensor &tensor)
{
    return {reinterpret_cast<float *>(tensor.buffer()), tensor.info()->tensor_shape().total_size()};
}

void write_pixels(const Bitmap &rgb, const ColourScale &scale, ITensor &tensor)
{
    if (tensor.info()->tensor_shape() != TensorShape(rgb.channels(), rgb.width(), rgb.height()))
    {
        throw std::invalid_argument("the image is not RGB of the size that the network is configured for");
    }
    const std::span<float> values = get_values(tensor);
    for (size_t index = 0; index < values.size(); ++index)
    {
        const size_t colour = index % colours;
        values[index]       = (rgb.samples()[index] / 255.F - scale.mean[colour]) / scale.deviation[colour];
    }
}

Bitmap read_pixels(const ITensor &tensor, const ColourScale &scale)
{
    Bitmap                 rgb(tensor.info()->dimension(1), tensor.info()->dimension(2), colours);
    uint8_t               *samples = rgb.pixel(0, 0);
    const std::span<float> values  = get_values(tensor);
    for (size_t index = 0; index < values.size(); ++index)
    {
        const size_t colour = index % colours;
        samples[index]      = to_byte((values[index] * scale.deviation[colour] + scale.mean[colour]) * 255);
    }
    return rgb;
}
} // namespace examples
