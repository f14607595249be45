#include "src/runtime/cl/ProgramCache.h"

#include "src/runtime/cl/Driver.h"
#include "src/runtime/cl/ProgramBuildError.h"

#include <algorithm>

namespace arm_compute::gpu
{
ProgramCache::ProgramCache(cl::Context context, cl::Device device)
    : _context(std::move(context)), _device(std::move(device)),
      _target(format_text(" for {}, {}, driver {}", _device.getInfo<CL_DEVICE_NAME>(),
                          _device.getInfo<CL_DEVICE_VERSION>(), _device.getInfo<CL_DRIVER_VERSION>()))
{
}

cl::Program ProgramCache::get(std::string_view file_name, std::string_view source, std::string_view options)
{
    const std::string name =
        format_text("{} #{:x} {}{}", file_name, std::hash<std::string_view>()(source), options, _target);
    claim_driver();
    const std::lock_guard lock(_mutex);
    if (const auto found = _programs.find(name); found != _programs.end())
    {
        return found->second;
    }
    if (const auto rejected = _build_errors.find(name); rejected != _build_errors.end())
    {
        throw ProgramBuildError(rejected->second);
    }

    const std::optional<NamedBinary> cached = _disk_cache.find(name);
    if (const std::optional<cl::Program> program = cached ? load(*cached) : std::nullopt)
    {
        ++_loaded_count;
        return _programs[name] = *program;
    }
    const cl::Program program = build(name, file_name, source, options);
    ++_built_count;
    if (_disk_cache.is_enabled())
    {
        _disk_cache.store(get_binary(name, program));
    }
    return _programs[name] = program;
}

std::map<std::string, cl::Program> ProgramCache::get_all() const
{
    const std::lock_guard lock(_mutex);
    return _programs;
}

void ProgramCache::add(const std::string &name, const cl::Program &program)
{
    const std::lock_guard lock(_mutex);
    _programs[name] = program;
}

void ProgramCache::clear()
{
    const std::lock_guard lock(_mutex);
    _programs.clear();
    _build_errors.clear();
}

std::vector<NamedBinary> ProgramCache::get_binaries() const
{
    std::vector<NamedBinary> binaries;
    for (const auto &[name, program] : get_all())
    {
        binaries.push_back(get_binary(name, program));
    }
    return binaries;
}

void ProgramCache::add(const std::vector<NamedBinary> &binaries)
{
    for (const NamedBinary &binary : binaries)
    {
        if (const std::optional<cl::Program> program =
                binary.name.ends_with(_target) ? load(binary) : std::nullopt)
        {
            add(binary.name, *program);
        }
    }
}

cl::Program ProgramCache::build(const std::string &name, std::string_view file_name, std::string_view source,
                                std::string_view options)
{
    const auto compile = [&]
    {
        cl::Program program(_context, std::string(source));
        try
        {
            program.build({_device}, format_text("-cl-std=CL1.2 {}", options).c_str());
        }
        catch (const cl::Error &error)
        {
            const std::string message = format_text("OpenCL could not build {}{}: {}\n{}", file_name, _target,
                                                    describe_cl_error(error.err()),
                                                    program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(_device));
            // An out-of-memory error may be transient, so only compiler errors are cached.
            if (error.err() == CL_BUILD_PROGRAM_FAILURE)
            {
                _build_errors[name] = message;
            }
            throw ProgramBuildError(message);
        }
        return program;
    };
    return call_opencl(compile, "build {}", file_name);
}

std::optional<cl::Program> ProgramCache::load(const NamedBinary &binary) const
{
    try
    {
        cl::Program program(_context, {_device}, {binary.bytes});
        program.build({_device});
        return program;
    }
    catch (const cl::Error &)
    {
        return std::nullopt;
    }
}

/// The binary is empty if the driver provides none, and load() then rejects it.
NamedBinary ProgramCache::get_binary(const std::string &name, const cl::Program &program) const
{
    try
    {
        // A caller's context may have other devices too.
        const std::vector<cl::Device> devices = program.getInfo<CL_PROGRAM_DEVICES>();
        const auto                    device_index =
            std::ranges::find_if(devices, [&](const cl::Device &device) { return device() == _device(); }) -
            devices.begin();
        return {name, program.getInfo<CL_PROGRAM_BINARIES>().at(device_index)};
    }
    catch (const cl::Error &)
    {
        return {name, {}};
    }
}
} // namespace arm_compute::gpu
