#include "src/functions/binding/BoundTensor.h"

namespace arm_compute::functions
{
BoundTensor::BoundTensor(const TensorParameter &parameter)
    : _tensor(parameter.argument.tensor), _declared_constness(parameter.declared_constness)
{
    if (_tensor != nullptr)
    {
        _lifetime_token = _tensor->get_lifetime_token();
    }
}

Constness BoundTensor::constness() const
{
    static_assert(Constness::Unstated < Constness::Constant && Constness::Constant < Constness::Variable);
    return std::max(_declared_constness, _tensor->info()->constness());
}

const BoundTensor::PackedWeights *BoundTensor::find_packed(const TensorDesc &source) const
{
    // A tensor that has been destroyed can no longer change.
    const bool is_current =
        _packed != nullptr &&
        (!is_alive() || (_packed->identity == _tensor->identity() && _packed->source == source &&
                         _packed->constness == constness() &&
                         _packed->offset == _tensor->info()->offset_first_element_in_bytes()));
    return is_current ? _packed.get() : nullptr;
}

void BoundTensor::pack(const Backend &backend, const Operator &op, std::size_t input,
                       const TensorDesc &source, View view)
{
    _packed.reset();
    const PackedFormat             format = op.get_packed_format(input, source);
    std::unique_ptr<IMemoryRegion> memory = backend.make_region(format.bytes);
    const View                     packed = backend.get_view(*memory);
    op.pack(input, source, view, packed);
    _packed = std::make_unique<PackedWeights>(
        PackedWeights{_tensor->identity(), _tensor->info()->offset_first_element_in_bytes(), source,
                      constness(), format, std::move(memory), packed});
    if (constness() == Constness::Constant)
    {
        _tensor->mark_as_unused();
    }
}

void BoundTensor::inherit_packed(BoundTensor &previous, const PackedFormat &format)
{
    if (previous.holds(_tensor) && previous._packed != nullptr &&
        previous._packed->constness == Constness::Constant && previous._packed->format == format)
    {
        _packed = std::move(previous._packed);
    }
}
} // namespace arm_compute::functions
