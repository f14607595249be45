// Two-phase loads, for kernels that keep many in flight. A GPU stalls on a load where its result is first
// used. If that is a conversion under the load's own condition, the loads are serialized. So these kernels
// fetch raw bits under their conditions, and unpack them after all loads are issued.
//
// The compile-time constant `is_vector` means that four elements are contiguous and aligned. Zero bits unpack
// to 0.
#include "src/gpu/cl/kernels/common/common.cl"

INLINE uint fetch1(const global Element *src, int offset)
{
    return storage_type == type_f16 ? ((const global ushort *)src)[offset] : as_uint(load1(src, offset));
}

INLINE uint4 fetch_vector(const global Element *src)
{
    return storage_type == type_u8    ? (uint4)(*(const global uint *)src, 0, 0, 0)
           : storage_type == type_f16 ? (uint4)(*(const global uint2 *)src, 0, 0)
                                      : as_uint4(*(const global float4 *)src);
}

/// The offsets of four elements that are `stride` apart. Lanes from `count` on repeat the last valid one.
INLINE int4 get_lane_offsets(int stride, int count)
{
    return (int4)(0, min(1, count - 1), min(2, count - 1), min(3, count - 1)) * stride;
}

/// Whether the four elements at `address` are an aligned vector, and remain one along any strides whose
/// bitwise OR is `stride_bits`.
INLINE bool is_vector_access(const global Element *address, int stride, int count, int stride_bits)
{
    return count >= 4 && stride == 1 && stride_bits % 4 == 0 && is_vector_aligned(storage_type, address);
}

/// Without `is_vector`, the elements are at `offset` + `lanes`. A GPU adds ints faster than addresses.
INLINE uint4 fetch4(bool is_vector, const global Element *src, int offset, int4 lanes)
{
    return is_vector ? fetch_vector(src + offset)
                     : (uint4)(fetch1(src, offset + lanes.s0), fetch1(src, offset + lanes.s1),
                               fetch1(src, offset + lanes.s2), fetch1(src, offset + lanes.s3));
}

INLINE float4 unpack_bits(bool is_vector, uint4 bits)
{
    if (storage_type == type_f16)
    {
        const ushort4 fp16_bits = is_vector ? as_ushort4(bits.s01) : convert_ushort4(bits);
        return vloada_half4(0, (const private half *)&fp16_bits);
    }
    return as_float4(storage_type == type_u8 && is_vector ? convert_uint4(as_uchar4(bits.s0)) : bits);
}
