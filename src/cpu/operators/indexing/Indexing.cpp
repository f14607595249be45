// Gather and scatter operators, which describe their geometry to an IndexedLoop.
#include "src/core/operators/Indexing.h"

#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/elementwise/RowKernels.h"
#include "src/cpu/operators/indexing/IndexedLoop.h"
#include "src/cpu/operators/layout/StridedCopy.h"

#include <cstring>

namespace arm_compute::cpu
{
namespace
{
/// A single element is not worth a call.
inline void copy_run(Index size, Index count, const std::byte *src, Index src_stride, std::byte *dst,
                     Index dst_stride)
{
    if (count > 1)
    {
        return copy_block(size, 1, count, src, {0, src_stride}, dst, {0, dst_stride});
    }
    switch (size)
    {
        case 8:
            std::memcpy(dst, src, 8);
            break;
        case 4:
            std::memcpy(dst, src, 4);
            break;
        case 2:
            std::memcpy(dst, src, 2);
            break;
        default:
            *dst = *src;
    }
}

template <typename Attributes>
class Gather final : public CpuOperator
{
public:
    explicit Gather(const Attributes &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _element_size = operands[0].element_size();
        _loop = IndexedLoop(_attributes.get_geometry(operands[2], operands[0], operands[1]), thread_count);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        const auto copy = [size = _element_size, data = views[0].as<std::byte>(),
                           output = views[2].as<std::byte>()](const IndexedLoop::Pairs &pairs)
        {
            copy_run(size, pairs.count, data + pairs.table * size, pairs.table_stride,
                     output + pairs.slices * size, pairs.slices_stride);
        };
        _loop.check(views[1]);
        _loop.run(context, views[1], copy);
    }

private:
    Attributes  _attributes;
    Index       _element_size = 0;
    IndexedLoop _loop;
};

/// Null for a replacement.
RowKernel get_combine_kernel(ops::ScatterND::Combination combination, DataType type)
{
    using Combination = ops::ScatterND::Combination;
    using Operation   = ops::Arithmetic::Operation;
    const auto kernel = [&](Operation numeric_operation, Operation bool_operation)
    {
        return get_arithmetic_kernel(type == DataType::BOOL ? bool_operation : numeric_operation, type, type);
    };
    switch (combination)
    {
        case Combination::Add:
            return kernel(Operation::Add, Operation::Or);
        case Combination::Multiply:
            return kernel(Operation::Multiply, Operation::And);
        case Combination::Minimum:
            return kernel(Operation::Minimum, Operation::And);
        case Combination::Maximum:
            return kernel(Operation::Maximum, Operation::Or);
        default:
            return nullptr;
    }
}

class ScatterND final : public CpuOperator
{
public:
    explicit ScatterND(const ops::ScatterND &attributes) : _combination(attributes.combination) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _element_size = operands[data].element_size();
        _combine      = get_combine_kernel(_combination, operands[data].type);
        _copy         = StridedCopy(operands[data], operands[output], thread_count);
        _loop.reset();
        if (operands[updates].element_count() > 0)
        {
            // Updates may have the same index, so a single thread applies them.
            _loop.emplace(
                ops::GatherND().get_geometry(operands[updates], operands[output], operands[indices]), 1);
        }
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        if (_loop)
        {
            _loop->check(views[indices]);
        }
        if (views[data].as<std::byte>() != views[output].as<std::byte>())
        {
            _copy.run(context, views[data], views[output]);
        }
        if (_loop)
        {
            _loop->run(context, views[indices],
                       [&](const IndexedLoop::Pairs &pairs) { update(pairs, views); });
        }
    }

private:
    enum
    {
        data,
        indices,
        updates,
        output
    };

    void update(const IndexedLoop::Pairs &pairs, Views views) const
    {
        const std::byte *const src = views[updates].as<std::byte>() + pairs.slices * _element_size;
        std::byte *const       dst = views[output].as<std::byte>() + pairs.table * _element_size;
        if (_combine == nullptr)
        {
            return copy_run(_element_size, pairs.count, src, 1, dst, pairs.table_stride);
        }
        const Index merged_count = pairs.table_stride == 1 ? pairs.count : 1;
        for (Index index = 0; index < pairs.count; index += merged_count)
        {
            std::byte *const                  element = dst + index * pairs.table_stride * _element_size;
            const std::array<const void *, 2> inputs{element, src + index * _element_size};
            _combine(inputs.data(), element, merged_count);
        }
    }

    ops::ScatterND::Combination _combination;
    Index                       _element_size = 0;
    RowKernel                   _combine      = nullptr;
    StridedCopy                 _copy;
    std::optional<IndexedLoop>  _loop;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(Gather, Gather<ops::Gather>);
TIDEPOOL_REGISTER_CPU_OPERATOR(GatherElements, Gather<ops::GatherElements>);
TIDEPOOL_REGISTER_CPU_OPERATOR(GatherND, Gather<ops::GatherND>);
TIDEPOOL_REGISTER_CPU_OPERATOR(ScatterND, ScatterND);
} // namespace arm_compute::cpu
