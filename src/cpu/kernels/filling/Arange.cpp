#include "src/cpu/kernels/filling/Arange.h"

#include <cstring>

#include "src/cpu/kernels/common/Loops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
template <typename T>
Accumulator<T> load_unaligned(const void *element)
{
    T value;
    std::memcpy(&value, element, sizeof(T));
    return value;
}

/// Each element is computed independently, so that rounding errors do not accumulate.
template <typename T>
void write_typed_arange(Accumulator<T> start, Accumulator<T> step, Range indices, T *dst)
{
    // An extent fits in 32 bits, and vectors convert those to floats.
    for (auto index = static_cast<std::int32_t>(indices.first), end = static_cast<std::int32_t>(indices.last);
         index < end; ++index)
    {
        dst[index] = convert<T>(add(start, multiply(step, convert<Accumulator<T>>(index))));
    }
}
} // namespace

void write_arange(DataType type, const void *start, const void *step, Range indices, void *dst)
{
    dispatch_numeric_type(type,
                          [&]<typename T>(T)
                          {
                              write_typed_arange(load_unaligned<T>(start), load_unaligned<T>(step), indices,
                                                 static_cast<T *>(dst));
                          });
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, write_arange,
                       (DataType type, const void *start, const void *step, Range indices, void *dst),
                       (type, start, step, indices, dst));
