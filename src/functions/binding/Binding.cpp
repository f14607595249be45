#include "src/functions/binding/Binding.h"

#include "src/core/operators/Layout.h"
#include "src/runtime/TensorAccess.h"
#include "src/runtime/scheduler/ThreadCount.h"

#include <atomic>

namespace arm_compute::functions
{
namespace
{
/// Reads a vector or a matrix of at most `max_rank` U32 or S32 elements. It waits for the back end's queue.
Dims download_integers(const Backend &backend, const TensorDesc &operand, View view)
{
    const Index                        count   = operand.element_count();
    const Index                        columns = operand.shape[-1];
    std::array<std::int32_t, max_rank> bits{};
    const ScopedFinishOnError          guard(backend);
    for (Index row = 0; row * columns < count; ++row)
    {
        backend.download(view + row * operand.strides[0] * sizeof(std::int32_t), &bits[row * columns],
                         columns * sizeof(std::int32_t));
    }
    backend.finish();

    Dims values;
    for (const std::int32_t value : std::span(bits).first(count))
    {
        values.push_back(operand.type == DataType::U32 ? Index{static_cast<std::uint32_t>(value)} : value);
    }
    return values;
}
} // namespace

void Binding::configure(Signature new_signature)
{
    std::vector<TensorDesc> new_operands;
    Signature::Outputs      inferred;
    new_signature.check_call(_inferred.get_inferable(new_signature), new_operands, inferred).throw_if_error();
    InferredOutputs::fill_in_operands(new_signature, inferred, new_operands);

    auto op =
        std::make_unique<ConfiguredOperator>(*_backend, std::move(new_signature), std::move(new_operands));
    const Signature  &signature = op->get_signature();
    const TensorDescs operands  = op->get_operands();
    if (!_backend->is_host() && !is_configured() && signature.has_weights())
    {
        // Packing uses the copy program, which is built now so that run() builds none.
        create_operator(*_backend, ops::Identity());
    }

    // The operator is reshaped for the format in which run() will pack the constants.
    std::vector<BoundTensor> tensors(signature.parameters.begin(), signature.parameters.end());
    std::vector<std::optional<PackedFormat>> formats(signature.input_count());
    TensorPack                               pack = op->make_pack();
    for (std::size_t index = 0; index < formats.size(); ++index)
    {
        if (signature.parameters[index].role == TensorParameter::Role::Weights && tensors[index].is_used() &&
            operands[index].shape.is_known())
        {
            const PackedFormat &format =
                formats[index].emplace(op->get_operator().get_packed_format(index, operands[index]));
            pack.set_packed(index,
                            tensors[index].constness() == Constness::Constant ? &format.operand : nullptr);
        }
    }
    _inferred.reserve();

    // On dynamic tensors, the first run reshapes the operator.
    std::shared_ptr<ShapeProducer> producer = signature.is_dynamic ? link_outputs(signature) : nullptr;
    if (!signature.is_dynamic)
    {
        resize_workspace(op->reshape(pack, get_thread_count()));
    }

    // Nothing can fail from here on.
    if (!has_same_outputs(signature))
    {
        static std::atomic<std::uint64_t> configure_count{0};
        _configure_index = configure_count++;
    }
    for (std::size_t index = 0; index < formats.size(); ++index)
    {
        pack.set_packed(index, nullptr);
        if (const std::optional<PackedFormat> &format = formats[index]; format && index < _tensors.size())
        {
            tensors[index].inherit_packed(_tensors[index], *format);
        }
    }
    _inferred.initialize_outputs(signature, inferred);
    _operator = std::move(op);
    _tensors  = std::move(tensors);
    _pack     = std::move(pack);
    _producer = std::move(producer);

    // The inputs' shapes may be placeholders, so they do not replace a shape that the program has set.
    if (signature.is_dynamic && inferred.front())
    {
        try_infer_output_shapes();
    }
}

/// A function that is configured again on the same outputs keeps its position in the run order.
bool Binding::has_same_outputs(const Signature &signature) const
{
    const auto is_bound_to = [](const TensorParameter &parameter, const BoundTensor &tensor)
    { return parameter.argument ? tensor.holds(parameter.argument.tensor) : !tensor.is_used(); };
    return is_configured() &&
           std::ranges::equal(signature.get_outputs(),
                              std::span(_tensors).subspan(_operator->get_signature().input_count()),
                              is_bound_to);
}

/// The links last for as long as the returned pointer is held.
std::shared_ptr<ShapeProducer> Binding::link_outputs(const Signature &signature)
{
    std::shared_ptr<ShapeProducer> producer(static_cast<ShapeProducer *>(this), [](ShapeProducer *) {});
    for (const TensorParameter &output : signature.get_outputs())
    {
        if (DynamicTensor *const tensor =
                output.argument ? DynamicTensor::find(*output.argument.tensor) : nullptr)
        {
            tensor->add_producer(producer);
        }
    }
    return producer;
}

void Binding::resize_workspace(std::size_t size_bytes)
{
    if (size_bytes != _workspace_bytes)
    {
        _workspace.resize(size_bytes);
        _workspace_bytes = size_bytes;
    }
}

void Binding::list_dynamic_tensors(std::pmr::vector<const ITensor *> &tensors) const
{
    for (const BoundTensor &bound : _tensors)
    {
        if (bound.is_alive() && bound.tensor().info()->is_dynamic())
        {
            tensors.push_back(&bound.tensor());
        }
    }
}

bool Binding::try_infer_output_shapes()
try
{
    const std::scoped_lock lock(_inference_mutex);
    const auto             shape_guard = _pack.guard_output_shapes();
    read_tensors(Phase::Run);
    check_operands();
    return true;
}
catch (const std::runtime_error &)
{
    return false;
}

void Binding::prepare()
{
    const bool is_dynamic = _operator->get_signature().is_dynamic;
    if (!is_dynamic || _operator->get_signature().has_weights())
    {
        const auto shape_guard = _pack.guard_output_shapes();
        read_tensors(Phase::Prepare);
        read_value_inputs(Phase::Prepare);
        check_operands();
        pack_weights(Phase::Prepare);
    }
    if (is_dynamic)
    {
        try_infer_output_shapes();
    }
}

void Binding::run()
{
    const auto shape_guard = _pack.guard_output_shapes();
    read_tensors(Phase::Run);
    read_value_inputs(Phase::Run);
    check_operands();
    for (std::size_t index = _operator->get_signature().input_count(); index < _tensors.size(); ++index)
    {
        if (!_operator->get_operands()[index].shape.is_known())
        {
            _pack.require(
                index,
                make_error(
                    "needs a shape, which this function cannot infer; call set_tensor_shape() before run()"));
        }
    }
    _pack.check_lifetimes();
    pack_weights(Phase::Run);
    resize_workspace(_operator->reshape(_pack, get_thread_count()));

    const memory::Scratch::ScopedAcquire workspace(_workspace);
    _operator->run(_pack, {workspace.view()});
}

/// Puts the tensors that still exist, and the packed weights that are still valid, in `_pack`.
void Binding::read_tensors(Phase phase)
{
    for (std::size_t index = 0; index < _tensors.size(); ++index)
    {
        const BoundTensor &bound = _tensors[index];
        _pack.set_tensor(index, bound.is_alive() ? &bound.tensor() : nullptr);
        if (!bound.is_alive() && bound.is_used() &&
            bound.find_packed(_operator->get_operands()[index]) == nullptr)
        {
            _pack.require(index, make_error("has been destroyed"));
        }
    }
    _operator->read_operands(_pack, phase);
    for (std::size_t index = 0; index < _tensors.size(); ++index)
    {
        update_packed_view(index);
    }
}

void Binding::update_packed_view(std::size_t index)
{
    const BoundTensor::PackedWeights *const packed =
        _tensors[index].find_packed(_operator->get_operands()[index]);
    _pack.set_packed(index, packed != nullptr ? &packed->format.operand : nullptr,
                     packed != nullptr ? packed->view : View());
}

void Binding::read_value_inputs(Phase phase)
{
    for (std::size_t index = 0; index < _tensors.size(); ++index)
    {
        TensorParameter  &parameter = _operator->get_signature().parameters[index];
        const TensorDesc &operand   = _operator->get_operands()[index];
        if (!parameter.is_value_input || !operand.shape.is_known())
        {
            continue;
        }
        if (operand.element_count() > max_rank)
        {
            _pack.require(index, make_error("has grown to {} values", operand.element_count()));
        }
        // They are packed later, once they have passed the checks.
        if (const BoundTensor::PackedWeights *const packed = _tensors[index].find_packed(operand))
        {
            parameter.values = parameter.values
                                   ? parameter.values
                                   : download_integers(*_backend, packed->format.operand, packed->view);
        }
        else if (phase == Phase::Prepare && !should_pack(index, phase))
        {
            parameter.values.reset();
        }
        else
        {
            // An outdated packed copy could otherwise become valid again, and disagree with these values.
            _tensors[index].drop_packed();
            parameter.values = download_integers(*_backend, operand, _pack.locate_tensor(index, *_backend));
        }
    }
}

void Binding::check_operands()
{
    if (_operator->check_operands(_pack))
    {
        _inferred.confirm(_operator->get_signature());
    }
}

void Binding::pack_weights(Phase phase)
{
    for (std::size_t index = 0; index < _tensors.size(); ++index)
    {
        const TensorDesc &operand = _operator->get_operands()[index];
        if (_operator->get_signature().parameters[index].role != TensorParameter::Role::Weights ||
            !_tensors[index].is_used() || _pack.find_packed(index) != nullptr || !operand.shape.is_known())
        {
            continue;
        }
        _tensors[index].drop_packed();
        if (should_pack(index, phase))
        {
            _tensors[index].pack(*_backend, _operator->get_operator(), index, operand,
                                 _pack.locate_tensor(index, *_backend));
            update_packed_view(index);
        }
    }
}

bool Binding::should_pack(std::size_t index, Phase phase) const
{
    // Managed constants have no values until their group is acquired, which prepare() does not require.
    const BoundTensor                 &bound   = _tensors[index];
    const memory::ManagedTensor *const managed = find_managed_tensor(bound.tensor());
    return bound.constness() == Constness::Constant
               ? managed == nullptr || managed->group->is_acquired()
               : bound.constness() == Constness::Unstated && phase == Phase::Prepare && managed == nullptr;
}
} // namespace arm_compute::functions
