#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/functions/Function.h"

#include <tuple>
#include <utility>

namespace arm_compute::functions
{
/// For decltype only: the parameter types of a member function.
template <typename Class, typename... Parameters>
std::tuple<Parameters...> get_parameter_types(void (Class::*)(Parameters...));

/// Adds the configure() overloads that take a CLCompileContext first to the OpenCL function `Wrapped`.
///
/// `Parameters` is a tuple of the parameter types of Wrapped::configure(), or of one overload if it has
/// several. There is an overload for each argument count, so that both braced arguments and default arguments
/// work.
template <typename Wrapped, typename Parameters = decltype(get_parameter_types(&Wrapped::configure)),
          typename Indices = std::make_index_sequence<std::tuple_size_v<Parameters>>>
class TIDEPOOL_EXPORT WithCompileContext;

template <typename Wrapped, typename Parameters, std::size_t... Indices>
class TIDEPOOL_EXPORT WithCompileContext<Wrapped, Parameters, std::index_sequence<Indices...>>
    : public WithCompileContext<Wrapped, Parameters, std::make_index_sequence<sizeof...(Indices) - 1>>
{
    using Base = WithCompileContext<Wrapped, Parameters, std::make_index_sequence<sizeof...(Indices) - 1>>;

public:
    using Base::Base;
    using Base::configure;

    void configure(const CLCompileContext &compile_context,
                   std::tuple_element_t<Indices, Parameters>... arguments)
    {
        compile_context.require_current();
        Wrapped::configure(arguments...);
    }
};

/// The end of the recursion, which forwards to the overloads that `Parameters` does not describe.
template <typename Wrapped, typename Parameters>
class TIDEPOOL_EXPORT WithCompileContext<Wrapped, Parameters, std::index_sequence<>> : public Wrapped
{
public:
    using Wrapped::configure;
    using Wrapped::Wrapped;

    template <typename... Arguments>
    auto configure(const CLCompileContext &compile_context, Arguments &&...arguments)
        -> decltype(std::declval<Wrapped &>().configure(std::forward<Arguments>(arguments)...))
    {
        compile_context.require_current();
        Wrapped::configure(std::forward<Arguments>(arguments)...);
    }
};

/// The OpenCL version of a function. Its run() only enqueues the work, unless its header says otherwise.
template <template <typename> class Wrapped>
using OnOpenCl = WithCompileContext<Wrapped<Cl>>;
} // namespace arm_compute::functions
