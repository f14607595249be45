#include "src/c_api/Handles.h"
#include "src/runtime/scheduler/ThreadCount.h"

namespace arm_compute::c_api
{
namespace
{
/// Calls `function` with the handle's graph::Session.
template <typename Handle, typename Function>
tidepool_status with_session(Handle *handle, tidepool_status default_status, const Function &function)
{
    return catch_errors(default_status, [&] { function(require_non_null(handle, "session")->session); });
}
} // namespace
} // namespace arm_compute::c_api

using namespace arm_compute;
using namespace arm_compute::c_api;

tidepool_status tidepool_create_session(const tidepool_model *model, tidepool_session **session)
{
    return catch_errors(
        TIDEPOOL_RUN_FAILED,
        [&] { create_handle(session, "session", graph::Session(require_non_null(model, "model")->model)); });
}

tidepool_status tidepool_set_thread_count(tidepool_session *session, uint32_t thread_count)
{
    return with_session(session, TIDEPOOL_INVALID_ARGUMENT,
                        [&](auto &self) { self.set_scheduler(create_scheduler(thread_count)); });
}

tidepool_status tidepool_set_memory_budget(tidepool_session *session, size_t budget_bytes)
{
    const auto budget = budget_bytes != SIZE_MAX ? std::optional(budget_bytes) : std::nullopt;
    return with_session(session, TIDEPOOL_RUN_FAILED,
                        [&](auto &self) { self.memory_manager().set_budget(budget); });
}

tidepool_status tidepool_set_input(tidepool_session *session, const char *name, const tidepool_tensor *tensor)
{
    return with_session(
        session, TIDEPOOL_INVALID_ARGUMENT, [&](auto &self)
        { self.set_input(require_non_null(name, "name"), require_non_null(tensor, "tensor")->array); });
}

tidepool_status tidepool_bind_output(tidepool_session *session, const char *name, void *data,
                                     size_t size_bytes)
{
    return with_session(session, TIDEPOOL_INVALID_ARGUMENT, [&](auto &self)
                        { self.bind_output(require_non_null(name, "name"), data, size_bytes); });
}

tidepool_status tidepool_plan_memory(tidepool_session *session, tidepool_memory_requirements *requirements)
{
    const auto plan = [&](graph::Session &self)
    {
        require_non_null(requirements, "requirements");
        const graph::MemoryRequirements planned = self.reshape();
        *requirements = {planned.arena_bytes, planned.lower_bound_bytes, planned.output_bytes,
                         planned.reshape_bytes};
    };
    return with_session(session, TIDEPOOL_RUN_FAILED, plan);
}

tidepool_status tidepool_describe_output(tidepool_session *session, const char *name,
                                         tidepool_tensor **tensor)
{
    return with_session(
        session, TIDEPOOL_RUN_FAILED, [&](auto &self)
        { create_handle(tensor, "tensor", self.describe_output(require_non_null(name, "name"))); });
}

tidepool_status tidepool_run_session(tidepool_session *session)
{
    return with_session(session, TIDEPOOL_RUN_FAILED, [](auto &self) { self.run(); });
}

tidepool_status tidepool_get_output(const tidepool_session *session, const char *name,
                                    tidepool_tensor **tensor)
{
    return with_session(session, TIDEPOOL_RUN_FAILED, [&](auto &self)
                        { create_handle(tensor, "tensor", self.output(require_non_null(name, "name"))); });
}

tidepool_status tidepool_get_memory_statistics(const tidepool_session     *session,
                                               tidepool_memory_statistics *statistics)
{
    const auto get_statistics = [&](const graph::Session &self)
    {
        const MemoryStatistics current              = self.memory_manager().statistics();
        *require_non_null(statistics, "statistics") = {current.planned_bytes,  current.lower_bound_bytes,
                                                       current.unshared_bytes, current.held_bytes,
                                                       current.peak_bytes,     current.growths};
    };
    return with_session(session, TIDEPOOL_RUN_FAILED, get_statistics);
}

tidepool_status tidepool_trim_memory(tidepool_session *session)
{
    return with_session(session, TIDEPOOL_RUN_FAILED, [](auto &self) { self.trim(); });
}

void tidepool_release_session(tidepool_session *session)
{
    delete session;
}
