#include "arm_compute/graph/Onnx.h"
#include "src/c_api/Handles.h"

namespace arm_compute::c_api
{
namespace
{
/// The C API's enumerators are indices into `values`.
template <typename Enum>
Enum convert_enumerator(std::int32_t index, const char *type_name, std::initializer_list<Enum> values)
{
    TIDEPOOL_THROW_AS_IF(InvalidArgumentError, index < 0 || index >= std::ssize(values), "{} is not a {}",
                         index, type_name);
    return values.begin()[index];
}

std::vector<tidepool_value_info> convert_value_infos(const std::vector<graph::ValueInfo> &values,
                                                     std::list<graph::Shape>             &shapes)
{
    std::vector<tidepool_value_info> converted;
    for (const graph::ValueInfo &value : values)
    {
        graph::Shape &shape = shapes.emplace_back();
        if (value.shape)
        {
            std::ranges::transform(*value.shape, std::back_inserter(shape),
                                   [](const graph::Dimension &axis) { return axis.extent.value_or(-1); });
        }
        converted.push_back({value.name.c_str(), to_c_data_type(value.type),
                             value.shape ? static_cast<std::int32_t>(shape.size()) : -1, shape.data()});
    }
    return converted;
}

template <typename Importer>
tidepool_status create_model(const Importer &import_graph, tidepool_device device,
                             tidepool_precision precision, tidepool_model **model)
{
    const auto create = [&]
    {
        using enum graph::Device;
        using enum graph::Precision;
        require_non_null(model, "model");
        const graph::Device        target = convert_enumerator(device, "tidepool_device", {Cpu, OpenCl});
        const graph::Optimizations optimizations{
            .precision = convert_enumerator(precision, "tidepool_precision", {Float32, Float16, BFloat16})};
        auto handle = std::make_unique<tidepool_model>(graph::Model(import_graph(), target, optimizations));
        handle->inputs  = convert_value_infos(handle->model.inputs(), handle->shapes);
        handle->outputs = convert_value_infos(handle->model.outputs(), handle->shapes);
        *model          = handle.release();
    };
    return catch_errors(TIDEPOOL_LOAD_FAILED, create);
}

tidepool_status get_value_infos(const tidepool_model            *model,
                                std::vector<tidepool_value_info> tidepool_model::*member,
                                const tidepool_value_info **values, const char *parameter_name,
                                std::size_t *count)
{
    const auto get_values = [&]
    {
        const std::vector<tidepool_value_info> &list = require_non_null(model, "model")->*member;
        std::tie(*require_non_null(values, parameter_name), *require_non_null(count, "count")) =
            std::pair(list.data(), list.size());
    };
    return catch_errors(TIDEPOOL_INVALID_ARGUMENT, get_values);
}
} // namespace
} // namespace arm_compute::c_api

using namespace arm_compute;
using namespace arm_compute::c_api;

tidepool_status tidepool_load_model(const char *path, tidepool_device device, tidepool_precision precision,
                                    tidepool_model **model)
{
    return create_model([&] { return graph::load_onnx(require_non_null(path, "path")); }, device, precision,
                        model);
}

tidepool_status tidepool_parse_model(const void *data, size_t size_bytes, tidepool_device device,
                                     tidepool_precision precision, tidepool_model **model)
{
    return create_model([&] { return graph::parse_onnx(require_non_null(data, "data"), size_bytes); }, device,
                        precision, model);
}

tidepool_status tidepool_get_model_inputs(const tidepool_model *model, const tidepool_value_info **inputs,
                                          size_t *count)
{
    return get_value_infos(model, &tidepool_model::inputs, inputs, "inputs", count);
}

tidepool_status tidepool_get_model_outputs(const tidepool_model *model, const tidepool_value_info **outputs,
                                           size_t *count)
{
    return get_value_infos(model, &tidepool_model::outputs, outputs, "outputs", count);
}

void tidepool_release_model(tidepool_model *model)
{
    delete model;
}
