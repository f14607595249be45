#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/Random.h"
#include "tests/reference/NdElementwise.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
/// A data type, and the unquantized type as which the reference treats its elements.
struct CastType
{
    CastType(DataType base) : type(base), raw(base) {}
    CastType(DataType quantized, DataType integers) : type(quantized), raw(integers) {}

    bool is_float() const { return raw == DataType::F32 || raw == DataType::F16; }

    DataType type;
    DataType raw;
};

/// `values` are first cast from F32 or S64 to the input's type.
template <typename Backend>
TestCase make_cast_case(const std::vector<double> &values, CastType src, CastType dst,
                        ConvertPolicy policy = ConvertPolicy::WRAP)
{
    const auto cast = [](const Array &params, DataType source, DataType type)
    {
        const reference::NdArray source_array{
            source, {std::ssize(params.values())}, {params.values().begin(), params.values().end()}};
        Array result(params.shape());
        std::ranges::copy(reference::cast(source_array, type).values, result.values().begin());
        return result;
    };
    Array params({static_cast<int>(values.size())});
    params.values() = values;

    // A float saturates, so it stands in for an integer that does.
    const DataType source = policy == ConvertPolicy::SATURATE ? DataType::F32 : src.raw;
    return compute_expected({
        .name      = join_text("Cast from", src.type, "to", dst.type, "policy", policy),
        .operands  = {input(cast(params, src.is_float() ? DataType::F32 : DataType::S64, src.raw),
                            DataLayout::NCHW, src.type),
                      output(DataLayout::NCHW, dst.type)},
        .reference = [=](const Arrays &in) { return Arrays{cast(in[0], source, dst.raw)}; },
        .call      = make_call<Backend, typename Backend::Cast, 2>(policy),
        .is_exact  = true,
    });
}

/// Around each power of two that ends some type's range.
std::vector<double> make_boundary_values(bool has_fractions)
{
    std::vector<double> values{0};
    for (const int bits : {0, 7, 8, 11, 15, 16, 24, 31, 32, 40})
    {
        for (const double step : {-1.0, 0.0, 1.0, has_fractions ? -0.5 : 3.0})
        {
            values.insert(values.end(), {std::ldexp(1, bits) + step, -std::ldexp(1, bits) - step});
        }
    }
    return values;
}

/// Every half that is finite and not negative, in order.
std::vector<double> list_finite_fp16_values()
{
    std::vector<double> values;
    for (int bits = 0; bits < 0x7c00; ++bits)
    {
        const int exponent = bits >> 10;
        values.push_back(std::ldexp(bits % 1024 + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25));
    }
    return values;
}
} // namespace

BACKEND_TEST_CASE("a cast function converts between any two of its types, under either policy", "[cast]")
{
    using enum DataType;
    const CastType      types[]{U8,
                                S8,
                                U16,
                                S16,
                                U32,
                                S32,
                                S64,
                                F16,
                                F32,
                                {QASYMM8, U8},
                                {QASYMM8_SIGNED, S8},
                                {QSYMM8, S8},
                                {QSYMM8_PER_CHANNEL, S8}};
    const ConvertPolicy policy = GENERATE(ConvertPolicy::WRAP, ConvertPolicy::SATURATE);
    for (const CastType src : types)
    {
        for (const CastType dst : types)
        {
            std::vector<double> values = make_boundary_values(src.is_float());
            // The fixtures' doubles cannot hold the largest S64, which an infinite half would give.
            std::erase_if(values, [&](double value)
                          { return src.type == F16 && dst.type == S64 && std::abs(value) > 65504; });
            values.push_back(src.is_float() ? NAN : 5);
            check(make_cast_case<TestType>(values, src, dst, policy), {.storage = Storage::BeforeGuardPage});
        }
    }
}

BACKEND_TEST_CASE("a cast keeps every half, and rounds each float to the nearest with ties to even",
                  "[cast][half]")
{
    const double        sign        = GENERATE(1, -1);
    std::vector<double> fp16_values = list_finite_fp16_values();
    fp16_values.push_back(65536); // It becomes infinite.
    std::vector<double> floats{NAN, sign * INFINITY, sign * 1e30, sign * 1e-30};
    for (size_t index = 1; index < fp16_values.size(); ++index)
    {
        const auto tie = static_cast<float>(sign * (fp16_values[index - 1] + fp16_values[index]) / 2);
        floats.insert(floats.end(), {sign * fp16_values[index], std::nextafter(tie, 0.F), tie,
                                     std::nextafter(tie, 2 * tie)});
    }
    check(make_cast_case<TestType>(floats, DataType::F32, DataType::F16));
    check(make_cast_case<TestType>(floats, DataType::F16, DataType::F32));
}

BACKEND_TEST_CASE("a cast between floats stops at the end of a row of any length", "[cast][half][storage]")
{
    const std::vector<double> values = Random().generate_floats({GENERATE(range(1, 35))}).values();
    for (const Storage storage : {Storage::AfterGuardPage, Storage::BeforeGuardPage, Storage::Padded})
    {
        check(make_cast_case<TestType>(values, DataType::F32, DataType::F16), {.storage = storage});
        check(make_cast_case<TestType>(values, DataType::F16, DataType::F32), {.storage = storage});
    }
}

BACKEND_TEST_CASE("a cast infers its output's shape, but needs a type that it knows", "[cast][configure]")
{
    const TensorInfo input(TensorShape(3, 2), 1, DataType::U8);
    const auto       validate = [&](const TensorInfo &output)
    { return TestType::Cast::validate(&input, &output, ConvertPolicy::WRAP); };
    CHECK(validate(TensorInfo(TensorShape(), 1, DataType::F16)));
    CHECK_THAT(validate(TensorInfo()).error_description(),
               contains_text("Cast: the type of output is UNKNOWN"));
    CHECK_THAT(validate(TensorInfo(TensorShape(3, 2), 1, DataType::F64)).error_description(),
               contains_text("output is F64"));
    CHECK_THAT(validate(TensorInfo(TensorShape(2, 3), 1, DataType::F16)).error_description(),
               contains_text("Cast: output"));
}
} // namespace arm_compute::test
