// Layout operators, which describe their input and output with one shape and run a strided copy.
#include "src/core/operators/Layout.h"

#include "src/core/operators/Reshaping.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/layout/StridedCopy.h"

#include <vector>

namespace arm_compute::cpu
{
namespace
{
class ViewCopy final : public CpuOperator
{
public:
    explicit ViewCopy(std::unique_ptr<const OpSchema> schema) : _schema(std::move(schema)) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const StridedView view = _schema->select(operands);
        const StagedCopy  staged(view.source, operands.back());
        _offset = view.offset * view.source.element_size();
        _copy   = StridedCopy(staged.first.src, staged.first.dst, thread_count);
        _second_copy.reset();
        if (staged.second)
        {
            _second_copy.emplace(staged.second->src, staged.second->dst, thread_count);
        }
        return staged.workspace_bytes();
    }

    void run(Views views, const RunContext &context) const override
    {
        const View source = views.front() + _offset;
        if (_second_copy)
        {
            _copy.run(context, source, context.workspace);
            _second_copy->run(context, context.workspace, views.back());
        }
        else if (source.as<std::byte>() != views.back().as<std::byte>())
        {
            _copy.run(context, source, views.back());
        }
    }

private:
    std::unique_ptr<const OpSchema> _schema;
    std::size_t                     _offset = 0;
    StridedCopy                     _copy;
    std::optional<StridedCopy>      _second_copy;
};

class Concatenate final : public CpuOperator
{
public:
    explicit Concatenate(const ops::Concatenate &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _copies.clear();
        _attributes.for_each_input(
            operands, [&](std::size_t input, const TensorDesc &dst, std::size_t offset)
            { _copies.push_back({input, offset, {operands[input], dst, thread_count}}); });
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        for (const InputCopy &input_copy : _copies)
        {
            // A graph may have computed the input directly in the output.
            const View dst = views.back() + input_copy.offset;
            if (views[input_copy.input].as<std::byte>() != dst.as<std::byte>())
            {
                input_copy.copy.run(context, views[input_copy.input], dst);
            }
        }
    }

private:
    struct InputCopy
    {
        std::size_t input;
        std::size_t offset;
        StridedCopy copy;
    };

    ops::Concatenate       _attributes;
    std::vector<InputCopy> _copies;
};

template <typename Attributes>
class ShapeWriter final : public CpuOperator
{
public:
    explicit ShapeWriter(const Attributes &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int /*thread_count*/) override
    {
        _values = *_attributes.compute_values(operands);
        return 0;
    }

    void run(Views views, const RunContext & /*context*/) const override
    {
        std::ranges::copy(_values, views.back().as<Index>());
    }

private:
    Attributes _attributes;
    Dims       _values;
};
} // namespace

std::unique_ptr<Operator> create_strided_copy(std::unique_ptr<const OpSchema> schema)
{
    return std::make_unique<ViewCopy>(std::move(schema));
}

TIDEPOOL_REGISTER_CPU_OPERATOR(Concatenate, Concatenate);
TIDEPOOL_REGISTER_CPU_OPERATOR(ShapeOf, ShapeWriter<ops::ShapeOf>);
TIDEPOOL_REGISTER_CPU_OPERATOR(ShapeList, ShapeWriter<ops::ShapeList>);
} // namespace arm_compute::cpu
