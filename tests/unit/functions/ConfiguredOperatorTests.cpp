#include "arm_compute/runtime/Tensor.h"
#include "src/core/operators/Elementwise.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"
#include "tests/support/Catch.h"

#include <thread>

namespace arm_compute::test
{
namespace
{
/// (x * x) + x in F32, from S32 and back, so that three values lie in the workspace.
Result<CompositeOp> build_square_plus_input(functions::ArgumentInfos arguments)
{
    functions::CompositeBuilder builder(arguments);
    const ValueId               x = builder.read_values(0, DataType::F32);
    const ValueId square = builder.add_node(ops::Arithmetic{ops::Arithmetic::Operation::Multiply}, {x, x});
    builder.add_node(ops::Arithmetic{ops::Arithmetic::Operation::Add}, {square, x});
    return builder.finish();
}
} // namespace

TEST_CASE("one configured operator runs on several threads, each with its own tensors and workspace",
          "[functions][threads]")
{
    using namespace functions;
    constexpr std::size_t   element_count = 5000;
    const TensorInfo        info(TensorShape(element_count), 1, DataType::S32);
    Signature               signature = make_signature<Cpu>(make_composite_call(
        "Test", {make_input("input", &info), make_output("output", &info)}, build_square_plus_input));
    std::vector<TensorDesc> operands;
    Signature::Outputs      inferred;
    REQUIRE(signature.check_call({}, operands, inferred));

    const Backend     &backend = *get_host_backend();
    ConfiguredOperator configured(backend, signature, operands);
    const std::size_t  workspace_bytes = configured.reshape(configured.make_pack(), 1);
    REQUIRE(workspace_bytes > 0);

    std::array<bool, 3> is_correct{true, true, true};
    const auto          run_repeatedly = [&, &op = std::as_const(configured)](int index)
    {
        std::array<Tensor, 2> tensors;
        TensorPack            pack = op.make_pack();
        for (std::size_t operand = 0; operand < tensors.size(); ++operand)
        {
            tensors[operand].allocator()->init(info);
            tensors[operand].allocator()->allocate();
            pack.set_tensor(operand, &tensors[operand]);
        }
        const std::span input(reinterpret_cast<std::int32_t *>(tensors[0].buffer()), element_count);
        const std::span output(reinterpret_cast<std::int32_t *>(tensors[1].buffer()), element_count);
        const std::unique_ptr<IMemoryRegion> workspace = backend.make_region(workspace_bytes);
        for (int value = 100 * index; value < 100 * index + 50; ++value)
        {
            std::ranges::fill(input, value);
            op.run(pack, {backend.get_view(*workspace)});
            is_correct[index] &= std::ranges::count(output, value * value + value) == std::ssize(output);
        }
    };
    {
        const std::array threads{std::jthread(run_repeatedly, 0), std::jthread(run_repeatedly, 1),
                                 std::jthread(run_repeatedly, 2)};
    }
    CHECK(is_correct == std::array{true, true, true});
}
} // namespace arm_compute::test
