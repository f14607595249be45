// The shared implementation of the function classes. Each converts its arguments into a Call, in one function
// that serves both configure() and validate(), and passes that to configure_call() or validate_call().
#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/core/utils/DataTypeUtils.h"
#include "arm_compute/runtime/functions/Function.h"
#include "src/core/ErrorFormat.h"
#include "src/executor/BackendDispatch.h"
#include "src/functions/binding/Binding.h"
#include "src/functions/quantized/QuantizedComposites.h"

namespace arm_compute::functions
{
template <typename Attributes>
struct Call
{
    const char                  *name;
    Attributes                   attributes;
    std::vector<TensorParameter> parameters;
    /// An error if the function does not support the options that it was given.
    Status options{};
    /// For a function that is several operators, or has only a quantized form.
    std::function<Result<CompositeOp>(ArgumentInfos)> build_composite{};
};

/// A call whose operators depend on its tensors' types.
inline Call<CompositeOp> make_composite_call(
    const char *name, std::vector<TensorParameter> parameters,
    std::function<Result<CompositeOp>(ArgumentInfos)> build_composite, const Status &options = {})
{
    return {name, {}, std::move(parameters), options, std::move(build_composite)};
}

/// Converts a function's `axis` argument, which counts back from `rank` if it is negative, to an axis of
/// any_shape().
inline Result<int> resolve_function_axis(std::int64_t axis, std::size_t rank = 0)
{
    const auto min_axis = -static_cast<std::int64_t>(rank);
    TIDEPOOL_RETURN_ERROR_IF(axis < min_axis || axis >= std::int64_t{MAX_DIMS},
                             "the axis is {} but must be from {} to {}", axis, min_axis, MAX_DIMS - 1);
    return get_axis(static_cast<std::size_t>(axis < 0 ? axis - min_axis : axis));
}

/// Checks the length of a list that has one of `items` for each dimension.
inline Status check_dimension_count(std::size_t count, const char *items)
{
    return count <= MAX_DIMS
               ? Status()
               : make_error("there are {} {} but a tensor has at most {} dimensions", count, items, MAX_DIMS);
}

/// The bit that omit_dimensions() takes for an axis of any_shape().
inline unsigned int get_dimension_bit(int axis)
{
    return 1U << (MAX_DIMS - 1 - axis);
}

template <typename Backend, typename Attributes>
Signature make_signature(Call<Attributes> call)
{
    Signature signature;
    signature.prefix          = Backend::prefix;
    signature.name            = call.name;
    signature.parameters      = std::move(call.parameters);
    signature.options         = std::move(call.options);
    signature.build_composite = std::move(call.build_composite);
    signature.operation       = call.attributes;
    if constexpr (requires { build_quantized(call.attributes, ArgumentInfos()); })
    {
        if (const Argument first = signature.parameters.front().argument;
            first && is_data_type_quantized(first.info->data_type()))
        {
            signature.build_composite = [float_op = call.attributes](ArgumentInfos infos)
            { return build_quantized(float_op, infos); };
        }
    }
    return signature;
}

/// For a function whose attributes depend on shapes. `make_call(phase)` returns its Call, and is invoked
/// again when the ranks of dynamic inputs change.
template <typename Backend, std::invocable<Phase> MakeCall>
Signature make_signature(const MakeCall &make_call)
{
    Signature signature  = make_signature<Backend>(make_call(Phase::Configure));
    signature.specialize = [make_call](Phase phase) { return make_signature<Backend>(make_call(phase)); };
    return signature;
}

/// A `make_call` for make_signature(), which passes the phase and copies of `arguments` to `function`.
template <typename Function, typename... Arguments>
auto bind_call(Function function, const Arguments &...arguments)
{
    return [=](Phase phase) { return function(phase, arguments...); };
}

template <typename Backend, typename CallOrFactory>
void Function::configure_call(CallOrFactory &&call)
{
    binding(Backend()).configure(make_signature<Backend>(std::forward<CallOrFactory>(call)));
}

template <typename Backend, typename CallOrFactory>
Status validate_call(CallOrFactory &&call)
{
    return make_signature<Backend>(std::forward<CallOrFactory>(call)).check_call({});
}
} // namespace arm_compute::functions

/// Instantiates a function class for both back ends, with any further template arguments.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define TIDEPOOL_INSTANTIATE_FUNCTION(Class, ...)         \
    template class Class<Cpu __VA_OPT__(, ) __VA_ARGS__>; \
    template class Class<Cl __VA_OPT__(, ) __VA_ARGS__>
// NOLINTEND(bugprone-macro-parentheses)
