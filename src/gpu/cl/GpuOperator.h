#pragma once

#include "src/gpu/cl/Arguments.h"
#include "src/gpu/cl/Kernel.h"
#include "src/gpu/cl/Operators.h"
#include "src/gpu/cl/fusion/Epilogue.h"

namespace arm_compute::gpu
{
/// The base class of the OpenCL operators. An operator creates all of its kernels in its constructor, and
/// enqueue() only launches them. By default a constant is packed as a dense copy.
class GpuOperator : public Operator
{
public:
    /// `epilogue` is non-null for the root of a fused group.
    explicit GpuOperator(const Context &context, Epilogue *epilogue = nullptr);

    PackedFormat get_packed_format(std::size_t input, const TensorDesc &constant) const override;
    void pack(std::size_t input, const TensorDesc &constant, View source, View destination) const override;

    /// Throws if an operand is too large for the kernels.
    std::size_t reshape(TensorDescs operands, int threads) final;

    void run(Views views, const RunContext &run_context) const final
    {
        enqueue(views, run_context.workspace);
    }

protected:
    /// Computes the kernel arguments and grids, and returns the workspace size in bytes.
    virtual std::size_t plan(TensorDescs operands) = 0;

    /// Launches the kernels with the arguments from plan().
    virtual void enqueue(Views views, View workspace) const = 0;

    /// Called from plan() by an operator that can be a fusion root; see Epilogue::set_layout().
    template <typename ViewAsMatrix>
    void plan_epilogue(const ViewAsMatrix &view_as_matrix)
    {
        if (_epilogue != nullptr)
        {
            _epilogue->set_layout(view_as_matrix);
        }
    }

    const Context &context() const { return _context; }
    const Backend &backend() const { return *_backend; }

private:
    const Context                 &_context;
    std::shared_ptr<const Backend> _backend;
    Epilogue                      *_epilogue;
};
} // namespace arm_compute::gpu
