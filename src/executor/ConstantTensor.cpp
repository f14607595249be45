#include "src/executor/ConstantTensor.h"

#include "src/core/Overlap.h"
#include "src/core/operators/Layout.h"
#include "src/cpu/Operators.h"
#include "src/executor/TensorLimits.h"
#include "src/platform/MappedFile.h"

#include <cstring>

namespace arm_compute
{
ConstantTensor::ConstantTensor(const graph::Array &array)
    : desc(make_tensor_desc(array)), data(std::make_shared<graph::Array>(array), array.data())
{
}

ConstantTensor ConstantTensor::make_aligned() const
{
    // Indices, extents and scales must not change between their validation and their use.
    const bool may_decide_addresses =
        desc.type == DataType::S64 || desc.type == DataType::S32 || desc.element_count() <= max_rank;
    if (is_aligned(data.get(), desc) &&
        !(may_decide_addresses && platform::MappedFile::find_by_address(data.get()) != nullptr))
    {
        return *this;
    }
    const auto                  bytes = static_cast<std::size_t>(get_byte_span(desc));
    const std::shared_ptr<void> copy  = allocate_shared_bytes(bytes);
    std::memcpy(copy.get(), data.get(), bytes);
    return {desc, copy};
}

ConstantTensor ConstantTensor::make_compact() const
{
    if (is_dense(desc))
    {
        return make_aligned();
    }
    const TensorDesc                dense_desc = make_dense(desc.type, desc.shape);
    const std::shared_ptr<void>     copy       = allocate_shared_bytes(get_size_bytes(dense_desc));
    const std::unique_ptr<Operator> copier     = cpu::create(ops::Identity());
    copier->reshape(std::array{desc, dense_desc}, 1);
    copier->run(std::array{read_only_view(make_aligned().data.get()), View{copy.get()}}, {});
    return {dense_desc, copy};
}

Dims ConstantTensor::get_integer_list() const
{
    if (desc.element_count() > max_rank)
    {
        return {};
    }
    const ConstantTensor list      = make_compact();
    const TensorDesc     parameter = list.get_parameter_desc();
    return ops::read_integer_list({"", &parameter}).value_or(Dims());
}

std::optional<float> ConstantTensor::get_scalar() const
{
    if ((desc.type != DataType::F32 && desc.type != DataType::F16) || desc.rank() != 0)
    {
        return std::nullopt;
    }
    const ConstantTensor element = make_aligned();
    return desc.type == DataType::F16 ? static_cast<float>(*static_cast<const half *>(element.data.get()))
                                      : *static_cast<const float *>(element.data.get());
}

graph::Array copy_array(const graph::Array &array)
{
    const std::shared_ptr<void> copy = allocate_shared_bytes(array.bytes());
    std::copy_n(static_cast<const std::byte *>(array.data()), array.bytes(),
                static_cast<std::byte *>(copy.get()));
    return graph::Array::borrow(array.type(), array.shape(), copy.get(), copy);
}
} // namespace arm_compute
