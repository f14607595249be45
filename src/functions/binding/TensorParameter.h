// A function's tensor parameters.
#pragma once

#include "arm_compute/core/ITensor.h"
#include "src/core/ErrorFormat.h"
#include "src/runtime/AxisMapping.h"

#include <cstddef>
#include <string>

namespace arm_compute::functions
{
/// The call that is reading the tensors, which decides how much is known of a dynamic one's shape.
enum class Phase
{
    Configure, ///< Also validate().
    Prepare,
    Run
};

/// What configure() or validate() was given for one parameter.
struct Argument
{
    Argument(std::nullptr_t) {}
    Argument(const ITensorInfo *description) : info(description) {}
    Argument(const ITensor *bound_tensor)
        : tensor(bound_tensor), info(bound_tensor != nullptr ? bound_tensor->info() : nullptr)
    {
    }

    explicit operator bool() const { return info != nullptr; }

    /// NCHW for a null argument, which is rejected later.
    DataLayout layout() const { return info != nullptr ? info->data_layout() : DataLayout::NCHW; }

    DataType type() const { return info != nullptr ? info->data_type() : DataType::UNKNOWN; }

    std::size_t rank() const { return info != nullptr ? info->num_dimensions() : 0; }

    bool is_dynamic() const { return info != nullptr && info->is_dynamic(); }
    bool has_shape() const { return info != nullptr && info->tensor_shape().total_size() != 0; }

    /// The rank, or `assumed_rank` if the tensor is dynamic and its rank is not known in `phase`.
    std::size_t get_rank_or(Phase phase, std::size_t assumed_rank) const
    {
        return phase != Phase::Run && is_dynamic() ? assumed_rank : rank();
    }

    /// This, or `other` if this is null.
    Argument or_else(const Argument &other) const { return info != nullptr ? *this : other; }

    const ITensor     *tensor = nullptr;
    const ITensorInfo *info   = nullptr;
};

using namespace axis_mappings;
using axis_mappings::image;

/// An image in the layout `layout_option`, whatever its info says. If that is UNKNOWN, an image in the layout
/// of `like`.
inline AxisMapping image(DataLayout layout_option, const Argument &like)
{
    AxisMapping mapping   = image(layout_option != DataLayout::UNKNOWN ? layout_option : like.layout());
    mapping.checks_layout = layout_option == DataLayout::UNKNOWN;
    return mapping;
}

/// One of a function's tensor parameters.
struct TensorParameter
{
    enum class Role
    {
        Input,
        Weights, ///< An input that may be packed.
        Output
    };

    /// Lets the argument be null.
    TensorParameter optional() &&
    {
        is_optional = true;
        return *this;
    }

    TensorParameter with_own_layout() &&
    {
        has_own_layout = true;
        return *this;
    }

    /// Sets what the function's options declare about the weights, in addition to their info.
    TensorParameter with_constness(Constness constness) &&
    {
        declared_constness = constness;
        return *this;
    }

    /// Whether run() sets its shape.
    bool takes_inferred_shape() const
    {
        return role == Role::Output && !is_also_read && argument.is_dynamic();
    }

    /// For messages: "weights", or "input 2".
    std::string get_name() const { return list_index < 0 ? name : name + (' ' + std::to_string(list_index)); }

    /// Prefixes the parameter's name to an error.
    template <typename StatusOrResult>
    StatusOrResult add_error_context(const StatusOrResult &result) const
    {
        return result ? result : arm_compute::add_error_context(get_name(), result);
    }

    /// The description of a tensor with `info` for this parameter, or an error that names the parameter.
    Result<TensorDesc> make_desc(const ITensorInfo &info) const
    {
        return add_error_context(to_tensor_desc(mapping, info, role == Role::Output));
    }

    Role        role;
    const char *name;
    Argument    argument;
    AxisMapping mapping;
    int         list_index         = -1; ///< Its index in a list of tensors, or -1.
    bool        is_optional        = false;
    Constness   declared_constness = Constness::Unstated;

    /// For an output: the function works in place on it, or accumulates into it.
    bool is_also_read = false;
    /// For an output: the function reorders dimensions, so the input's layout says nothing about it.
    bool has_own_layout = false;
    /// Whether the tensor was dynamic at configure().
    bool was_dynamic = false;

    /// A few U32 or S32 values from which the composite is built. They are read when weights would be packed.
    bool                is_value_input = false;
    std::optional<Dims> values{};
};

inline TensorParameter make_input(const char *name, Argument argument,
                                  const AxisMapping &mapping = any_shape())
{
    return {TensorParameter::Role::Input, name, argument, mapping};
}

inline TensorParameter make_weights(const char *name, Argument argument, const AxisMapping &mapping)
{
    return {TensorParameter::Role::Weights, name, argument, mapping};
}

inline TensorParameter make_value_input(const char *name, Argument argument, const AxisMapping &mapping)
{
    TensorParameter parameter = make_weights(name, argument, mapping);
    parameter.is_value_input  = true;
    return parameter;
}

inline TensorParameter make_output(const char *name, Argument argument,
                                   const AxisMapping &mapping = any_shape())
{
    return {TensorParameter::Role::Output, name, argument, mapping};
}
} // namespace arm_compute::functions
