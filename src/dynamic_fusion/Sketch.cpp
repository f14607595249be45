#include "src/dynamic_fusion/Sketch.h"

#include "src/core/PartialShapes.h"
#include "src/core/ShapeDiagnostics.h"

#include <atomic>

namespace arm_compute::experimental::dynamic_fusion
{
namespace
{
Error add_operator_context(const OpDescriptor &descriptor, const Status &reason)
{
    ShapeDiagnostics shapes;
    for (const OpDescriptor::Input &input : descriptor.inputs)
    {
        shapes.add(input.role, input.info);
    }
    return Error(shapes.append_to(make_error("{}: {}", descriptor.name, reason.error_description())));
}

/// `make_operand` is to_tensor_desc() or to_partial_tensor_desc().
Result<TensorDesc> infer_result(const OpDescriptor &descriptor, decltype(&to_tensor_desc) make_operand)
{
    TIDEPOOL_TRY(descriptor.options);
    const OpSchema::Arity   arity = descriptor.operation->get_arity();
    std::vector<TensorDesc> operands(arity.inputs + arity.outputs);
    for (std::size_t index = 0; index < descriptor.inputs.size(); ++index)
    {
        const auto &[role, info, mapping, is_optional] = descriptor.inputs[index];
        if (info == nullptr)
        {
            TIDEPOOL_TRY(is_optional ? Status() : make_error("{} is null", role));
            continue;
        }
        TIDEPOOL_TRY(add_error_context(role, check_layout(mapping, info->data_layout())));
        TIDEPOOL_ASSIGN_OR_RETURN(operands[index],
                                  add_error_context(role, make_operand(mapping, *info, false)));
    }
    TIDEPOOL_TRY(
        infer_partial_shapes(*descriptor.operation, operands, std::span(operands).last(arity.outputs)));
    return operands[arity.inputs];
}

/// The result takes its layout and quantization from the first input, or for an elementwise operator from the
/// largest.
const ITensorInfo &select_reference_input(const OpDescriptor &descriptor)
{
    const auto size = [](const OpDescriptor::Input &input)
    { return input.info->tensor_shape().total_size(); };
    return *(descriptor.kind == OpDescriptor::Kind::Elementwise
                 ? std::ranges::max(descriptor.inputs, {}, size)
                 : descriptor.inputs.front())
                .info;
}

Result<TensorInfo> infer_result_info(const OpDescriptor                &descriptor,
                                     std::optional<const ITensorInfo *> destination)
{
    // The shapes of dynamic inputs serve as typical ones if they are valid, and are otherwise disregarded.
    const Result<TensorDesc> typical = infer_result(descriptor, to_tensor_desc);
    TIDEPOOL_ASSIGN_OR_RETURN(const TensorDesc result,
                              typical ? typical : infer_result(descriptor, to_partial_tensor_desc));
    const Result<TensorShape> shape =
        result.shape.is_known() ? to_tensor_shape(descriptor.output_mapping, result) : TensorShape();
    TIDEPOOL_TRY(add_error_context("dst", get_status(shape)));
    TIDEPOOL_RETURN_ERROR_IF(destination == nullptr, "dst is null");
    if (destination && (*destination)->tensor_shape().total_size() != 0)
    {
        TIDEPOOL_TRY(
            add_error_context("dst", check_layout(descriptor.output_mapping, (*destination)->data_layout())));
        TensorInfo info(**destination);
        if (!result.shape.is_known())
        {
            TIDEPOOL_TRY(add_error_context("dst", check_data_type(info, result.type)));
            return info;
        }
        TIDEPOOL_TRY(add_error_context("dst", info.is_dynamic()
                                                  ? check_dynamic_output(info, result.type, *shape)
                                                  : check_output(info, result.type, *shape)));
        if (info.is_dynamic())
        {
            info.set_tensor_shape(*shape);
        }
        return info;
    }
    const ITensorInfo &reference = select_reference_input(descriptor);
    TensorInfo         info(*shape, 1, result.type, reference.data_layout());
    const auto         is_dynamic = [](const OpDescriptor::Input &input)
    { return input.info != nullptr && input.info->is_dynamic(); };
    info.set_quantization_info(reference.quantization_info())
        .set_dynamic(std::ranges::any_of(descriptor.inputs, is_dynamic));
    return info;
}

Status check_id(const ITensorInfo &info)
{
    return info.has_valid_id() ? Status() : make_error("has no id; make its info with create_tensor_info()");
}
} // namespace

Result<TensorInfo> describe_result(const OpDescriptor                &descriptor,
                                   std::optional<const ITensorInfo *> destination)
{
    const Result<TensorInfo> result = infer_result_info(descriptor, destination);
    return result ? result : add_operator_context(descriptor, get_status(result));
}

Status Sketch::check_input(const OpDescriptor::Input &input) const
{
    TIDEPOOL_TRY(check_id(*input.info));
    const auto known = _tensors.find(input.info->id());
    return known == _tensors.end()
               ? Status()
               : check_output(*input.info, known->second.info.data_type(), known->second.info.tensor_shape());
}

Result<TensorInfo> Sketch::check(const OpDescriptor                &descriptor,
                                 std::optional<const ITensorInfo *> destination) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const TensorInfo result, describe_result(descriptor, destination));
    Status status          = destination ? add_error_context("dst", check_id(**destination)) : Status();
    bool   is_already_used = destination && _tensors.contains((*destination)->id());
    for (const OpDescriptor::Input &input : descriptor.inputs)
    {
        if (status && input.info != nullptr)
        {
            status          = add_error_context(input.role, check_input(input));
            is_already_used = is_already_used || (destination && input.info->id() == (*destination)->id());
        }
    }
    if (status && is_already_used)
    {
        status = make_error("dst is already read or written, but each result needs a tensor of its own");
    }
    return status ? Result<TensorInfo>(result) : add_operator_context(descriptor, status);
}

void Sketch::add(const OpDescriptor &descriptor, ITensorInfo *destination)
{
    const Result<TensorInfo> result = check(descriptor, destination);
    get_status(result).throw_if_error();
    if (destination->tensor_shape().total_size() == 0)
    {
        destination->set_num_channels(1)
            .set_data_type(result->data_type())
            .set_tensor_shape(result->tensor_shape());
        destination->set_data_layout(result->data_layout())
            .set_quantization_info(result->quantization_info());
        if (!destination->is_dynamic())
        {
            destination->set_dynamic(result->is_dynamic());
        }
    }
    else if (destination->is_dynamic())
    {
        destination->set_tensor_shape(result->tensor_shape());
    }

    const auto register_tensor = [&](const ITensorInfo &info, const char *role) -> Tensor &
    {
        return _tensors
            .try_emplace(info.id(),
                         Tensor{info, format_text("tensor {} ({} of {})", info.id(), role, descriptor.name)})
            .first->second;
    };
    Node node{descriptor, {}, destination->id()};
    for (OpDescriptor::Input &input : node.descriptor.inputs)
    {
        node.inputs.push_back(input.info != nullptr ? input.info->id() : ITensorInfo::invalid_tensor_id);
        if (input.info != nullptr)
        {
            register_tensor(*std::exchange(input.info, nullptr), input.role).is_read = true;
        }
    }
    Tensor &written     = register_tensor(*destination, "dst");
    written.is_computed = true;
    written.is_named    = true;
    _nodes.push_back(std::move(node));
}

ITensorInfo *Sketch::add_unnamed(const OpDescriptor &descriptor, const TensorInfo &new_info)
{
    TensorInfo result = new_info;
    add(descriptor, &result);
    _tensors.at(result.id()).is_named = false;
    return &_unnamed_results.emplace_back(result);
}

GpuWorkloadContext::GpuWorkloadContext(const CLCompileContext *compile_context)
{
    TIDEPOOL_THROW_IF(compile_context == nullptr, "GpuWorkloadContext: the compile context is null");
    _compile_context = *compile_context;
}

TensorInfo GpuWorkloadContext::with_new_id(TensorInfo info)
{
    // Ids differ between contexts too, so that a tensor of another sketch is not taken for one of this.
    static std::atomic<std::uint64_t> count{0};
    return info.set_id(static_cast<ITensorInfo::Id>(count++ % INT32_MAX + 1));
}

GpuWorkloadSketch::GpuWorkloadSketch(Context *context)
    : _context(context), _sketch(std::make_unique<Sketch>())
{
    TIDEPOOL_THROW_IF(context == nullptr, "GpuWorkloadSketch: the context is null");
}

GpuWorkloadSketch::GpuWorkloadSketch(GpuWorkloadSketch &&) noexcept            = default;
GpuWorkloadSketch &GpuWorkloadSketch::operator=(GpuWorkloadSketch &&) noexcept = default;
GpuWorkloadSketch::~GpuWorkloadSketch()                                        = default;
} // namespace arm_compute::experimental::dynamic_fusion
