#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Resampling.h"
#include "tests/fixtures/functions/Typed.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
constexpr Resampling area{.interpolation = InterpolationPolicy::AREA};

/// Nearest and bilinear, with every way of sampling and every border.
std::vector<Resampling> list_point_resamplings()
{
    std::vector<Resampling> all;
    for (const auto interpolation : {InterpolationPolicy::NEAREST_NEIGHBOR, InterpolationPolicy::BILINEAR})
    {
        for (const BorderMode border : {BorderMode::UNDEFINED, BorderMode::CONSTANT, BorderMode::REPLICATE})
        {
            all.push_back({interpolation, SamplingPolicy::CENTER, false, border, 2.5F});
            all.push_back({interpolation, SamplingPolicy::TOP_LEFT, false, border, 2.5F});
            all.push_back({interpolation, SamplingPolicy::TOP_LEFT, true, border, 2.5F});
        }
    }
    return all;
}
} // namespace

BACKEND_TEST_CASE("pooling is correct for the windows that networks use", "[pooling]")
{
    const DataLayout    layout           = GENERATE(from_range(both_layouts));
    const PoolingType   type             = GENERATE(from_range(all_pooling_types));
    const bool          excludes_padding = GENERATE(false, true);
    const SlidingWindow windows[]{
        {},
        {.x = {.kernel = 2, .stride = 2}},
        same_padding(3),
        same_padding(3, 2),
        {.x = {.kernel = 3, .stride = 2}, .rounds_up = true},
        {.x = {.kernel = 3, .stride = 3, .pad_before = 1, .pad_after = 1}, .rounds_up = true},
        {.x = {.kernel = 7}, .y = {.kernel = 2, .stride = 3, .pad_after = 1}},
        same_padding(13),
    };
    for (const SlidingWindow &window : windows)
    {
        check(
            make_test_case<TestType>(PoolingCase{{12, 9, 19, 2}, {type, window, excludes_padding}}, layout));
    }
}

BACKEND_TEST_CASE("global pooling covers an image of any shape", "[pooling]")
{
    const PoolingCase params{.input     = GENERATE(Shape{7, 7, 70, 1}, Shape{19, 5, 3, 2}, Shape{1, 1, 9, 1}),
                             .pooling   = {.type = GENERATE(from_range(all_pooling_types))},
                             .is_global = true};
    check(make_test_case<TestType>(params, GENERATE(from_range(both_layouts))));
}

BACKEND_TEST_CASE(
    "a pooling window with no real pixel gives the lowest value for a maximum, and otherwise zero",
    "[pooling]")
{
    const Pooling pooling{
        .type   = GENERATE(from_range(all_pooling_types)),
        .window = {.x = {.kernel = 2, .stride = 2, .pad_before = 2, .pad_after = 3}, .rounds_up = true},
        .excludes_padding = GENERATE(false, true),
        .uses_infinity    = GENERATE(false, true)};
    check(make_test_case<TestType>(PoolingCase{{4, 3, 5, 1}, pooling}, GENERATE(from_range(both_layouts))));
}

BACKEND_TEST_CASE("max pooling's indices point at the first maximum, and restart at each image", "[pooling]")
{
    const SlidingWindow window = GENERATE(SlidingWindow{.x = {.kernel = 2, .stride = 2}}, same_padding(3, 2));
    const PoolingCase   params{.input = {9, 6, 19, 2}, .pooling = {.window = window}, .has_indices = true};
    check(make_test_case<TestType>(params, GENERATE(from_range(both_layouts))),
          {.storage = GENERATE(Storage::Dense, Storage::Padded)});
}

BACKEND_TEST_CASE("pooling propagates NaN to the windows that hold it, and the indices point at it",
                  "[pooling]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    Random           random;
    // The windows take the sliding-window kernel, the reduction, and on OpenCL two launches.
    for (const PoolingCase &pooling_case :
         {PoolingCase{.input = {9, 6, 19, 2}, .pooling = {.window = same_padding(3, 2)}, .has_indices = true},
          PoolingCase{.input = {9, 6, 19, 2}, .pooling = {PoolingType::AVG, same_padding(3, 2)}},
          PoolingCase{.input = {9, 6, 19, 2}, .pooling = {PoolingType::L2, same_padding(3, 2)}},
          PoolingCase{.input       = {20, 14, 9, 1},
                      .pooling     = {.window = {.x = {.kernel = 13}, .y = {.kernel = 13}}},
                      .has_indices = true},
          PoolingCase{.input = {130, 70, 5, 1}, .pooling = {}, .is_global = true}})
    {
        TestCase             test_case = make_test_case<TestType>(pooling_case, layout);
        std::vector<double> &values    = test_case.operands[0].values.values();
        values.front() = values.back()                                     = std::nan("");
        values[random.uniform_int(0, static_cast<int>(values.size()) - 1)] = std::nan("");
        check(compute_expected(test_case));
        check(to_fp16_case(test_case));
    }
}

BACKEND_TEST_CASE("pooling is correct on random shapes", "[pooling]")
{
    Random random;
    for (int iteration = 0; iteration < 120; ++iteration)
    {
        const Pooling     pooling{random.choose(all_pooling_types), generate_window(random, 1),
                                  random.uniform_bool()};
        const PoolingCase params{generate_image_shape(random, pooling.window, random.uniform_int(1, 36)),
                                 pooling};
        check(make_test_case<TestType>(params, random.choose(both_layouts)));
    }
}

BACKEND_TEST_CASE("pooling rejects a window larger than the padded input, and indices of an average",
                  "[pooling]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    const TestCase   valid_case =
        make_test_case<TestType>(PoolingCase{{3, 3, 2, 1}, {.window = {.x = {.kernel = 3}}}}, layout);
    check_rejected(with_operand_shape(valid_case, 0, {3, 2, 2, 1}));

    const PoolingCase average{
        .input = {4, 4, 2, 1}, .pooling = {.type = PoolingType::AVG}, .has_indices = true};
    check_rejected(make_test_case<TestType>(average, layout), "indices");
}

BACKEND_TEST_CASE("scaling is correct for every interpolation, sampling and border", "[scale]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    const auto [width, height] =
        GENERATE(std::pair(10, 6), std::pair(20, 12), std::pair(5, 3), std::pair(23, 4), std::pair(1, 1));
    for (const Resampling &resampling : list_point_resamplings())
    {
        check(make_test_case<TestType>(ScaleCase{{10, 6, 5, 2}, width, height, resampling}, layout));
        check(make_test_case<TestType>(ScaleCase{{1, 1, 3, 1}, width, height, resampling}, layout));
    }
}

BACKEND_TEST_CASE("nearest scaling selects the exact index where float32 would miss it", "[scale]")
{
    const auto [input_width, output_width] =
        GENERATE(std::pair(14, 16), std::pair(40, 6), std::pair(26, 22), std::pair(14, 46));
    for (const SamplingPolicy sampling : {SamplingPolicy::TOP_LEFT, SamplingPolicy::CENTER})
    {
        const int  half_pixel    = sampling == SamplingPolicy::CENTER ? 1 : 0;
        const auto select_pixels = [&](const Arrays &inputs)
        {
            return reference::generate(
                {output_width},
                [&](const reference::Index &index)
                {
                    return inputs[0].values()[(2 * index[0] + half_pixel) * input_width / (2 * output_width)];
                });
        };
        const ScaleKernelInfo info(InterpolationPolicy::NEAREST_NEIGHBOR, BorderMode::REPLICATE, PixelValue(),
                                   sampling);
        for (const DataType type : {DataType::F32, DataType::F16, DataType::QASYMM8, DataType::S16})
        {
            TestCase test_case =
                make_typed_case({"Scale", {{input_width}}, select_pixels, CALL_OF(Scale, 2)(info)}, type);
            test_case.is_exact       = true;
            test_case.infers_outputs = false;
            check(test_case);
        }
    }
}

BACKEND_TEST_CASE("area scaling averages when it shrinks, and repeats when it enlarges", "[scale]")
{
    const auto [width, height] = GENERATE(std::pair(6, 3), std::pair(5, 4), std::pair(11, 8), std::pair(1, 1),
                                          std::pair(12, 9), std::pair(24, 18), std::pair(17, 10));
    check(make_test_case<TestType>(ScaleCase{{12, 9, 19, 2}, width, height, area},
                                   GENERATE(from_range(both_layouts))));
}

BACKEND_TEST_CASE("area scaling averages over hundreds of pixels, along either axis", "[scale]")
{
    const ScaleCase params =
        GENERATE(ScaleCase{{301, 140, 3, 2}, 2, 1, area}, ScaleCase{{200, 3, 67, 1}, 3, 5, area},
                 ScaleCase{{4, 199, 5, 1}, 4, 2, area});
    check(make_test_case<TestType>(params, GENERATE(from_range(both_layouts))));
}

BACKEND_TEST_CASE("scaling is correct on random shapes", "[scale]")
{
    const std::vector<Resampling> resamplings = list_point_resamplings();
    Random                        random;
    for (int iteration = 0; iteration < 100; ++iteration)
    {
        const ScaleCase params{.input      = generate_image_shape(random, {}, random.uniform_int(1, 20)),
                               .width      = random.uniform_int(1, 45),
                               .height     = random.uniform_int(1, 14),
                               .resampling = random.choose(resamplings)};
        check(make_test_case<TestType>(params, random.choose(both_layouts)));
    }
}

BACKEND_TEST_CASE("scaling rejects to change the channels, or to align corners when it samples centres",
                  "[scale]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    check_rejected(
        with_operand_shape(make_test_case<TestType>(ScaleCase{{4, 4, 3, 1}, 8, 8}, layout), 1, {8, 8, 2, 1}),
        "output");
    check_rejected(make_test_case<TestType>(ScaleCase{{4, 4, 3, 1}, 8, 8, {.aligns_corners = true}}, layout),
                   "corners");
}

BACKEND_TEST_CASE("large pooling and scaling are correct, with the same bits on any thread count",
                  "[pooling][scale][large]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    for (const PoolingCase &params : {
             PoolingCase{{83, 61, 40, 1}, {PoolingType::MAX, same_padding(3, 2)}},
             PoolingCase{{5003, 3, 5, 1}, {PoolingType::AVG, same_padding(3)}},
             PoolingCase{.input = {9, 8, 1100, 2}, .pooling = {PoolingType::AVG}, .is_global = true},
             PoolingCase{.input = {301, 203, 3, 1}, .pooling = {PoolingType::L2}, .is_global = true},
         })
    {
        check_on_any_thread_count(make_test_case<TestType>(params, layout));
    }
    for (const ScaleCase &params : {
             ScaleCase{{101, 67, 3, 1}, 202, 134},
             ScaleCase{{3001, 2, 3, 1}, 7001, 3},
             ScaleCase{{7001, 3, 3, 1}, 5003, 4, {InterpolationPolicy::NEAREST_NEIGHBOR}},
             ScaleCase{{31, 23, 310, 1}, 13, 9, area},
         })
    {
        check_on_any_thread_count(make_test_case<TestType>(params, layout));
    }
}
} // namespace arm_compute::test
