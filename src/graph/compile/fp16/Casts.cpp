#include "src/graph/compile/fp16/Casts.h"

#include "src/core/operators/Elementwise.h"
#include "src/executor/HostBuffer.h"
#include "src/executor/TensorLimits.h"
#include "src/runtime/scheduler/ThreadCount.h"

namespace arm_compute::graph
{
IrNode make_cast_node(const IrGraph &ir, ValueId source, ValueId destination)
{
    const Operation cast = ops::Cast{ir.values[destination].type};
    return {ir.values[destination].name,
            "Cast",
            cast.with_float_type(ir.values[source].type),
            {source},
            {destination}};
}

ConstantTensor convert_constant(const ConstantTensor &constant, DataType type)
{
    const ConstantTensor source = constant.make_aligned();
    const TensorDesc     desc   = make_dense_in_order(type, source.desc.shape, get_memory_order(source.desc));
    const std::shared_ptr<void> data = allocate_shared_bytes(get_size_bytes(desc));
    if (desc.element_count() > 0)
    {
        const std::unique_ptr<Operator> cast = cpu::create(ops::Cast{type});
        cast->reshape(std::array{source.desc, TensorDesc(), desc}, get_thread_count());
        cast->run(std::array{read_only_view(source.data.get()), View(), View{data.get()}}, {});
    }
    return {desc, data};
}
} // namespace arm_compute::graph
