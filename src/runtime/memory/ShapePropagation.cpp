#include "src/runtime/memory/ShapePropagation.h"

#include "src/core/ScopeFail.h"

namespace arm_compute::memory
{
void ShapePropagation::clear()
{
    _tensors.clear();
    _producers.clear();
    _worklist.clear();
}

void ShapePropagation::propagate()
{
    add_upstream_tensors();
    const ScopeFail undo([&] { restore_shapes(); });
    for (const auto &[index, producer] : _producers)
    {
        if (!producer->try_infer_output_shapes())
        {
            continue;
        }
        for (const ITensor *tensor : list_tensors(*producer))
        {
            std::optional<std::size_t> &peak_size = _tensors.at(tensor->info()).peak_size;
            peak_size = std::max(peak_size.value_or(0), tensor->info()->total_size());
        }
    }
    restore_shapes();
}

std::size_t ShapePropagation::get_peak_size(const DynamicTensor &tensor) const
{
    return _tensors.at(&tensor.get_info()).peak_size.value_or(tensor.get_info().total_size());
}

void ShapePropagation::add_tensor(ITensorInfo &info, const DynamicTensor *tensor)
{
    if (!_tensors.try_emplace(&info, TensorRecord{info.tensor_shape()}).second || tensor == nullptr)
    {
        return;
    }
    for (const std::weak_ptr<ShapeProducer> &link : tensor->get_producers())
    {
        const std::shared_ptr<ShapeProducer> producer = link.lock();
        if (producer != nullptr &&
            _producers.try_emplace(producer->get_configure_index(), producer.get()).second)
        {
            _worklist.push_back(producer.get());
        }
    }
}

void ShapePropagation::add_upstream_tensors()
{
    while (!_worklist.empty())
    {
        const ShapeProducer &producer = *_worklist.back();
        _worklist.pop_back();
        for (const ITensor *tensor : list_tensors(producer))
        {
            add_tensor(*tensor->info(), DynamicTensor::find(*tensor));
        }
    }
}

void ShapePropagation::restore_shapes()
{
    for (const auto &[info, record] : _tensors)
    {
        if (info->tensor_shape() != record.initial_shape)
        {
            info->set_tensor_shape(record.initial_shape);
        }
    }
}

std::span<const ITensor *const> ShapePropagation::list_tensors(const ShapeProducer &producer)
{
    _listed_tensors.clear();
    producer.list_dynamic_tensors(_listed_tensors);
    return _listed_tensors;
}
} // namespace arm_compute::memory
