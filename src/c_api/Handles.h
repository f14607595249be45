// What the C API's opaque handles hold.
#pragma once

#include "arm_compute/graph/Session.h"
#include "src/c_api/Status.h"

#include <list>

struct tidepool_model
{
    arm_compute::graph::Model model;
    /// These point into `model` and `shapes`.
    std::vector<tidepool_value_info>     inputs{};
    std::vector<tidepool_value_info>     outputs{};
    std::list<arm_compute::graph::Shape> shapes{};
};

struct tidepool_session
{
    arm_compute::graph::Session session;
};

struct tidepool_tensor
{
    arm_compute::graph::Array array;
};

namespace arm_compute::c_api
{
/// `type` must be one that a graph supports.
tidepool_data_type to_c_data_type(DataType type);

/// Stores a new handle that holds `contents` in the output parameter `handle`.
template <typename Handle, typename Contents>
void create_handle(Handle **handle, const char *parameter_name, Contents &&contents)
{
    require_non_null(handle, parameter_name);
    *handle = new Handle{std::forward<Contents>(contents)};
}
} // namespace arm_compute::c_api
