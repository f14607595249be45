// Loads and stores single elements of any type as raw bits. `size` is in bytes.
#include "src/gpu/cl/kernels/common/common.cl"

INLINE ulong load_bits(const global uchar *elements, int offset, int size)
{
    switch (size)
    {
        case 1:
            return elements[offset];
        case 2:
            return ((const global ushort *)elements)[offset];
        case 4:
            return ((const global uint *)elements)[offset];
        default:
            return ((const global ulong *)elements)[offset];
    }
}

/// Stores the low `size` bytes of `bits`.
INLINE void store_bits(ulong bits, global uchar *elements, int offset, int size)
{
    switch (size)
    {
        case 1:
            elements[offset] = bits;
            break;
        case 2:
            ((global ushort *)elements)[offset] = bits;
            break;
        case 4:
            ((global uint *)elements)[offset] = bits;
            break;
        default:
            ((global ulong *)elements)[offset] = bits;
    }
}
