#include "arm_compute/core/ITensorInfo.h"

#include "arm_compute/core/Helpers.h"
#include "src/core/ErrorFormat.h"
#include "src/core/Saturating.h"

namespace arm_compute
{
ITensorInfo &ITensorInfo::set_tensor_shape(const TensorShape &shape)
{
    _shape = shape;
    _valid_region.reset();
    if (_parent == nullptr)
    {
        update_strides();
    }
    else if (_extends_parent && shape.total_size() != 0 && !fits_parent())
    {
        TensorShape extended = _parent->tensor_shape();
        for (std::size_t index = 0; index < MAX_DIMS; ++index)
        {
            extended.set(index, std::max(extended[index], shape[index] + _origin[index]));
        }
        _parent->set_tensor_shape(extended);
    }
    return *this;
}

ITensorInfo &ITensorInfo::set_data_type(DataType type)
{
    const std::size_t previous_size = element_size();
    storage().type                  = type;
    storage().format                = Format::UNKNOWN;
    if (element_size() != previous_size)
    {
        update_strides();
    }
    return *this;
}

ITensorInfo &ITensorInfo::set_num_channels(int channels)
{
    const std::size_t previous_size = element_size();
    storage().channels              = channels;
    storage().format                = Format::UNKNOWN;
    if (element_size() != previous_size)
    {
        update_strides();
    }
    return *this;
}

ITensorInfo &ITensorInfo::set_format(Format format)
{
    set_data_type(data_type_from_format(format));
    set_num_channels(static_cast<int>(num_channels_from_format(format)));
    storage().format = format;
    return *this;
}

std::size_t ITensorInfo::dimension(DataLayoutDimension dimension) const
{
    return get_data_layout_dimension_index(data_layout(), dimension);
}

ITensorInfo &ITensorInfo::set_data_layout(const DataLayout &layout)
{
    storage().layout = layout;
    return *this;
}

ITensorInfo &ITensorInfo::set_quantization_info(const QuantizationInfo &quantization)
{
    storage().quantization = quantization;
    return *this;
}

ITensorInfo &ITensorInfo::set_are_values_constant(bool are_constant)
{
    storage().constness = are_constant ? Constness::Constant : Constness::Variable;
    return *this;
}

ITensorInfo &ITensorInfo::set_is_resizable(bool is_resizable)
{
    storage().is_resizable = is_resizable;
    return *this;
}

ITensorInfo &ITensorInfo::set_id(Id id)
{
    _id = id;
    return *this;
}

ITensorInfo &ITensorInfo::set_tensor_dims_state(const TensorDimsState &state)
{
    for (const int value : state)
    {
        TIDEPOOL_THROW_IF(value != get_dynamic_state_value() && value != get_static_state_value(),
                          "set_tensor_dims_state: the state holds {}, but each value must be {} (dynamic) or "
                          "{} (static)",
                          value, get_dynamic_state_value(), get_static_state_value());
    }
    _dims_state = state;
    return *this;
}

ITensorInfo &ITensorInfo::set_dynamic(bool is_dynamic)
{
    _dims_state.fill(is_dynamic ? get_dynamic_state_value() : get_static_state_value());
    return *this;
}

bool ITensorInfo::is_dynamic() const
{
    return std::ranges::contains(_dims_state, get_dynamic_state_value());
}

bool ITensorInfo::extend_padding(const PaddingSize &padding)
{
    const PaddingSize current = storage().padding;
    const PaddingSize extended(std::max(current.top, padding.top), std::max(current.right, padding.right),
                               std::max(current.bottom, padding.bottom),
                               std::max(current.left, padding.left));
    if (extended == current)
    {
        return false;
    }
    TIDEPOOL_THROW_IF(!is_resizable() || lock_paddings(), "extend_padding: {}",
                      is_resizable() ? "the tensor's paddings are locked"
                                     : "the tensor is not resizable; add padding before allocate()");
    storage().padding = extended;
    update_strides();
    return true;
}

bool ITensorInfo::auto_padding()
{
    const unsigned int vertical = num_dimensions() < 2 ? 0 : 4;
    return extend_padding(PaddingSize(vertical, 36, vertical, 4));
}

ITensorInfo &ITensorInfo::reset_padding()
{
    storage().padding = PaddingSize();
    update_strides();
    return *this;
}

ITensorInfo &ITensorInfo::set_lock_paddings(bool is_locked)
{
    storage().is_padding_locked = is_locked;
    return *this;
}

ITensorInfo &ITensorInfo::set_offset_first_element_in_bytes(std::size_t offset)
{
    storage().first_element = offset;
    return *this;
}

std::size_t ITensorInfo::offset_first_element_in_bytes() const
{
    return _parent != nullptr ? _parent->offset_element_in_bytes(_origin) : _storage.first_element;
}

std::ptrdiff_t ITensorInfo::offset_element_in_bytes(const Coordinates &position) const
{
    const Strides &strides = strides_in_bytes();
    // Unsigned arithmetic wraps, which gives the right answer for positions in the padding too.
    return static_cast<std::ptrdiff_t>(std::inner_product(position.begin(), position.end(), strides.begin(),
                                                          offset_first_element_in_bytes()));
}

bool ITensorInfo::fits_parent() const
{
    if (_parent == nullptr)
    {
        return true;
    }
    for (std::size_t index = 0; index < MAX_DIMS; ++index)
    {
        if (saturating_add(_origin[index], _shape[index]) > _parent->dimension(index))
        {
            return false;
        }
    }
    return _parent->fits_parent();
}

void ITensorInfo::attach(ITensorInfo *parent, const Coordinates &origin, bool extends_parent)
{
    _parent         = parent;
    _origin         = origin;
    _extends_parent = extends_parent;
}

void ITensorInfo::detach()
{
    if (_parent != nullptr)
    {
        _storage               = storage();
        _storage.first_element = offset_first_element_in_bytes();
        attach(nullptr, Coordinates(), false);
    }
}

void ITensorInfo::update_strides()
{
    if (_parent != nullptr)
    {
        _parent->update_strides();
        return;
    }
    const PaddingSize                      &padding = _storage.padding;
    const std::array<std::size_t, MAX_DIMS> added{std::size_t{padding.left} + padding.right,
                                                  std::size_t{padding.top} + padding.bottom};

    Strides     strides;
    std::size_t bytes = element_size();
    for (std::size_t index = 0; index < MAX_DIMS; ++index)
    {
        if (index < std::max<std::size_t>(num_dimensions(), 2) || _shape[index] > 1)
        {
            strides.set(index, bytes);
        }
        bytes = saturating_multiply(bytes, saturating_add(_shape[index], added[index]));
    }
    _storage.strides       = strides;
    _storage.first_element = padding.left * strides[0] + padding.top * strides[1];
    _storage.total_size    = bytes;
}
} // namespace arm_compute
