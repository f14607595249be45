#include "arm_compute/dynamic_fusion/runtime/gpu/cl/ClWorkloadRuntime.h"

#include "src/core/ErrorFormat.h"
#include "src/dynamic_fusion/Workload.h"

namespace arm_compute::experimental::dynamic_fusion
{
namespace
{
constexpr const char *runtime_name = "ClWorkloadRuntime";

template <typename Body>
Status catch_as_status(const Body &body)
try
{
    with_error_context(body, "{}", runtime_name);
    return {};
}
catch (const std::runtime_error &error)
{
    return make_error("{}", error.what());
}

Workload &get_configured(const std::unique_ptr<Workload> &workload)
{
    TIDEPOOL_THROW_IF(workload == nullptr, "call configure() first");
    return *workload;
}
} // namespace

ClWorkloadRuntime::ClWorkloadRuntime(std::shared_ptr<IMemoryManager> manager) : _manager(std::move(manager))
{
}

ClWorkloadRuntime::ClWorkloadRuntime(ClWorkloadRuntime &&) noexcept            = default;
ClWorkloadRuntime &ClWorkloadRuntime::operator=(ClWorkloadRuntime &&) noexcept = default;
ClWorkloadRuntime::~ClWorkloadRuntime()                                        = default;

Status ClWorkloadRuntime::configure(const GpuWorkloadSketch &sketch)
{
    return catch_as_status(
        [&]
        {
            sketch.gpu_context()->cl_compile_context()->require_current();
            _workload = std::make_unique<Workload>(sketch.implementation(), _manager);
        });
}

Status ClWorkloadRuntime::run(const std::vector<CLTensor *> &tensors)
{
    return catch_as_status([&] { get_configured(_workload).run(tensors); });
}

AuxiliaryTensors ClWorkloadRuntime::get_auxiliary_tensors()
{
    return _workload != nullptr ? _workload->get_auxiliary_tensors() : AuxiliaryTensors();
}

graph::Plan ClWorkloadRuntime::plan()
{
    return with_error_context([&] { return get_configured(_workload).make_plan(); }, "{}", runtime_name);
}

IMemoryManager &ClWorkloadRuntime::memory_manager() const
{
    return *with_error_context([&] { return &get_configured(_workload).get_memory_manager(); }, "{}",
                               runtime_name);
}
} // namespace arm_compute::experimental::dynamic_fusion
