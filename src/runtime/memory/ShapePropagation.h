// Finds the sizes that a group's dynamic tensors will have, by shape inference through the functions that
// write them and through all the functions upstream of those.
#pragma once

#include "src/runtime/DynamicTensor.h"

#include <map>
#include <unordered_map>

namespace arm_compute::memory
{
/// It recycles its storage, so repeating a propagation allocates nothing.
class ShapePropagation
{
public:
    /// Forgets the tensors of the last propagation.
    void clear();

    void add_tensor(const DynamicTensor &tensor) { add_tensor(tensor.get_info(), &tensor); }

    /// Infers shapes in the order in which the functions run, and then restores every shape. So a tensor that
    /// is read and later overwritten, such as recurrent state, still has its input shape when the run starts.
    void propagate();

    /// The maximum size in bytes of an added tensor during a run.
    std::size_t get_peak_size(const DynamicTensor &tensor) const;

private:
    struct TensorRecord
    {
        TensorShape initial_shape;
        /// Empty until a function that reads or writes the tensor has inferred its shapes.
        std::optional<std::size_t> peak_size{};
    };

    /// `tensor` is null for a kind of tensor that does not know its producers.
    void add_tensor(ITensorInfo &info, const DynamicTensor *tensor);
    void add_upstream_tensors();
    void restore_shapes();

    /// Valid until the next call.
    std::span<const ITensor *const> list_tensors(const ShapeProducer &producer);

    std::pmr::unsynchronized_pool_resource               _storage;
    std::pmr::unordered_map<ITensorInfo *, TensorRecord> _tensors{&_storage};
    std::pmr::map<std::uint64_t, ShapeProducer *>        _producers{&_storage}; // By configure index.
    std::pmr::vector<const ShapeProducer *>              _worklist{&_storage};
    std::pmr::vector<const ITensor *>                    _listed_tensors{&_storage};
};
} // namespace arm_compute::memory
