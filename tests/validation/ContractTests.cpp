// The contract that every function meets, whatever it computes.
#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Quantized.h"
#include "tests/fixtures/functions/Registry.h"

namespace arm_compute::test
{
namespace
{
/// One more than the widest vector holds.
constexpr int test_channel_count = 17;

constexpr size_t weights_index = 1;
constexpr size_t bias_index    = 2;

/// The indices of the operands that are not null.
std::vector<size_t> get_tensor_indices(const TestCase &test_case)
{
    std::vector<size_t> indices;
    for (size_t operand_index = 0; operand_index < test_case.operands.size(); ++operand_index)
    {
        if (test_case.operands[operand_index].has_own_tensor())
        {
            indices.push_back(operand_index);
        }
    }
    return indices;
}

TestCase with_new_values(TestCase test_case, size_t operand_index)
{
    Array &values = test_case.operands[operand_index].values;
    values        = Random(operand_index + 2).generate_floats(values.shape());
    return compute_expected(std::move(test_case));
}

template <typename Backend>
std::vector<TestCase> make_f32_and_f16_weighted_cases(DataLayout layout)
{
    std::vector<TestCase> test_cases = make_weighted_cases<Backend>(test_channel_count, layout);
    for (const TestCase &test_case : std::vector(test_cases))
    {
        test_cases.push_back(to_fp16_case(test_case));
    }
    return test_cases;
}

TestCase with_constness(TestCase test_case, std::optional<bool> weights_constness,
                        std::optional<bool> bias_constness)
{
    test_case.operands[weights_index].is_constant = weights_constness;
    test_case.operands[bias_index].is_constant    = bias_constness;
    return test_case;
}
} // namespace

BACKEND_TEST_CASE("every function touches only the elements of padded tensors and sub-tensors", "[storage]")
{
    const DataLayout layout  = GENERATE(from_range(both_layouts));
    const Storage    storage = GENERATE(Storage::Padded, Storage::PaddedAfterConfigure, Storage::SubTensor);
    CAPTURE(storage);
    for (const TestCase &test_case : make_all_cases<TestType>(test_channel_count, layout))
    {
        check(test_case, {.storage = storage});
        for (const size_t selected_index : get_tensor_indices(test_case))
        {
            CAPTURE(selected_index);
            check(test_case, {.storage = storage, .storage_operand = selected_index});
        }
    }
}

BACKEND_TEST_CASE("no function touches the page before or after its buffers", "[storage]")
{
    const DataLayout layout   = GENERATE(from_range(both_layouts));
    const int        channels = GENERATE(range(1, 68));
    for (const TestCase &test_case : make_all_cases<TestType>(channels, layout))
    {
        check(test_case, {.storage = Storage::AfterGuardPage});
        check(test_case, {.storage = Storage::BeforeGuardPage});
    }
}

BACKEND_TEST_CASE("an output with no shape is inferred", "[configure]")
{
    for (const TestCase &test_case :
         make_all_cases<TestType>(test_channel_count, GENERATE(from_range(both_layouts))))
    {
        if (test_case.infers_outputs)
        {
            check(test_case, {.leaves_outputs_empty = true});
        }
    }
}

BACKEND_TEST_CASE("a data layout that changes after configure does not change the result", "[configure]")
{
    const DataLayout layout       = GENERATE(from_range(both_layouts));
    const bool       is_quantized = GENERATE(false, true);
    for (const TestCase &test_case :
         is_quantized ? make_quantized_cases<TestType>(test_channel_count, layout, all_quantized_types[2])
                      : make_all_cases<TestType>(test_channel_count, layout))
    {
        INFO(test_case.describe());
        FunctionRunner runner(test_case);
        runner.start();
        for (const size_t operand_index : get_tensor_indices(test_case))
        {
            ITensorInfo &info = *runner.operand(operand_index).tensor().info();
            info.set_data_layout(info.data_layout() == DataLayout::NCHW ? DataLayout::NHWC
                                                                        : DataLayout::NCHW);
        }
        runner.run_and_check(test_case);
    }
}

BACKEND_TEST_CASE("validate and configure both reject any operand of the wrong shape", "[configure]")
{
    for (const TestCase &test_case :
         make_all_cases<TestType>(test_channel_count, GENERATE(from_range(both_layouts))))
    {
        for (const size_t operand_index : get_tensor_indices(test_case))
        {
            Shape shape = test_case.operands[operand_index].values.shape();
            shape.back() += 3;
            CAPTURE(operand_index);
            check_rejected(with_operand_shape(test_case, operand_index, shape));
        }
    }
}

BACKEND_TEST_CASE("validate and configure both reject any operand of the wrong type", "[configure]")
{
    for (const TestCase &valid_case : make_all_cases<TestType>(test_channel_count, DataLayout::NHWC))
    {
        for (const size_t operand_index : get_tensor_indices(valid_case))
        {
            TestCase invalid_case                     = valid_case;
            invalid_case.operands[operand_index].type = DataType::F64;
            CAPTURE(operand_index);
            check_rejected(invalid_case, "F64");
        }
    }
}

BACKEND_TEST_CASE("validate and configure both reject a mixture of F16 and F32", "[configure][half]")
{
    for (const TestCase &f32_case : make_all_cases<TestType>(test_channel_count, DataLayout::NHWC))
    {
        const TestCase fp16_case = to_fp16_case(f32_case);
        for (const size_t operand_index : get_tensor_indices(f32_case))
        {
            CAPTURE(operand_index);
            for (auto [invalid_case, other] :
                 {std::pair(f32_case, &fp16_case), std::pair(fp16_case, &f32_case)})
            {
                if (std::exchange(invalid_case.operands[operand_index].type,
                                  other->operands[operand_index].type) != DataType::U32)
                {
                    check_rejected(invalid_case, "F16");
                }
            }
        }
    }
}

BACKEND_TEST_CASE("validate and configure both reject a null input", "[configure]")
{
    for (TestCase &test_case : make_all_cases<TestType>(test_channel_count, DataLayout::NHWC))
    {
        test_case.operands.front().values = {};
        check_rejected(test_case);
    }
}

BACKEND_TEST_CASE("any activation can be fused wherever one is taken", "[activation]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    for (const Activation &activation : get_fusable_activations())
    {
        for (const TestCase &test_case :
             make_fused_activation_cases<TestType>(test_channel_count, layout, activation))
        {
            check(test_case);
        }
    }
}

BACKEND_TEST_CASE("weights and bias are each read on every run unless they are constant", "[weights]")
{
    using Constness                   = std::optional<bool>;
    const Constness weights_constness = GENERATE(Constness(), Constness(false), Constness(true));
    const Constness bias_constness    = GENERATE(Constness(), Constness(false), Constness(true));
    for (const TestCase &base_case :
         make_f32_and_f16_weighted_cases<TestType>(GENERATE(from_range(both_layouts))))
    {
        const TestCase initial_case = with_constness(base_case, weights_constness, bias_constness);
        INFO(initial_case.describe());
        FunctionRunner runner(initial_case);
        runner.start();
        runner.run_and_check(initial_case);

        TestCase changed = initial_case;
        for (const size_t operand_index : {size_t{0}, weights_index, bias_index})
        {
            if (initial_case.operands[operand_index].is_constant != true)
            {
                CAPTURE(operand_index);
                changed = with_new_values(changed, operand_index);
                runner.load(changed);
                runner.run_and_check(changed);
            }
        }
    }
}

BACKEND_TEST_CASE("constant weights may be freed after the first run", "[weights]")
{
    for (const TestCase &base_case :
         make_f32_and_f16_weighted_cases<TestType>(GENERATE(from_range(both_layouts))))
    {
        const TestCase initial_case = with_constness(base_case, true, true);
        INFO(initial_case.describe());
        FunctionRunner runner(initial_case);
        runner.start();
        runner.run_and_check(initial_case);

        for (const size_t operand_index : {weights_index, bias_index})
        {
            CHECK_FALSE(runner.operand(operand_index).tensor().is_used());
            runner.operand(operand_index).free();
        }
        const TestCase changed = with_new_values(initial_case, 0);
        runner.load(changed);
        runner.run_and_check(changed);
    }
}

BACKEND_TEST_CASE("prepare prepacks weights and bias, unless they are marked as not constant", "[weights]")
{
    const std::optional<bool> constness = GENERATE(std::optional<bool>(), std::optional<bool>(false));
    for (const TestCase &base_case :
         make_f32_and_f16_weighted_cases<TestType>(GENERATE(from_range(both_layouts))))
    {
        const TestCase initial_case = with_constness(base_case, constness, constness);
        INFO(initial_case.describe());
        FunctionRunner runner(initial_case);
        runner.start();
        runner.function().prepare();

        const TestCase changed = with_new_values(with_new_values(initial_case, weights_index), bias_index);
        runner.load(changed);
        runner.run_and_check(constness.has_value() ? changed : initial_case);
    }
}
} // namespace arm_compute::test
