#include "src/executor/StagingOperator.h"

#include "src/core/operators/Layout.h"
#include "src/executor/StrideConstraints.h"
#include "src/executor/TensorLimits.h"
#include "src/runtime/HostMemory.h"

namespace arm_compute
{
StagingOperator::StagingOperator(const Operation &operation, const Backend &backend)
    : _schema(*operation), _backend(backend), _output_count(operation->get_arity().outputs),
      _operator(operation.create(backend))
{
}

std::size_t StagingOperator::reshape(std::span<TensorDesc> operands, int thread_count)
{
    _copy_count    = 0;
    _staging_bytes = 0;
    for (std::size_t index = 0; index < operands.size(); ++index)
    {
        TensorDesc &operand = operands[index];
        if (!operand.is_present() || operand.packing != 0)
        {
            continue;
        }
        const bool             is_output  = index + _output_count >= operands.size();
        const StrideConstraint constraint = _schema.get_stride_constraint(index);
        if (satisfies_constraint(operand, constraint) || operand.element_count() == 0 ||
            _operator->accepts_any_strides(index) ||
            (!is_output && _schema.get_input_usage(index) != InputUsage::Data))
        {
            continue;
        }
        if (_copy_count == _copies.size())
        {
            _copies.push_back({.op = create_operator(_backend, ops::Identity())});
        }
        StagingCopy     &copy   = _copies[_copy_count++];
        const TensorDesc staged = make_constrained_desc(operand.type, operand.shape, constraint);
        copy                    = {index, is_output, _staging_bytes, std::move(copy.op)};
        copy.op->reshape(is_output ? std::array{staged, operand} : std::array{operand, staged}, thread_count);
        _staging_bytes += round_up(static_cast<Index>(get_size_bytes(staged)), default_alignment);
        operand = staged;
    }
    return _staging_bytes + _operator->reshape(operands, thread_count);
}

void StagingOperator::run(Views views, std::span<View> scratch_views, const RunContext &context) const
{
    if (_copy_count == 0)
    {
        return _operator->run(views, context);
    }
    const std::span copies       = std::span(_copies).first(_copy_count);
    const std::span staged_views = scratch_views.first(views.size());
    std::ranges::copy(views, staged_views.begin());
    for (const StagingCopy &copy : copies)
    {
        staged_views[copy.operand] = context.workspace + copy.workspace_offset;
        if (!copy.is_output)
        {
            copy.op->run(std::array{views[copy.operand], staged_views[copy.operand]},
                         {{}, context.scheduler});
        }
    }
    _operator->run(staged_views, context.skip_workspace(_staging_bytes));
    for (const StagingCopy &copy : copies)
    {
        if (copy.is_output)
        {
            copy.op->run(std::array{staged_views[copy.operand], views[copy.operand]},
                         {{}, context.scheduler});
        }
    }
}

bool has_elements(TensorDescs outputs)
{
    return std::ranges::any_of(outputs, [](const TensorDesc &output)
                               { return output.is_present() && output.element_count() > 0; });
}
} // namespace arm_compute
