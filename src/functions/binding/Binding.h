// The owner behind every function: it holds a configured operator's tensors, packed weights and workspace.
#pragma once

#include "src/functions/binding/BoundTensor.h"
#include "src/functions/binding/ConfiguredOperator.h"
#include "src/functions/binding/InferredOutputs.h"
#include "src/runtime/DynamicTensor.h"
#include "src/runtime/memory/Scratch.h"

#include <mutex>

namespace arm_compute::functions
{
class Binding final : private ShapeProducer
{
public:
    Binding(std::shared_ptr<const Backend> backend, std::shared_ptr<IMemoryManager> manager)
        : _backend(std::move(backend)), _workspace(_backend, std::move(manager))
    {
    }

    const Backend &get_backend() const { return *_backend; }
    bool           is_configured() const { return _operator != nullptr; }

    /// Whether configure() would accept the call. Unlike validate(), it knows which outputs were inferred.
    Status check_call(Signature signature) const
    {
        return signature.check_call(_inferred.get_inferable(signature));
    }

    void configure(Signature new_signature);
    void prepare();
    void run();

private:
    std::uint64_t get_configure_index() const override { return _configure_index; }
    void          list_dynamic_tensors(std::pmr::vector<const ITensor *> &tensors) const override;
    bool          try_infer_output_shapes() override;

    bool                           has_same_outputs(const Signature &signature) const;
    std::shared_ptr<ShapeProducer> link_outputs(const Signature &signature);
    void                           resize_workspace(std::size_t size_bytes);

    void read_tensors(Phase phase);
    void read_value_inputs(Phase phase);
    void check_operands();
    void pack_weights(Phase phase);
    bool should_pack(std::size_t index, Phase phase) const;
    void update_packed_view(std::size_t index);

    std::shared_ptr<const Backend>      _backend;
    std::unique_ptr<ConfiguredOperator> _operator;
    std::vector<BoundTensor>            _tensors; // By parameter.
    TensorPack                          _pack;
    InferredOutputs                     _inferred;
    memory::Scratch                     _workspace;
    std::size_t                         _workspace_bytes = 0;

    // For a call on dynamic tensors. The outputs hold weak pointers to `_producer`, which does not own this.
    std::shared_ptr<ShapeProducer> _producer;
    std::uint64_t                  _configure_index = 0;
    std::mutex                     _inference_mutex;
};
} // namespace arm_compute::functions
