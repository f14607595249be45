#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensorInfo.h"

namespace arm_compute
{
/// Metadata of a tensor that is not a sub-tensor. The default is empty, NCHW and resizable.
class TIDEPOOL_EXPORT TensorInfo final : public ITensorInfo
{
public:
    TensorInfo() = default;
    TensorInfo(const ITensorInfo &other);
    TensorInfo(Format format);
    TensorInfo(unsigned int width, unsigned int height, Format format);
    TensorInfo(const TensorShape &shape, Format format);
    TensorInfo(std::size_t num_channels, DataType type);
    TensorInfo(const TensorShape &shape, std::size_t num_channels, DataType type,
               DataLayout layout = DataLayout::NCHW);
    TensorInfo(const TensorShape &shape, std::size_t num_channels, DataType type,
               const QuantizationInfo &quantization);

    // These remove the padding, and keep other metadata such as the data layout.
    void init(Format format);
    void init(const TensorShape &shape, Format format);
    void init(std::size_t num_channels, DataType type);
    void init(const TensorShape &shape, std::size_t num_channels, DataType type);

    // These describe externally laid out memory, with explicit strides.
    void init(const TensorShape &shape, Format format, const Strides &strides_in_bytes,
              std::size_t offset_first_element_in_bytes, std::size_t total_size_in_bytes);
    void init(const TensorShape &shape, std::size_t num_channels, DataType type,
              const Strides &strides_in_bytes, std::size_t offset_first_element_in_bytes,
              std::size_t total_size_in_bytes);

    // These call init() and auto_padding(), and return the size in bytes.
    std::size_t init_auto_padding(const TensorShape &shape, Format format);
    std::size_t init_auto_padding(const TensorShape &shape, std::size_t num_channels, DataType type);

    std::unique_ptr<ITensorInfo> clone() const override { return std::make_unique<TensorInfo>(*this); }
};

TIDEPOOL_EXPORT bool operator==(const TensorInfo &lhs, const TensorInfo &rhs);

inline bool operator!=(const TensorInfo &lhs, const TensorInfo &rhs)
{
    return !(lhs == rhs);
}
} // namespace arm_compute
