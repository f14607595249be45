#include "utils/TensorBytes.h"

#include "src/core/ErrorFormat.h"
#include "utils/Utils.h"

namespace arm_compute::utils
{
namespace
{
/// Maps a tensor for its scope, unless it is mapped already.
class ScopedMap
{
public:
    explicit ScopedMap(ITensor &tensor) : _tensor(tensor), _was_mapped(tensor.buffer() != nullptr)
    {
        if (!_was_mapped)
        {
            map(tensor);
        }
        if (tensor.buffer() == nullptr)
        {
            throw_error("the tensor has no memory; allocate it, or acquire its memory group");
        }
    }

    ScopedMap(const ScopedMap &)            = delete;
    ScopedMap &operator=(const ScopedMap &) = delete;

    ~ScopedMap()
    {
        if (!_was_mapped)
        {
            unmap(_tensor);
        }
    }

private:
    ITensor &_tensor;
    bool     _was_mapped;
};

class DenseView final : public ITensor
{
public:
    DenseView(const ITensorInfo &like, const void *elements)
        : _info(like.tensor_shape(), like.num_channels(), like.data_type()), _elements(elements)
    {
    }

    ITensorInfo  *info() const override { return &_info; }
    ITensorInfo  *info() override { return &_info; }
    std::uint8_t *buffer() const override
    {
        return static_cast<std::uint8_t *>(const_cast<void *>(_elements));
    }

private:
    mutable TensorInfo _info;
    const void        *_elements;
};
} // namespace

void map([[maybe_unused]] ITensor &tensor, [[maybe_unused]] bool blocking)
{
#ifdef TIDEPOOL_OPENCL
    if (auto *const on_device = dynamic_cast<ICLTensor *>(&tensor))
    {
        on_device->map(blocking);
    }
#endif
}

void unmap([[maybe_unused]] ITensor &tensor)
{
#ifdef TIDEPOOL_OPENCL
    if (auto *const on_device = dynamic_cast<ICLTensor *>(&tensor))
    {
        on_device->unmap();
    }
#endif
}

std::string read_elements(ITensor &tensor)
{
    const ScopedMap scoped_map(tensor);
    std::string     elements(tensor.info()->tensor_shape().total_size() * tensor.info()->element_size(), 0);
    DenseView(*tensor.info(), elements.data()).copy_from(tensor);
    return elements;
}

void write_elements(ITensor &tensor, const void *elements)
{
    const ScopedMap scoped_map(tensor);
    tensor.copy_from(DenseView(*tensor.info(), elements));
}
} // namespace arm_compute::utils
