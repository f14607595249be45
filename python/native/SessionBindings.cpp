#include "arm_compute/core/utils/DataTypeUtils.h"
#include "arm_compute/graph/Onnx.h"
#include "python/native/Bindings.h"
#include "python/native/SessionPool.h"
#include "src/core/ErrorFormat.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/variant.h>

namespace arm_compute::python
{
namespace
{
using InputArray = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;

struct LoadedModel
{
    graph::Model         model;
    graph::ModelMetadata metadata;
};

nb::dlpack::dtype to_dlpack_type(DataType type)
{
    using enum nb::dlpack::dtype_code;
    const nb::dlpack::dtype_code code = type == DataType::BOOL     ? Bool
                                        : type == DataType::U8     ? UInt
                                        : is_data_type_float(type) ? Float
                                                                   : Int;
    return {std::to_underlying(code), static_cast<std::uint8_t>(8 * data_size_from_type(type)), 1};
}

graph::Array borrow_input(const graph::ValueInfo &input, const InputArray &array)
{
    TIDEPOOL_THROW_IF(array.dtype() != to_dlpack_type(input.type), "the type must be {}",
                      graph::type_name(input.type));
    return graph::Array::borrow(input.type, {array.shape_ptr(), array.shape_ptr() + array.ndim()},
                                array.data());
}

graph::Array borrow_input(const graph::ValueInfo &input, const std::variant<InputArray, graph::Shape> &value)
{
    const auto *const shape = std::get_if<graph::Shape>(&value);
    return shape != nullptr ? graph::Array::describe(input.type, *shape)
                            : borrow_input(input, std::get<InputArray>(value));
}

/// Sets all the model's inputs from `values`, which are in their order.
template <typename Value>
void set_inputs(graph::Session &session, const graph::Model &model, const std::vector<Value> &values)
{
    for (std::size_t index = 0; index < model.inputs().size(); ++index)
    {
        const graph::ValueInfo &input = model.inputs()[index];
        graph::Array            array;
        try
        {
            array = borrow_input(input, values.at(index));
        }
        catch (const std::runtime_error &error)
        {
            throw InvalidArgumentError(format_text("input '{}': {}", input.name, error.what()));
        }
        session.set_input(input.name, array);
    }
}

/// Returns a NumPy array that shares the elements of `output`. The session does not reuse them while it
/// exists.
nb::object share_output(graph::Array output)
{
    auto                owned = std::make_unique<graph::Array>(std::move(output));
    const nb::capsule   owner(owned.get(),
                              [](void *array) noexcept { delete static_cast<graph::Array *>(array); });
    const graph::Array &array = *owned.release();
    const std::vector<std::size_t> shape(array.shape().begin(), array.shape().end());
    return nb::ndarray<nb::numpy>(const_cast<void *>(array.data()), shape.size(), shape.data(), owner,
                                  nullptr, to_dlpack_type(array.type()))
        .cast();
}

/// Each as (name, NumPy's name of the type, shape), with None for what is unknown.
nb::list convert_value_infos(const std::vector<graph::ValueInfo> &values)
{
    nb::list rows;
    for (const graph::ValueInfo &value : values)
    {
        nb::list shape;
        for (const graph::Dimension &axis : value.shape.value_or(std::vector<graph::Dimension>()))
        {
            const bool has_name = axis.name != graph::Dimension().name;
            shape.append(axis.extent ? nb::cast(*axis.extent)
                         : has_name  ? nb::object(decode_text(axis.name))
                                     : nb::none());
        }
        rows.append(nb::make_tuple(decode_text(value.name), graph::type_name(value.type),
                                   value.shape ? std::optional(shape) : std::nullopt));
    }
    return rows;
}

nb::list convert_nodes(const graph::Plan &plan)
{
    nb::list rows;
    for (const graph::PlannedNode &node : plan.nodes)
    {
        rows.append(nb::make_tuple(decode_text(node.name), decode_text(node.operation), node.operations,
                                   node.bytes, node.seconds));
    }
    return rows;
}

/// The arena's buffers, each as (lower, upper, size, name, offset).
nb::list convert_arena_buffers(const graph::Plan &plan)
{
    using enum graph::PlannedBuffer::Kind;
    nb::list rows;
    for (const graph::PlannedBuffer &buffer : plan.buffers)
    {
        if (buffer.kind == Arena || buffer.kind == Workspace)
        {
            const std::string name = (buffer.names.empty() ? "" : buffer.names.front()) +
                                     (buffer.kind == Workspace ? " (workspace)" : "");
            rows.append(nb::make_tuple(buffer.first_node, buffer.last_node + 1, buffer.bytes,
                                       decode_text(name), buffer.location));
        }
    }
    return rows;
}

template <typename Importer>
LoadedModel compile_model(const Importer &import_graph, graph::Device device, graph::Precision precision)
{
    const GilRelease release;
    graph::Graph     graph = import_graph();
    return {graph::Model(graph, device, {.precision = precision}), std::move(graph.metadata)};
}

LoadedModel load_model(const std::filesystem::path &file, graph::Device device, graph::Precision precision)
{
    return compile_model([&] { return graph::load_onnx(file); }, device, precision);
}

LoadedModel parse_model(const nb::bytes &content, const std::optional<std::filesystem::path> &directory,
                        graph::Device device, graph::Precision precision)
{
    const std::string_view bytes(content.c_str(), content.size());
    return compile_model([&]
                         { return graph::parse_onnx(bytes.data(), bytes.size(), directory.value_or("")); },
                         device, precision);
}

nb::tuple get_metadata(const LoadedModel &loaded)
{
    const graph::ModelMetadata &metadata = loaded.metadata;
    nb::dict                    properties;
    for (const auto &[key, value] : metadata.properties)
    {
        properties[decode_text(key)] = decode_text(value);
    }
    return nb::make_tuple(decode_text(metadata.producer_name), decode_text(metadata.domain), metadata.version,
                          decode_text(metadata.description), decode_text(metadata.graph_name),
                          decode_text(metadata.graph_description), properties);
}

nb::list run_session(SessionPool &pool, const std::vector<std::size_t> &output_indices,
                     const std::vector<InputArray> &inputs)
{
    std::vector<graph::Array> outputs;
    outputs.reserve(output_indices.size());
    {
        const GilRelease         release;
        const SessionPool::Lease lease(pool);
        graph::Session          &session = *lease;
        set_inputs(session, pool.get_model(), inputs);
        session.run();
        for (const std::size_t index : output_indices)
        {
            outputs.push_back(session.output(index));
        }
    }
    nb::list arrays;
    for (graph::Array &output : outputs)
    {
        arrays.append(share_output(std::move(output)));
    }
    return arrays;
}

nb::list profile_session(SessionPool &pool, const std::vector<InputArray> &inputs)
{
    const auto profile = [&]
    {
        const SessionPool::Lease lease(pool);
        set_inputs(*lease, pool.get_model(), inputs);
        return (*lease).profile();
    };
    return convert_nodes(call_without_gil(profile));
}

nb::tuple plan_memory(const SessionPool                                         &pool,
                      const std::vector<std::variant<InputArray, graph::Shape>> &inputs)
{
    const auto make_plan = [&]
    {
        graph::Session session = pool.create_session();
        set_inputs(session, pool.get_model(), inputs);
        std::vector<graph::Shape> output_shapes;
        for (const graph::ValueInfo &output : pool.get_model().outputs())
        {
            output_shapes.push_back(session.describe_output(output.name).shape());
        }
        return std::tuple{session.reshape(), session.plan(), output_shapes};
    };
    const auto [requirements, plan, output_shapes] = call_without_gil(make_plan);
    return nb::make_tuple(requirements.arena_bytes, requirements.lower_bound_bytes, requirements.output_bytes,
                          requirements.reshape_bytes, output_shapes, convert_nodes(plan),
                          convert_arena_buffers(plan));
}

auto get_statistics(SessionPool &pool)
{
    const MemoryStatistics total = pool.get_statistics();
    return std::tuple(total.planned_bytes, total.lower_bound_bytes, total.unshared_bytes, total.held_bytes,
                      total.peak_bytes, total.growths, pool.get_model().weight_bytes());
}
} // namespace

void bind_session(nb::module_ &module)
{
    nb::enum_<graph::Device>(module, "Device")
        .value("cpu", graph::Device::Cpu)
        .value("cl", graph::Device::OpenCl);
    nb::enum_<graph::Precision>(module, "Precision")
        .value("f32", graph::Precision::Float32)
        .value("f16", graph::Precision::Float16)
        .value("bf16", graph::Precision::BFloat16);

    nb::class_<LoadedModel>(module, "Model")
        .def("get_inputs",
             [](const LoadedModel &loaded) { return convert_value_infos(loaded.model.inputs()); })
        .def("get_outputs",
             [](const LoadedModel &loaded) { return convert_value_infos(loaded.model.outputs()); })
        .def("get_metadata", get_metadata);
    module.def("load_model", load_model);
    module.def("parse_model", parse_model, nb::arg(), nb::arg().none(), nb::arg(), nb::arg());

    const auto construct_pool = [](SessionPool *pool, const LoadedModel &loaded, unsigned int thread_count,
                                   std::optional<std::size_t> budget_bytes)
    { std::construct_at(pool, loaded.model, thread_count, budget_bytes); };
    nb::class_<SessionPool>(module, "SessionPool")
        .def("__init__", construct_pool, nb::arg(), nb::arg(), nb::arg().none())
        .def("run", run_session)
        .def("profile", profile_session)
        .def("plan_memory", plan_memory)
        .def("get_statistics", get_statistics, nb::call_guard<GilRelease>())
        .def("trim", &SessionPool::trim, nb::call_guard<GilRelease>());
}
} // namespace arm_compute::python
