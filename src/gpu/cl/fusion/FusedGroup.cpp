// A fused group runs its root's own operator, on kernels that end with a generated epilogue.
#include "src/core/operators/FusedGroup.h"

#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/fusion/Epilogue.h"
#include "src/gpu/cl/operators/gemm/GemmDriver.h"

namespace arm_compute::gpu
{
namespace
{
class FusedEpilogue final : public GpuOperator
{
public:
    FusedEpilogue(const Context &context, const ops::FusedGroup &group)
        : GpuOperator(context), _group(group), _fused_code(group),
          _root(std::visit([&](const auto &attributes)
                           { return create(context, attributes, group.get_root_type(), &_fused_code); },
                           *group.root))
    {
    }

    bool accepts_any_strides(std::size_t operand) const override
    {
        return operand >= _group.get_root_input_count() || _root->accepts_any_strides(operand);
    }

    std::string get_generated_source() const override { return _fused_code.source(); }

    void enqueue(Views views, View workspace) const override
    {
        std::array<View, ops::FusedGroup::RootOperands::max_operand_count> root_views{};
        std::ranges::copy(views.first(_root_arity.inputs), root_views.begin());
        _fused_code.set_views(views);
        _root->run(std::span(root_views).first(_root_arity.inputs + _root_arity.outputs), {workspace});
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        // The root stores nothing, but iterates in the memory order of the first output.
        ops::FusedGroup::RootOperands root_operands = _group.get_root_operands(operands);
        root_operands.result()                      = make_dense_like(operands[_group.get_arity().inputs]);
        root_operands.result().type                 = _group.get_root_type();
        _root_arity                                 = root_operands.arity;
        _fused_code.set_operands(operands);
        return _root->reshape(root_operands.all(), 1);
    }

    ops::FusedGroup           _group;
    mutable Epilogue          _fused_code; // Holds arguments, as a kernel does.
    std::unique_ptr<Operator> _root;
    OpSchema::Arity           _root_arity{};
};

class FusedElementwise final : public GpuOperator
{
public:
    FusedElementwise(const Context &context, const ops::FusedGroup &group)
        : GpuOperator(context), _fused_code(group),
          _kernel(context, "fused_elementwise.cl", "fused_elementwise", {}, &_fused_code)
    {
    }

    std::string get_generated_source() const override { return _fused_code.source(); }

    void enqueue(Views views, View /*workspace*/) const override
    {
        _fused_code.set_views(views);
        _kernel.launch(_kernel.make_grid(_run_count), _run_count, _row_runs, _columns);
    }

    static constexpr std::size_t argument_bytes = argument_size_bytes<int, FastDivisor, int>;

private:
    std::size_t plan(TensorDescs operands) override
    {
        _fused_code.set_operands(operands);
        const Dims shape = _fused_code.choose_layout();
        _columns         = to_int(shape[-1]);
        _row_runs        = make_fast_divisor(divide_up(_columns, 4));
        _run_count       = to_int(shape.product() / _columns * _row_runs.value);
        return 0;
    }

    mutable Epilogue _fused_code;
    Kernel           _kernel;
    int              _run_count = 0;
    FastDivisor      _row_runs{};
    int              _columns = 0;
};
} // namespace

std::unique_ptr<Operator> create(const Context &context, const ops::FusedGroup &attributes)
{
    if (attributes.root)
    {
        return std::make_unique<FusedEpilogue>(context, attributes);
    }
    return std::make_unique<FusedElementwise>(context, attributes);
}

std::size_t get_max_fused_tensors(const Context &context, bool has_root)
{
    // No root has more arguments than the GEMM kernel.
    const std::size_t used_bytes =
        (has_root ? GemmDriver::argument_bytes : FusedElementwise::argument_bytes) +
        argument_size_bytes<RowAxes>;
    const std::size_t limit = get_device_info(context).argument_bytes;
    return (limit - std::min(used_bytes, limit)) / argument_size_bytes<EpilogueStrides, View>;
}
} // namespace arm_compute::gpu
