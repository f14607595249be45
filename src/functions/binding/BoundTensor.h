// A configured function's reference to one of its tensors, and its packed copy of that.
#pragma once

#include "arm_compute/runtime/IMemoryGroup.h"
#include "src/functions/binding/TensorParameter.h"
#include "src/runtime/Backend.h"

#include <memory>

namespace arm_compute::functions
{
class BoundTensor
{
public:
    /// A packed copy of weights, and the state of the tensor that it was made from.
    struct PackedWeights
    {
        std::uint64_t                  identity;
        std::size_t                    offset;
        TensorDesc                     source;
        Constness                      constness;
        PackedFormat                   format;
        std::unique_ptr<IMemoryRegion> memory;
        View                           view;
    };

    explicit BoundTensor(const TensorParameter &parameter);

    /// False for an omitted optional tensor.
    bool is_used() const { return _tensor != nullptr; }
    bool is_alive() const { return !_lifetime_token.expired(); }
    bool holds(const ITensor *tensor) const { return is_alive() && _tensor == tensor; }

    const ITensor &tensor() const { return *_tensor; }

    /// Combines the tensor's info with the function's options. Either can declare the values variable.
    Constness constness() const;

    /// Null unless there is a packed copy of the tensor in its current state, which `source` describes.
    const PackedWeights *find_packed(const TensorDesc &source) const;

    /// Packs the values, which are at `view`, for input number `input` of `op`.
    void pack(const Backend &backend, const Operator &op, std::size_t input, const TensorDesc &source,
              View view);
    void drop_packed() { _packed.reset(); }

    /// Takes over the packed copy of the previous configuration, if the values are constant and the copy has
    /// `format`.
    void inherit_packed(BoundTensor &previous, const PackedFormat &format);

private:
    const ITensor                 *_tensor;
    std::weak_ptr<const void>      _lifetime_token;
    Constness                      _declared_constness;
    std::unique_ptr<PackedWeights> _packed;
};
} // namespace arm_compute::functions
