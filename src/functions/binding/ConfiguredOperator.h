#pragma once

#include "src/executor/TensorPack.h"
#include "src/functions/binding/Signature.h"

namespace arm_compute::functions
{
/// A function's operator, with the tensor descriptions that it has been checked and reshaped for. It holds no
/// tensors and no memory: those come in a TensorPack and a RunContext. So while the shapes stay the same,
/// several threads may call run() at once on the CPU.
class ConfiguredOperator
{
public:
    /// `signature` has passed check_call(), which gave `operands`. `backend` must outlive this.
    ConfiguredOperator(const Backend &backend, Signature signature, std::vector<TensorDesc> operands);

    Signature      &get_signature() { return _signature; }
    const Operator &get_operator() const { return *_operator; }

    /// As the tensors describe them, whether or not they are packed.
    TensorDescs get_operands() const { return _operands; }

    /// A pack with an operand for each parameter, and no tensors.
    TensorPack make_pack() const;

    /// Follows the descriptions of the tensors in `pack`, as far as they are known in `phase`.
    void read_operands(const TensorPack &pack, Phase phase);

    /// Checks the operands if they have changed, and resizes the dynamic outputs. Returns whether it checked
    /// them.
    bool check_operands(TensorPack &pack);

    /// Reshapes the operator if an operand, its packing or `thread_count` has changed. Returns the workspace
    /// size in bytes.
    std::size_t reshape(const TensorPack &pack, int thread_count);

    /// The tensors in `pack` must have the descriptions of the last reshape().
    void run(TensorPack &pack, const RunContext &context) const;

private:
    void replace_operator(std::unique_ptr<Operator> op);

    const Backend            &_backend;
    Signature                 _signature;
    std::unique_ptr<Operator> _operator;
    std::vector<TensorDesc>   _operands;
    bool                      _are_operands_checked;

    // The arguments and the result of the operator's last reshape. The count is 0 if it needs another.
    std::vector<TensorDesc> _reshaped_operands;
    int                     _thread_count    = 0;
    std::size_t             _workspace_bytes = 0;
};
} // namespace arm_compute::functions
