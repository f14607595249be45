#include "src/runtime/DynamicTensor.h"

#include "arm_compute/runtime/IMemoryGroup.h"

namespace arm_compute
{
DynamicTensor *DynamicTensor::find(const ITensor &tensor)
{
    auto *const manageable = dynamic_cast<IMemoryManageable *>(const_cast<ITensor *>(&tensor));
    return manageable != nullptr ? dynamic_cast<DynamicTensor *>(&manageable->anchor()) : nullptr;
}

void DynamicTensor::add_producer(std::weak_ptr<ShapeProducer> producer)
{
    std::erase_if(_producers, [](const std::weak_ptr<ShapeProducer> &other) { return other.expired(); });
    _producers.push_back(std::move(producer));
}

void reserve_output_memory(const ITensor &output, const Backend &backend)
{
    const ITensorInfo &info = *output.info();
    // get_view() fails for a tensor that is mapped, or that belongs to another back end.
    if (info.is_dynamic() && info.total_size() > output.capacity() && backend.get_view(output))
    {
        if (DynamicTensor *const tensor = DynamicTensor::find(output))
        {
            tensor->grow_memory(backend);
        }
    }
}
} // namespace arm_compute
