#include "arm_compute/runtime/CL/CLTuner.h"
#include "tests/support/TemporaryDirectory.h"
#include "tests/unit/cl/DeviceFixture.h"

namespace arm_compute::test
{
namespace
{
const std::string tuning_header = "Tidepool tuning, version 1\n";

/// A GEMM that accumulates into its output, and whose K is large enough for split-K.
struct TunerFixture
{
    TunerFixture()                                = default;
    TunerFixture(const TunerFixture &)            = delete;
    TunerFixture &operator=(const TunerFixture &) = delete;
    ~TunerFixture() { CLScheduler::get().set_tuner(nullptr); }

    struct RunResult
    {
        runtime_fixture::Values values;
        std::size_t             launches;
    };

    static RunResult multiply()
    {
        CLTensor a   = runtime_fixture::make_device_tensor(TensorShape(512, 3));
        CLTensor b   = runtime_fixture::make_device_tensor(TensorShape(8, 512), 1);
        CLTensor sum = runtime_fixture::make_device_tensor(TensorShape(8, 3), 2);
        CLGEMM   gemm;
        gemm.configure(&a, &b, &sum, &sum, 1, 1);
        const std::size_t before = CLScheduler::get().statistics().launches;
        gemm.run();
        return {runtime_fixture::download(sum), CLScheduler::get().statistics().launches - before};
    }

    std::string saved(const CLTuner &tuner) const
    {
        REQUIRE(tuner.save_to_file(directory.path("saved")));
        return directory.read("saved");
    }

    TemporaryDirectory directory;
};
} // namespace

TEST_CASE_METHOD(TunerFixture,
                 "a tuner measures a GEMM once, changes no result, and another tuner reuses its file", "[cl]")
{
    const RunResult untuned    = multiply();
    const auto      is_correct = [&](const RunResult &run_result)
    {
        return std::ranges::equal(run_result.values, untuned.values, [](float a, float b)
                                  { return std::abs(a - b) <= 1e-5 * (1 + std::abs(b)); });
    };
    {
        CLTuner tuner;
        CLScheduler::get().default_init(&tuner);
        const RunResult measured = multiply();
        CHECK(measured.launches > 2);
        CHECK(is_correct(measured));
        CHECK(multiply().launches <= 2);
        CHECK_THAT(saved(tuner), Catch::Matchers::StartsWith(tuning_header));
    }
    CHECK(multiply().launches == untuned.launches);

    CLTuner later;
    later.load_from_file(directory.path("saved"));
    CLScheduler::get().set_tuner(&later);
    const RunResult loaded = multiply();
    CHECK(loaded.launches <= 2);
    CHECK(is_correct(loaded));
}

TEST_CASE_METHOD(TunerFixture, "layers that are configured together share one measurement", "[cl]")
{
    CLTuner tuner;
    CLScheduler::get().set_tuner(&tuner);
    CLTensor a       = runtime_fixture::make_device_tensor(TensorShape(512, 3));
    CLTensor b       = runtime_fixture::make_device_tensor(TensorShape(8, 512), 1);
    CLTensor product = runtime_fixture::make_device_tensor(TensorShape(8, 3), 2);
    CLGEMM   first;
    CLGEMM   second;
    first.configure(&a, &b, nullptr, &product, 1, 0);
    second.configure(&a, &b, nullptr, &product, 1, 0);
    first.run();
    const std::size_t before = CLScheduler::get().statistics().launches;
    second.run();
    CHECK(CLScheduler::get().statistics().launches - before <= 2);
}

TEST_CASE_METHOD(TunerFixture, "a file's entry applies only on its own device, and only if it is valid",
                 "[cl]")
{
    const std::string device   = CLKernelLibrary::get().get_device().getInfo<CL_DEVICE_NAME>();
    const std::size_t untuned  = multiply().launches;
    const auto        launches = [&](const std::string &choice, const std::string &on)
    {
        CLTuner tuner(false);
        tuner.load_from_file(
            directory.write("given", tuning_header + choice + "; F32 1x3x8 depth 1x1x512; " + on));
        CLScheduler::get().set_tuner(&tuner);
        return multiply().launches;
    };
    CHECK(launches("32x32x16; 1", device) == 1);
    CHECK(launches("32x32x16; 2", device) == 2);
    const std::string other_choice = untuned == 1 ? "32x32x16; 2" : "32x32x16; 1";
    CHECK(launches(other_choice, "another device") == untuned);
    CHECK(launches("7x7x7; 2", device) == untuned);
    CHECK(launches("32x32x16; 9000000000", device) == untuned);
}

TEST_CASE_METHOD(TunerFixture, "a tuner's file of version 1 loads completely, however an editor has saved it",
                 "[cl]")
{
    const std::string first  = "t64x32x64v; 1; F16 1x49x512 depth 3x3x512; A; B";
    const std::string second = "32x32x16; 3; F32 1x3x8 depth 1x1x512 residual; Some GPU";
    const std::string clean  = tuning_header + first + "\n" + second + "\n";
    const std::string edited =
        "\xEF\xBB\xBF\r\nTidepool tuning, version 1 \r\n\r\n\t" + second + "\r\n" + first;
    for (const std::string &text : {clean, edited})
    {
        CLTuner tuner;
        tuner.load_from_file(directory.write("given", text));
        CHECK(saved(tuner) == clean);
    }
}

TEST_CASE_METHOD(TunerFixture, "a malformed file is rejected with its cause, and changes nothing", "[cl]")
{
    CLTuner    tuner;
    const auto check_rejected = [&](const std::string &text, const std::string &words)
    { CHECK_THROWS_WITH(tuner.load_from_file(directory.write("given", text)), contains_text(words)); };
    check_rejected("", "does not start with");
    check_rejected("kernel;lws0;lws1;lws2\n", "another library's tuner");
    check_rejected("Tidepool tuning, version 2\n", "version 2");
    check_rejected(tuning_header + "a; 1; b; c\n\na; 0; b; c\n", "line 4");
    check_rejected(tuning_header + "a; 1; b\n", "line 2");
    CHECK_THROWS_WITH(tuner.load_from_file(directory.path("missing")), contains_text("missing"));
    CHECK(saved(tuner) == tuning_header);
    CHECK_FALSE(tuner.save_to_file(directory.path("no/such/directory")));
}
} // namespace arm_compute::test
