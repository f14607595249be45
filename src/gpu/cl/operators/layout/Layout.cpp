#include "src/core/operators/Layout.h"

#include "src/core/CopyPlan.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/layout/StridedCopy.h"
#include "src/runtime/Backend.h"

#include <vector>

namespace arm_compute::gpu
{
namespace
{
class ViewCopy final : public GpuOperator
{
public:
    ViewCopy(const Context &context, std::unique_ptr<const OpSchema> schema)
        : GpuOperator(context), _schema(std::move(schema)), _copy(context)
    {
    }

    void enqueue(Views views, View workspace) const override
    {
        const View source = views.front() + _offset;
        if (_second_copy)
        {
            _copy.run(_first_copy, source, workspace);
            _copy.run(*_second_copy, workspace, views.back());
        }
        else if (backend().distance(source, views.back()) != 0)
        {
            _copy.run(_first_copy, source, views.back());
        }
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        const StridedView selection = _schema->select(operands);
        const StagedCopy  staged_copy(selection.source, operands.back());
        _offset      = selection.offset * selection.source.element_size();
        _first_copy  = _copy.plan(staged_copy.first.src, staged_copy.first.dst);
        _second_copy = staged_copy.second
                           ? std::optional(_copy.plan(staged_copy.second->src, staged_copy.second->dst))
                           : std::nullopt;
        return staged_copy.workspace_bytes();
    }

    std::unique_ptr<const OpSchema>  _schema;
    StridedCopy                      _copy;
    std::size_t                      _offset = 0;
    StridedCopy::Plan                _first_copy;
    std::optional<StridedCopy::Plan> _second_copy;
};

class Concatenate final : public GpuOperator
{
public:
    Concatenate(const Context &context, const ops::Concatenate &attributes)
        : GpuOperator(context), _attributes(attributes), _copy(context)
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        for (const InputCopy &input_copy : _copies)
        {
            // A graph may have computed the input in place.
            if (backend().distance(views[input_copy.input], views.back() + input_copy.offset) != 0)
            {
                _copy.run(input_copy.plan, views[input_copy.input], views.back() + input_copy.offset);
            }
        }
    }

private:
    struct InputCopy
    {
        std::size_t       input;
        std::size_t       offset;
        StridedCopy::Plan plan;
    };

    std::size_t plan(TensorDescs operands) override
    {
        _copies.clear();
        _attributes.for_each_input(
            operands, [&](std::size_t input, const TensorDesc &destination, std::size_t offset)
            { _copies.push_back({input, offset, _copy.plan(operands[input], destination)}); });
        return 0;
    }

    ops::Concatenate       _attributes;
    StridedCopy            _copy;
    std::vector<InputCopy> _copies;
};
} // namespace

std::unique_ptr<Operator> create_strided_copy(const Context &context, std::unique_ptr<const OpSchema> schema)
{
    return std::make_unique<ViewCopy>(context, std::move(schema));
}

TIDEPOOL_REGISTER_GPU_OPERATOR(Concatenate, Concatenate);
} // namespace arm_compute::gpu
