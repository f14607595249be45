// The implementation of a ClWorkloadRuntime. It binds the caller's tensors to the executor, as a session does
// for arrays.
#pragma once

#include "arm_compute/dynamic_fusion/runtime/gpu/cl/ClWorkloadRuntime.h"
#include "src/dynamic_fusion/CompiledSketch.h"
#include "src/executor/Arena.h"
#include "src/executor/TensorPack.h"

#include <unordered_map>

namespace arm_compute::experimental::dynamic_fusion
{
/// Its functions throw std::runtime_error.
class Workload
{
public:
    Workload(const Sketch &sketch, std::shared_ptr<IMemoryManager> manager);

    void             run(std::span<CLTensor *const> tensors);
    AuxiliaryTensors get_auxiliary_tensors();
    graph::Plan      make_plan();
    IMemoryManager  &get_memory_manager() const { return _arena.get_manager(); }

private:
    /// A value that lies, or may lie, in one of the caller's tensors.
    struct TensorBinding
    {
        const IoValue *io_value;
        /// The tensor that the caller may allocate for an auxiliary value. Without memory, the value is in
        /// the arena.
        std::unique_ptr<CLTensor> auxiliary_tensor{};
        /// Whether an auxiliary value has ever been outside the arena.
        bool has_left_arena = false;
    };

    void add_binding(const IoValue &io_value, bool is_input);
    void add_auxiliary_bindings();
    void bind_tensors(std::span<CLTensor *const> tensors);
    void bind_tensor(const CLTensor &tensor);

    /// For the tensors in `_pack` or, if `uses_sketch_shapes`, for those that the sketch describes.
    void               reshape(bool uses_sketch_shapes);
    TensorDesc         reshape_output(std::size_t index, bool uses_sketch_shapes);
    const ITensorInfo &get_info(std::size_t index, bool uses_sketch_shapes) const;
    TensorInfo         get_inferred_info(std::size_t index);
    const CLTensor    *find_usable_auxiliary_tensor(std::size_t index);
    void               trim_arena_once();

    bool           _owns_manager;
    CompiledSketch _sketch;
    Executor       _executor;
    Arena          _arena;

    // The inputs, the outputs and then the auxiliary values. A description is absent for a value in the
    // arena.
    std::vector<TensorBinding> _bindings;
    std::vector<TensorDesc>    _operands;
    TensorPack                 _pack;

    std::unordered_multimap<Sketch::TensorId, std::size_t> _indices_by_id;
    std::vector<View>                                      _views; // By ValueId.
    bool                                                   _is_planned = false;
};
} // namespace arm_compute::experimental::dynamic_fusion
