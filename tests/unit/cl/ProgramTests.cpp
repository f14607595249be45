// Contexts, programs and their cache.
#include "arm_compute/runtime/CL/Utils.h"
#include "arm_compute/runtime/Devices.h"
#include "src/runtime/cl/Context.h"
#include "src/runtime/cl/Driver.h"
#include "tests/unit/cl/DeviceFixture.h"

#include <cstdlib>
#include <fstream>
#include <random>

namespace arm_compute::test
{
using namespace runtime_fixture;
namespace fs = std::filesystem;

namespace
{
struct DirectoryFixture
{
    DirectoryFixture() { fs::create_directory(directory); }
    DirectoryFixture(const DirectoryFixture &)            = delete;
    DirectoryFixture &operator=(const DirectoryFixture &) = delete;
    ~DirectoryFixture() { fs::remove_all(directory); }

    std::vector<fs::path> files() const
    {
        return {fs::directory_iterator(directory), fs::directory_iterator()};
    }

    fs::path directory =
        fs::temp_directory_path() / ("tidepool-test-" + std::to_string(std::random_device()()));
};

/// Runs one of the hidden cases below in a new process.
bool run_child_test(const std::string &environment, const std::string &tag)
{
    // NOLINTNEXTLINE(bugprone-command-processor)
    return std::system(
               (environment + " '" + fs::read_symlink("/proc/self/exe").string() + "' '" + tag + "' >&2")
                   .c_str()) == 0;
}

gpu::NamedBinary make_binary(const std::string &name)
{
    return {name, std::vector<unsigned char>(1000, name.front())};
}
} // namespace

TEST_CASE("an OpenCL error names the action, its values and the cause", "[cl]")
{
    const auto fail = [] { throw cl::Error(CL_MEM_OBJECT_ALLOCATION_FAILURE, "clCreateBuffer"); };
    CHECK_THROWS_AS(gpu::call_opencl(fail, "allocate"), OutOfMemoryError);
    CHECK_THROWS_WITH(gpu::call_opencl(fail, "allocate {} bytes", 12),
                      "OpenCL could not allocate 12 bytes: the device is out of memory "
                      "(CL_MEM_OBJECT_ALLOCATION_FAILURE) in clCreateBuffer");
    CHECK_THROWS_WITH(gpu::require_success(-999, "launch {}", "gemm"),
                      "OpenCL could not launch gemm: error -999");
}

TEST_CASE("a process builds its program", "[.builds]")
{
    CHECK(can_reshape());
    CHECK(CLScheduler::get().statistics().programs_built == 1);
}

TEST_CASE("a process loads its program", "[.loads]")
{
    CHECK(can_reshape());
    CHECK(CLScheduler::get().statistics().programs_built == 0);
    CHECK(CLScheduler::get().statistics().programs_loaded == 1);
}

TEST_CASE("a process has no driver", "[.driverless]")
{
    CHECK_FALSE(opencl_is_available());
    CHECK(opencl_devices().empty());
    CHECK_THROWS_WITH(can_reshape(), contains_text("no OpenCL driver"));
    CHECK_FALSE(ResidualNetwork::compute_expected(4).empty());
}

TEST_CASE("a process asks for a device that is not there", "[.deviceless]")
{
    CHECK_THROWS_WITH(CLScheduler::get().default_init(), contains_text("TIDEPOOL_CL_DEVICE is 'abacus'") &&
                                                             contains_text(opencl_devices().at(0).name));
}

TEST_CASE_METHOD(DirectoryFixture, "processes share the cache, and a truncated file causes a rebuild", "[cl]")
{
    const std::string cache = "TIDEPOOL_CACHE_DIR='" + directory.string() + "'";
    CHECK(run_child_test(cache, "[builds]"));
    CHECK(run_child_test(cache, "[loads]"));
    REQUIRE(files().size() == 1);
    fs::resize_file(files().front(), fs::file_size(files().front()) - 1);
    CHECK(run_child_test(cache, "[builds]"));
    CHECK(run_child_test(cache, "[loads]"));

    // No user can create a directory under a regular file.
    CHECK(run_child_test("TIDEPOOL_CACHE_DIR='" + (files().front() / "cache").string() + "'", "[builds]"));
}

TEST_CASE_METHOD(DirectoryFixture, "a missing driver or device is named, and the CPU still runs", "[cl]")
{
    CHECK(run_child_test("OCL_ICD_FILENAMES= OCL_ICD_VENDORS='" + directory.string() + "'", "[driverless]"));
    CHECK(run_child_test("TIDEPOOL_CL_DEVICE=abacus", "[deviceless]"));
}

TEST_CASE_METHOD(DirectoryFixture,
                 "the cache stays within its capacity by evicting only the least recently used programs",
                 "[cl]")
{
    std::ofstream(directory / "notes.txt") << std::string(5000, 'x');
    const gpu::DiskCache cache(directory, 2500);
    cache.store(make_binary("a"));
    cache.store(make_binary("b"));
    std::ranges::for_each(files(), [](const fs::path &file)
                          { fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1)); });
    REQUIRE(cache.find("a"));
    cache.store(make_binary("c"));

    CHECK(cache.find("a")->bytes == make_binary("a").bytes);
    CHECK_FALSE(cache.find("b"));
    CHECK(cache.find("c"));
    CHECK(files().size() == 3);
}

TEST_CASE_METHOD(DirectoryFixture, "a new context builds no program that it has restored from a file", "[cl]")
{
    const std::string file = directory / "cache.bin";
    CLScheduler::get().default_reinit();
    restore_program_cache_from_file(file);
    REQUIRE(can_reshape());
    save_program_cache_to_file(file);
    CHECK_THROWS_WITH(save_program_cache_to_file(directory / "absent" / "cache.bin"),
                      contains_text("cannot write"));

    CLScheduler::get().default_reinit();
    CHECK(CLKernelLibrary::get().get_built_programs().empty());
    restore_program_cache_from_file(file);
    CHECK(can_reshape());
    CHECK(CLScheduler::get().statistics().programs_built + CLScheduler::get().statistics().programs_loaded ==
          0);
}

TEST_CASE("a failed build gives the compiler's log, and keeps nothing", "[cl]")
{
    gpu::ProgramCache &programs = gpu::Context::get_current()->get_program_cache();
    const std::size_t  count    = programs.get_all().size();
    const cl_uint      before = get_reference_count<CL_CONTEXT_REFERENCE_COUNT>(CLScheduler::get().context());
    CHECK_THROWS_WITH(programs.get("broken.cl", "kernel void f() { no_such_thing; }", ""),
                      contains_text("could not build broken.cl") && contains_text("no_such_thing"));
    CHECK(programs.get_all().size() == count);
    CHECK(get_reference_count<CL_CONTEXT_REFERENCE_COUNT>(CLScheduler::get().context(), before) == before);
}

TEST_CASE("the caller's context and queue are used, if the queue is in order", "[cl]")
{
    CLScheduler      &scheduler = CLScheduler::get();
    CLTensor          earlier   = make_device_tensor(TensorShape(4));
    const cl::Device  device    = CLKernelLibrary::get().get_device();
    const cl::Context context(device);
    if ((device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0)
    {
        CHECK_THROWS_WITH(
            scheduler.init(context, cl::CommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                           device),
            contains_text("out of order"));
    }
    CHECK_THROWS_WITH(scheduler.init(context, scheduler.queue(), device), contains_text("another context"));

    const cl::CommandQueue queue(context, device);
    scheduler.init(context, queue, device);
    scheduler.enable_job_chaining(1);
    CHECK(scheduler.queue()() == queue());
    CHECK(can_reshape());
    scheduler.enqueue_sync_event().wait();

    CLTensor       later = make_device_tensor(TensorShape(4));
    CLReshapeLayer layer;
    layer.configure(&earlier, &later);
    CHECK_THROWS_WITH(layer.run(), contains_text("belongs to another OpenCL context"));
}
} // namespace arm_compute::test
