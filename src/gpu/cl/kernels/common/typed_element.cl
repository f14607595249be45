// Loads and stores of elements whose type is a run-time argument.
#include "src/gpu/cl/kernels/common/raw_element.cl"

/// A BOOL loads as 0 or 1, and an F16 as its bits.
INLINE long load_integer(const global uchar *elements, int type, int offset)
{
    switch (type)
    {
        case type_s64:
            return ((const global long *)elements)[offset];
        case type_s32:
            return ((const global int *)elements)[offset];
        case type_u32:
            return ((const global uint *)elements)[offset];
        case type_s16:
            return ((const global short *)elements)[offset];
        case type_u16:
        case type_f16:
            return ((const global ushort *)elements)[offset];
        case type_s8:
            return ((const global char *)elements)[offset];
        case type_u8:
            return elements[offset];
        default:
            return elements[offset] != 0;
    }
}

/// Stores the low bits of `value`, or for a BOOL whether it is nonzero.
INLINE void store_integer(global uchar *elements, int type, int offset, long value)
{
    if (type == type_s64)
    {
        ((global long *)elements)[offset] = value;
    }
    else if (type == type_s32 || type == type_u32)
    {
        ((global uint *)elements)[offset] = (uint)value;
    }
    else if (type == type_f16 || type == type_s16 || type == type_u16)
    {
        ((global ushort *)elements)[offset] = (ushort)value;
    }
    else
    {
        elements[offset] = type == type_bool ? value != 0 : (uchar)value;
    }
}

/// A type that loads and stores elements of `type` bit for bit.
INLINE int get_raw_type(int type)
{
    return type == type_bool ? type_u8 : type;
}

/// Wraps `values` as a store and a load of `type` would. An F32 is treated as its bits, as an S32.
INLINE long4 wrap_to_type(long4 values, int type)
{
    switch (type)
    {
        case type_f32:
        case type_s32:
            return convert_long4(as_int4(convert_uint4(values)));
        case type_u32:
            return values & (long)UINT_MAX;
        case type_s16:
            return convert_long4(as_short4(convert_ushort4(values)));
        case type_u16:
        case type_f16:
            return values & (long)USHRT_MAX;
        case type_s8:
            return convert_long4(as_char4(convert_uchar4(values)));
        case type_u8:
            return values & (long)UCHAR_MAX;
        case type_bool:
            return -(values != 0L);
        default:
            return values;
    }
}

/// Whether four elements of up to 4 bytes take a single access.
INLINE bool is_single_access(const global uchar *address, int type, int stride, int count)
{
    return stride == 1 && count >= 4 && type != type_s64 && is_vector_aligned(type, address);
}

/// Loads the first `count` of four elements that are `stride` apart. The other lanes repeat the last one.
INLINE long4 load_integer4(const global uchar *elements, int type, int offset, int stride, int count)
{
    const int           element_size  = get_type_size(type);
    const global uchar *address       = elements + (long)offset * element_size;
    const int4          lane_offsets4 = min((int4)(0, 1, 2, 3), (int4)(count - 1)) * stride;
    if (element_size == 8)
    {
        const global long *longs = (const global long *)address;
        return (long4)(longs[lane_offsets4.s0], longs[lane_offsets4.s1], longs[lane_offsets4.s2],
                       longs[lane_offsets4.s3]);
    }
    const bool is_vector = is_single_access(address, type, stride, count);
#define LOAD_VEC4(Type)                                                                   \
    convert_uint4(is_vector ? *(const global Type##4 *)address                            \
                            : (Type##4)(((const global Type *)address)[lane_offsets4.s0], \
                                        ((const global Type *)address)[lane_offsets4.s1], \
                                        ((const global Type *)address)[lane_offsets4.s2], \
                                        ((const global Type *)address)[lane_offsets4.s3]))
    return wrap_to_type(convert_long4(element_size == 4   ? LOAD_VEC4(uint)
                                      : element_size == 2 ? LOAD_VEC4(ushort)
                                                          : LOAD_VEC4(uchar)),
                        type);
}

/// Stores the low bits of the first `count` lanes.
INLINE void store_integer4(global uchar *elements, int type, int offset, int stride, int count, long4 values)
{
    const int     element_size = get_type_size(type);
    global uchar *address      = elements + (long)offset * element_size;
    if (!is_single_access(address, type, stride, count))
    {
#pragma unroll 1
        for (int lane = 0; lane < min(count, 4); ++lane, values = values.s1230)
        {
            store_integer(address, type == type_f32 ? type_s32 : type, lane * stride, values.s0);
        }
    }
    else if (element_size == 4)
    {
        *(global uint4 *)address = convert_uint4(values);
    }
    else if (element_size == 2)
    {
        *(global ushort4 *)address = convert_ushort4(values);
    }
    else
    {
        *(global uchar4 *)address = convert_uchar4(type == type_bool ? wrap_to_type(values, type) : values);
    }
}

INLINE void copy_element(int type, const global uchar *src, int src_index, global uchar *dst, int dst_index)
{
    store_bits(load_bits(src, src_index, get_type_size(type)), dst, dst_index, get_type_size(type));
}
