// Tensor metadata: shape, data type, data layout, strides and padding.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/Strides.h"
#include "arm_compute/core/Types.h"
#include "arm_compute/core/Utils.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace arm_compute
{
/// The common part of TensorInfo and SubTensorInfo. A sub-tensor has its own shape and shares the rest with
/// its parent.
///
/// No setter moves or reallocates memory. A function's run() checks that the tensor still fits its buffer.
class TIDEPOOL_EXPORT ITensorInfo
{
public:
    using TensorDimsState = std::array<int, MAX_DIMS>;
    using Id              = std::int32_t;

    static constexpr Id invalid_tensor_id = 0;

    static constexpr std::int32_t get_dynamic_state_value() { return -1; }
    static constexpr std::int32_t get_static_state_value() { return 0; }

    virtual ~ITensorInfo() = default;

    virtual std::unique_ptr<ITensorInfo> clone() const = 0;

    // Shape and type. Changing one recomputes the strides and the size, and keeps the padding.
    ITensorInfo &set_tensor_shape(const TensorShape &shape);
    ITensorInfo &set_data_type(DataType type);
    /// Sets the number of scalars per element, nearly always 1. This is not the C dimension.
    ITensorInfo &set_num_channels(int channels);
    ITensorInfo &set_format(Format format);

    const TensorShape &tensor_shape() const { return _shape; }
    std::size_t        dimension(std::size_t index) const { return _shape[index]; }
    /// Returns the index of `dimension` in this data layout, not its extent.
    std::size_t dimension(DataLayoutDimension dimension) const;
    std::size_t num_dimensions() const { return _shape.num_dimensions(); }
    DataType    data_type() const { return storage().type; }
    std::size_t num_channels() const { return storage().channels; }
    Format      format() const { return storage().format; }
    std::size_t element_size() const { return data_size_from_type(data_type()) * num_channels(); }

    // Other metadata. Setting the data layout does not permute the shape.
    ITensorInfo &set_data_layout(const DataLayout &layout);
    ITensorInfo &set_quantization_info(const QuantizationInfo &quantization);
    ITensorInfo &set_are_values_constant(bool are_constant);
    ITensorInfo &set_is_resizable(bool is_resizable);
    ITensorInfo &set_id(Id id);
    void         set_valid_region(const ValidRegion &region) { _valid_region = region; }

    DataLayout              data_layout() const { return storage().layout; }
    const QuantizationInfo &quantization_info() const { return storage().quantization; }
    /// Unstated until set_are_values_constant() is called.
    Constness constness() const { return storage().constness; }
    bool      are_values_constant() const { return constness() != Constness::Variable; }
    /// False from allocate() or import_memory() until free().
    bool        is_resizable() const { return storage().is_resizable; }
    Id          id() const { return _id; }
    bool        has_valid_id() const { return _id != invalid_tensor_id; }
    ValidRegion valid_region() const { return _valid_region.value_or(ValidRegion(Coordinates(), _shape)); }

    /// Marks each dimension as dynamic or static. validate() and configure() defer the checks of a dynamic
    /// dimension to run(), and those of every dimension if the shape is empty. run() infers the extents of an
    /// output's dynamic dimensions.
    ///
    /// Throws unless each value of `state` is get_dynamic_state_value() or get_static_state_value().
    ITensorInfo &set_tensor_dims_state(const TensorDimsState &state);
    /// Marks all the dimensions as dynamic, or all as static.
    ITensorInfo           &set_dynamic(bool is_dynamic);
    const TensorDimsState &tensor_dims_state() const { return _dims_state; }
    /// Whether any dimension is dynamic.
    bool is_dynamic() const;

    /// Extends the padding on each side to at least `padding` elements, and returns whether any side grew.
    /// Growing throws unless the tensor is resizable and its padding is unlocked.
    bool extend_padding(const PaddingSize &padding);
    /// Extends the padding to 36 elements on the right and 4 on the other sides.
    bool         auto_padding();
    ITensorInfo &reset_padding();
    ITensorInfo &set_lock_paddings(bool is_locked);

    PaddingSize padding() const { return storage().padding; }
    bool        has_padding() const { return !padding().empty(); }
    bool        lock_paddings() const { return storage().is_padding_locked; }

    ITensorInfo &set_offset_first_element_in_bytes(std::size_t offset);

    const Strides &strides_in_bytes() const { return storage().strides; }
    std::size_t    offset_first_element_in_bytes() const;
    std::ptrdiff_t offset_element_in_bytes(const Coordinates &position) const;
    /// Buffer size in bytes, including padding. Saturates at SIZE_MAX.
    std::size_t total_size() const { return storage().total_size; }

    /// False for a sub-tensor that exceeds its parent's current shape.
    bool fits_parent() const;

protected:
    /// The metadata that a sub-tensor shares with its parent.
    struct Storage
    {
        DataType         type     = DataType::UNKNOWN;
        std::size_t      channels = 0;
        Format           format   = Format::UNKNOWN;
        DataLayout       layout   = DataLayout::NCHW;
        QuantizationInfo quantization;
        Constness        constness         = Constness::Unstated;
        bool             is_resizable      = true;
        bool             is_padding_locked = false;
        PaddingSize      padding;
        Strides          strides;
        std::size_t      first_element = 0;
        std::size_t      total_size    = 0;
    };

    ITensorInfo()                                   = default;
    ITensorInfo(const ITensorInfo &)                = default;
    ITensorInfo(ITensorInfo &&) noexcept            = default;
    ITensorInfo &operator=(const ITensorInfo &)     = default;
    ITensorInfo &operator=(ITensorInfo &&) noexcept = default;

    /// Makes this a view of `parent` that starts at `origin`.
    void attach(ITensorInfo *parent, const Coordinates &origin, bool extends_parent);
    /// Updates a view's parent pointer. It does not write if `parent` is unchanged, so threads may share a
    /// view.
    void set_parent(ITensorInfo *parent)
    {
        if (_parent != parent)
        {
            _parent = parent;
        }
    }
    /// Detaches a view from its parent, keeping its strides and first-element offset.
    void detach();

    const Storage &storage() const { return _parent != nullptr ? _parent->storage() : _storage; }
    Storage       &storage() { return _parent != nullptr ? _parent->storage() : _storage; }

private:
    void update_strides();

    TensorShape                _shape;
    Storage                    _storage;
    std::optional<ValidRegion> _valid_region;
    TensorDimsState            _dims_state{};
    Id                         _id     = invalid_tensor_id;
    ITensorInfo               *_parent = nullptr;
    Coordinates                _origin;
    bool                       _extends_parent = false;
};
} // namespace arm_compute
