#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Attributes.h"
#include "tests/fixtures/functions/Typed.h"
#include "tests/reference/NdElementwise.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
using enum DataType;
using Binary = std::function<double(double, double)>;

/// Each input is broadcast along some dimension.
TypedCase make_binary_case(const std::string &name, const FunctionCall &call, const Binary &function,
                           DataType output = UNKNOWN)
{
    return {.name      = name,
            .inputs    = {{19, 1, 2}, {19, 3, 1}},
            .reference = [function](const Arrays &in) { return reference::combine(in[0], in[1], function); },
            .call      = call,
            .output_type = output};
}

TypedCase make_unary_case(const std::string &name, const FunctionCall &call,
                          const std::function<double(double)> &function)
{
    const auto each = [function](Arrays in)
    {
        std::ranges::transform(in[0].values(), in[0].values().begin(), function);
        return in[0];
    };
    return {name, {{19, 3, 2}}, each, call};
}

TypedCase with_input_range(double min_value, double max_value, TypedCase params)
{
    params.min_value = min_value;
    params.max_value = max_value;
    return params;
}

TestCase make_in_place_case(TypedCase params, DataType type)
{
    params.inputs.front() = {19, 3, 2};
    return make_in_place(make_typed_case(params, type), params.inputs.size(), 0);
}

double squared_difference(double x, double y)
{
    return (x - y) * (x - y);
}
} // namespace

BACKEND_TEST_CASE("the binary functions broadcast, in each of their types", "[catalogue][elementwise]")
{
    const Types     all{F32, F16, QASYMM8, QASYMM8_SIGNED, S16, S32};
    const TypedCase squares =
        make_binary_case("ElementwiseSquaredDiff", CALL_OF(ElementwiseSquaredDiff, 3)(ActivationLayerInfo()),
                         squared_difference);
    const TypedCase quotients =
        make_binary_case("Division", CALL_OF(ElementwiseDivision, 3)(), std::divides());
    const TypedCase maxima = make_binary_case("ElementwiseMax", CALL_OF(ElementwiseMax, 3)(),
                                              [](double x, double y) { return std::max(x, y); });
    check_in_types(maxima, all);
    check_in_types(make_binary_case("ElementwiseMin", CALL_OF(ElementwiseMin, 3)(),
                                    [](double x, double y) { return std::min(x, y); }),
                   all);
    check_in_types(squares, all);
    check_in_types(with_input_range(-3e9, 3e9, squares), {S32});
    check_in_types(with_input_range(-300, 300, squares), {S16});
    check_in_types(with_input_range(0.5, 8, quotients), {F32, F16});
    check_in_types(with_input_range(0.5, 3,
                                    make_binary_case("ElementwisePower", CALL_OF(ElementwisePower, 3)(),
                                                     [](double x, double y) { return std::pow(x, y); })),
                   {F32, F16});
    check_in_types(make_binary_case("PReluLayer", CALL_OF(PReluLayer, 3)(),
                                    [](double x, double alpha) { return x < 0 ? alpha * x : x; }),
                   {F32, F16, QASYMM8, QASYMM8_SIGNED});
    for (const DataType type : all)
    {
        check(make_in_place_case(squares, type));
    }

    const TypedCase bounded = make_binary_case(
        "ElementwiseSquaredDiff",
        CALL_OF(ElementwiseSquaredDiff, 3)(ActivationLayerInfo(ActivationFunction::BOUNDED_RELU, 6)),
        [](double x, double y) { return std::min(squared_difference(x, y), 6.0); });
    check_in_types(bounded, {F32, QASYMM8});
    check_rejected(make_typed_case(bounded, S16), "takes no activation");
    check_rejected(make_typed_case(with_input_range(1, 8, quotients), S32), "input1 is S32");
    check_rejected(with_operand_shape(make_typed_case(maxima, F32), 1, {18, 3}), "do not broadcast");
    TestCase mixed         = make_typed_case(maxima, F32);
    mixed.operands[1].type = F16;
    check_rejected(mixed, "input2 is F16");
}

BACKEND_TEST_CASE("arithmetic on unquantized integers saturates or wraps as it is asked",
                  "[catalogue][elementwise]")
{
    const auto sums = [](ConvertPolicy policy, const Binary &function)
    {
        return make_binary_case("ArithmeticAddition",
                                CALL_OF(ArithmeticAddition, 3)(policy, ActivationLayerInfo()), function);
    };
    const TypedCase differences = make_binary_case(
        "ArithmeticSubtraction",
        CALL_OF(ArithmeticSubtraction, 3)(ConvertPolicy::SATURATE, ActivationLayerInfo()), std::minus());
    for (const auto &[type, max_value] : {std::pair(U8, 255.0), {S16, 32767.0}, {S32, 2e9}})
    {
        check_in_types(with_input_range(-max_value, max_value, sums(ConvertPolicy::SATURATE, std::plus())),
                       {type});
        check_in_types(with_input_range(-max_value, max_value, differences), {type});
    }
    check_in_types(
        with_input_range(0, 255,
                         sums(ConvertPolicy::WRAP, [](double x, double y) { return std::fmod(x + y, 256); })),
        {U8});

    const TypedCase bytes = with_input_range(0, 255, differences);
    TypedCase       wider = bytes;
    wider.output_type     = S16;
    check(make_typed_case(wider, U8));
    for (const size_t narrow : {0, 1})
    {
        TestCase mixed              = make_typed_case(bytes, S16);
        mixed.operands[narrow].type = U8;
        check_storage_variants(mixed);
        mixed.operands[2].type = U8;
        check_rejected(mixed, "output is U8");
    }
}

BACKEND_TEST_CASE(
    "a product of unquantized integers is scaled exactly, and then rounded and fitted as it is asked",
    "[catalogue][elementwise]")
{
    using enum RoundingPolicy;
    const auto products = [](int divisor, RoundingPolicy rounding, ConvertPolicy policy, DataType output)
    {
        const auto scaled = [=](long double x, long double y) -> double
        {
            const long double exact = x * y / divisor;
            const long double whole = rounding == TO_ZERO         ? std::trunc(exact)
                                      : rounding == TO_NEAREST_UP ? std::round(exact)
                                                                  : std::nearbyint(exact);
            return policy == ConvertPolicy::WRAP ? reference::wrap(output, std::llround(whole)) : whole;
        };
        return make_binary_case(join_text("PixelWiseMultiplication", divisor, rounding, policy),
                                CALL_OF(PixelWiseMultiplication, 3)(1.0F / static_cast<float>(divisor),
                                                                    policy, rounding, ActivationLayerInfo()),
                                scaled, output);
    };
    const int            divisor  = GENERATE(1, 2, 8, 255, 32768);
    const RoundingPolicy rounding = GENERATE(TO_ZERO, TO_NEAREST_UP, TO_NEAREST_EVEN);
    const ConvertPolicy  policy   = GENERATE(ConvertPolicy::SATURATE, ConvertPolicy::WRAP);
    for (const auto &[type, output, max_value] : {std::tuple(U8, U8, 255.0),
                                                  {U8, S16, 255.0},
                                                  {S16, S16, 300.0},
                                                  {S16, S16, 4e4},
                                                  {S32, S32, 7e4},
                                                  {S32, S32, 3e9}})
    {
        check(make_typed_case(with_input_range(type == U8 ? 0 : -max_value, max_value,
                                               products(divisor, rounding, policy, output)),
                              type));
    }
    check_rejected(make_typed_case(products(3 * divisor, rounding, policy, U8), U8),
                   "must be 1/255 or 1/2^n");
}

BACKEND_TEST_CASE("sums, differences and products take QSYMM16", "[catalogue][elementwise]")
{
    constexpr ConvertPolicy policy = ConvertPolicy::SATURATE;
    for (const TypedCase &params :
         {make_binary_case("ArithmeticAddition",
                           CALL_OF(ArithmeticAddition, 3)(policy, ActivationLayerInfo()), std::plus()),
          make_binary_case("ArithmeticSubtraction",
                           CALL_OF(ArithmeticSubtraction, 3)(policy, ActivationLayerInfo()), std::minus()),
          make_binary_case("PixelWiseMultiplication",
                           CALL_OF(PixelWiseMultiplication, 3)(0.5F, policy, RoundingPolicy::TO_ZERO,
                                                               ActivationLayerInfo()),
                           [](double x, double y) { return x * y / 2; })})
    {
        check_in_types(with_input_range(-150, 150, params), {QSYMM16});
        check(make_in_place_case(with_input_range(-8000, 8000, params), QSYMM16));
    }
}

BACKEND_TEST_CASE("a maximum and a comparison go by the numbers that quantized tensors stand for",
                  "[catalogue][elementwise]")
{
    // The same dequantized values, at half the scale.
    const auto with_finer_second = [](const TypedCase &params)
    {
        TestCase test_case                 = make_typed_case(params, QASYMM8);
        test_case.operands[1].quantization = {0.125F, 120};
        for (double &value : test_case.operands[1].values.values())
        {
            value = 2 * (value - 100) + 120;
        }
        return test_case;
    };
    check(with_finer_second(make_binary_case("ElementwiseMax", CALL_OF(ElementwiseMax, 3)(),
                                             [](double x, double y) { return std::max(x, y); })));
    check(with_finer_second(make_binary_case(
        "Comparison", CALL_OF(Less, 3)(), [](double x, double y) { return 255 * (x < y); }, U8)));
}

BACKEND_TEST_CASE("a quantized squared difference takes ties to even at a scale with no exact root",
                  "[catalogue][elementwise]")
{
    TestCase test_case = make_typed_case(
        with_input_range(-4, 4,
                         make_binary_case("ElementwiseSquaredDiff", CALL_OF(ElementwiseSquaredDiff, 3)(),
                                          squared_difference)),
        QASYMM8);
    for (TestArgument &operand : test_case.operands)
    {
        operand.quantization = {1.0F / 32, 0};
    }
    test_case.reference = [](const Arrays &in)
    {
        return Arrays{reference::combine(in[0], in[1], [](double x, double y)
                                         { return std::nearbyint(squared_difference(x, y) / 32); })};
    };
    check(compute_expected(test_case));
}

BACKEND_TEST_CASE("rows of unquantized elements are correct at every length, and touch no page beyond them",
                  "[catalogue][elementwise]")
{
    const int                                         length = GENERATE(1, 3, 4, 15, 33, 64, 67, 131, 259);
    const std::vector<std::pair<TypedCase, DataType>> cases{
        {make_binary_case("BitwiseXor", CALL_OF(BitwiseXor, 3)(), [](int x, int y) { return x ^ y; }), U8},
        {make_binary_case("ElementwiseMin", CALL_OF(ElementwiseMin, 3)(),
                          [](double x, double y) { return std::min(x, y); }),
         S16},
        {make_binary_case(
             "Comparison", CALL_OF(Less, 3)(), [](double x, double y) { return 255 * (x < y); }, U8),
         F32},
        {make_binary_case("ElementwisePower", CALL_OF(ElementwisePower, 3)(),
                          [](double x, double y) { return std::pow(x, y); }),
         F32}};
    for (auto [params, type] : cases)
    {
        params.inputs = {{length}, {length}};
        for (const Storage storage : {Storage::AfterGuardPage, Storage::BeforeGuardPage})
        {
            check(make_typed_case(with_input_range(0.5, 4, params), type), {.storage = storage});
        }
    }
}

BACKEND_TEST_CASE("comparisons give 255 for true, and with NaN only NotEqual is", "[catalogue][elementwise]")
{
    using enum ComparisonOperation;
    const std::vector<std::tuple<ComparisonOperation, FunctionCall, Binary>> relations{
        {Equal, CALL_OF(Equal, 3)(), std::equal_to()},
        {NotEqual, CALL_OF(NotEqual, 3)(), std::not_equal_to()},
        {Greater, CALL_OF(Greater, 3)(), std::greater()},
        {GreaterEqual, CALL_OF(GreaterEqual, 3)(), std::greater_equal()},
        {Less, CALL_OF(Less, 3)(), std::less()},
        {LessEqual, CALL_OF(LessEqual, 3)(), std::less_equal()}};
    for (const auto &[operation, fixed, relation] : relations)
    {
        const Binary    mask = [holds = relation](double x, double y) { return 255 * holds(x, y); };
        const TypedCase params =
            with_input_range(-2, 2,
                             make_binary_case(join_text("Comparison", operation),
                                              CALL_OF(Comparison, 3)(operation), mask, U8));
        check_in_types(params, {F32, F16, QASYMM8, QASYMM8_SIGNED, U8, S16, S32});

        TestCase special                       = make_typed_case(params, F32);
        special.call                           = fixed;
        special.operands[0].values.values()[0] = std::nan("");
        special.operands[0].values.values()[1] = special.operands[1].values.values()[1];
        check(compute_expected(special));
        special.operands[2].type = S8;
        check_rejected(special, "output is S8");
    }
}

BACKEND_TEST_CASE("logical functions take any byte but 0 as true, and bitwise ones work on each bit",
                  "[catalogue][elementwise]")
{
    const auto on_bits = [](const std::function<int(int, int)> &function) -> Binary { return function; };
    for (const TypedCase &params :
         {make_binary_case("LogicalAnd", CALL_OF(LogicalAnd, 3)(), std::logical_and()),
          make_binary_case("LogicalOr", CALL_OF(LogicalOr, 3)(), std::logical_or()),
          make_unary_case("LogicalNot", CALL_OF(LogicalNot, 2)(), std::logical_not()),
          make_binary_case("BitwiseAnd", CALL_OF(BitwiseAnd, 3)(), on_bits(std::bit_and())),
          make_binary_case("BitwiseOr", CALL_OF(BitwiseOr, 3)(), on_bits(std::bit_or())),
          make_binary_case("BitwiseXor", CALL_OF(BitwiseXor, 3)(), on_bits(std::bit_xor())),
          make_unary_case("BitwiseNot", CALL_OF(BitwiseNot, 2)(), [](double x) { return 255 - x; })})
    {
        check_in_types(with_input_range(-150, 255, params), {U8});
        check(make_in_place_case(params, U8));
        check_rejected(make_typed_case(params, S8), "must be U8");
    }
}

BACKEND_TEST_CASE("the unary functions are correct in each of their types", "[catalogue][elementwise]")
{
    const TypedCase negated = make_unary_case("NegLayer", CALL_OF(NegLayer, 2)(), std::negate());
    const TypedCase magnitudes =
        make_unary_case("AbsLayer", CALL_OF(AbsLayer, 2)(), [](double x) { return std::abs(x); });
    const TypedCase sines =
        make_unary_case("SinLayer", CALL_OF(SinLayer, 2)(), [](double x) { return std::sin(x); });
    for (const TypedCase &params :
         {negated, magnitudes, sines,
          with_input_range(0.3, 8,
                           make_unary_case("RsqrtLayer", CALL_OF(RsqrtLayer, 2)(),
                                           [](double x) { return 1 / std::sqrt(x); })),
          with_input_range(
              0.3, 8,
              make_unary_case("LogLayer", CALL_OF(LogLayer, 2)(), [](double x) { return std::log(x); })),
          make_unary_case("ExpLayer", CALL_OF(ExpLayer, 2)(), [](double x) { return std::exp(x); }),
          make_unary_case("RoundLayer", CALL_OF(RoundLayer, 2)(), [](double x) { return std::nearbyint(x); }),
          make_unary_case("Floor", CALL_OF(Floor, 2)(), [](double x) { return std::floor(x); })})
    {
        check_in_types(params, {F32, F16, QASYMM8, QASYMM8_SIGNED});
        check(make_in_place_case(params, F16));
    }
    check_in_types(negated, {S32});
    check_in_types(magnitudes, {S32});
    check_rejected(make_typed_case(sines, S32), "input is S32");
}

BACKEND_TEST_CASE("Select takes a condition for each element, or for each outermost slice",
                  "[catalogue][elementwise]")
{
    for (const DataType type : {F32, F16, QASYMM8, S16, U32, S64})
    {
        for (const Shape &shape : {Shape{19, 3, 4}, Shape{4}})
        {
            const Array condition = Random(5).generate_integers(shape, 0, 2);
            const auto  choose    = [&](const Arrays &in)
            {
                const auto element = [&](const reference::Index &coords)
                {
                    return in[condition[shape.size() == 1 ? reference::Index{coords[2]} : coords] != 0
                                  ? 0
                                  : 1][coords];
                };
                return reference::generate(in[0].shape(), element);
            };
            TestCase test_case =
                make_typed_case({"Select", {{19, 3, 4}, {19, 3, 4}}, choose, CALL_OF(Select, 4)()}, type);
            test_case.operands.insert(test_case.operands.begin(), input(condition, DataLayout::NCHW, U8));
            check_storage_variants(test_case);
            if (type == QASYMM8)
            {
                test_case.operands[2].quantization = {0.5F, 3};
                check_rejected(test_case, "y must be quantized as x is");
            }
            test_case.operands[0].type = S8;
            check_rejected(test_case, "condition is S8");
        }
    }
}

BACKEND_TEST_CASE("DepthConvertLayer casts, and rejects a shift", "[catalogue][elementwise]")
{
    const auto narrowing = [](std::uint32_t shift)
    {
        TypedCase params = with_input_range(
            -300, 300,
            make_unary_case("DepthConvertLayer",
                            CALL_OF(DepthConvertLayer, 2)(ConvertPolicy::SATURATE, shift), std::identity()));
        params.output_type = U8;
        return make_typed_case(params, S16);
    };
    check(narrowing(0));
    check_rejected(narrowing(1), "shift");
}
} // namespace arm_compute::test
