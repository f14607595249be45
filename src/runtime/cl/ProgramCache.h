#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "src/runtime/cl/DiskCache.h"

#include <atomic>
#include <map>
#include <mutex>

namespace arm_compute::gpu
{
/// The built programs of one context. Thread-safe.
class ProgramCache
{
public:
    ProgramCache(cl::Context context, cl::Device device);

    /// Returns the program from memory or from the disk cache, or else builds it. Throws ProgramBuildError,
    /// with the compiler's log, if that fails. A program that the compiler has rejected is not built again.
    cl::Program get(std::string_view file_name, std::string_view source, std::string_view options);

    std::map<std::string, cl::Program> get_all() const;
    void                               add(const std::string &name, const cl::Program &program);
    void                               clear();

    std::vector<NamedBinary> get_binaries() const;
    /// Skips the binaries of another device or driver, and those that the driver rejects.
    void add(const std::vector<NamedBinary> &binaries);

    std::size_t built_count() const { return _built_count; }
    std::size_t loaded_count() const { return _loaded_count; }

private:
    cl::Program build(const std::string &name, std::string_view file_name, std::string_view source,
                      std::string_view options);
    std::optional<cl::Program> load(const NamedBinary &binary) const;
    NamedBinary                get_binary(const std::string &name, const cl::Program &program) const;

    cl::Context _context;
    cl::Device  _device;
    /// Identifies the device and the driver. It is the suffix of every program name.
    std::string _target;
    DiskCache   _disk_cache;

    mutable std::mutex                 _mutex;
    std::map<std::string, cl::Program> _programs;
    std::map<std::string, std::string> _build_errors;
    std::atomic<std::size_t>           _built_count{0};
    std::atomic<std::size_t>           _loaded_count{0};
};
} // namespace arm_compute::gpu
