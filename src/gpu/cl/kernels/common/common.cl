// Definitions that all kernels use. Kernels are OpenCL C 1.2 with no extension, and take every extent as an
// argument.
//
// A tensor spans fewer than 2^31 elements, so offsets within one are ints. A loop over an array in a struct
// is fully unrolled, as dynamic indexing would move the struct out of the registers.
#include "src/gpu/cl/kernels/common/KernelTypes.h"

/// The parameters for a View.
#define TENSOR(name) global uchar *name##_buffer, const ulong name##_offset
#define ELEMENTS(type, name) ((global type *)(name##_buffer + name##_offset))
#define PASS(name) name##_buffer, name##_offset
/// False for an absent optional operand.
#define IS_PRESENT(name) (name##_buffer != 0)

/// For functions with a local memory parameter. PoCL 3 miscompiles a kernel's local array in one that is not
/// inlined.
#define ALWAYS_INLINE static inline __attribute__((always_inline))
// On a GPU a call would move its structs out of the registers. On other devices forced inlining triples the
// build time.
#ifdef IS_GPU
#define INLINE ALWAYS_INLINE
#else
#define INLINE static inline
#endif
#ifndef OUT_OF_LINE
#define OUT_OF_LINE static __attribute__((noinline, unused))
#endif

// Unlike fmin() and fmax(), these propagate NaN from either operand.
INLINE float4 compute_minimum(float4 lhs, float4 rhs)
{
    return select(rhs, lhs, (lhs < rhs) | isnan(lhs));
}

INLINE float4 compute_maximum(float4 lhs, float4 rhs)
{
    return select(rhs, lhs, (lhs > rhs) | isnan(lhs));
}

INLINE float reduce_max4(float4 x)
{
    return fmax(fmax(x.s0, x.s1), fmax(x.s2, x.s3));
}

INLINE float reduce_sum4(float4 x)
{
    return (x.s0 + x.s1) + (x.s2 + x.s3);
}

/// `dividend` must not be negative.
INLINE int fast_divide(int dividend, FastDivisor divisor)
{
    return (mul_hi((uint)dividend, divisor.multiplier) + dividend) >> (32 - clz(divisor.value - 1));
}

/// Returns the remainder, and replaces `*dividend` with the quotient.
INLINE int fast_divmod(int *dividend, FastDivisor divisor)
{
    const int original = *dividend;
    *dividend          = fast_divide(original, divisor);
    return original - *dividend * divisor.value;
}

/// The offset, in elements, of the element at `linear_index`.
INLINE int compute_offset(const StridedAxes *axes, int linear_index)
{
    int offset = 0;
#pragma unroll
    for (int axis = 0; axis < max_axes - 1; ++axis)
    {
        if (axis + 1 == axes->rank)
        {
            return offset + linear_index * axes->strides[axis];
        }
        offset += fast_divmod(&linear_index, axes->extents[axis]) * axes->strides[axis];
    }
    return offset + linear_index * axes->strides[max_axes - 1];
}

// Floats are stored as type_f32 or type_f16, and always computed as float. FP16 loads and stores need no
// extension. A type_u8 value is carried in the low bits of a float. In these functions `type` is a
// compile-time constant.

INLINE float load_as(int type, const global void *src, int offset)
{
    return type == type_u8    ? as_float((uint)((const global uchar *)src)[offset])
           : type == type_f16 ? vload_half(0, (const global half *)src + offset)
                              : ((const global float *)src)[offset];
}

INLINE void store_as(int type, float value, global void *dst, int offset)
{
    if (type == type_u8)
    {
        ((global uchar *)dst)[offset] = as_uint(value);
    }
    else if (type == type_f16)
    {
        vstore_half_rte(value, 0, (global half *)dst + offset);
    }
    else
    {
        ((global float *)dst)[offset] = value;
    }
}

INLINE size_t get_type_size(int type)
{
    return type == type_f32 || type == type_s32 || type == type_u32   ? 4
           : type == type_f16 || type == type_s16 || type == type_u16 ? 2
           : type == type_s64                                         ? 8
                                                                      : 1;
}

INLINE bool is_vector_aligned(int type, const global void *address)
{
    return ((size_t)address & (4 * get_type_size(type) - 1)) == 0;
}

INLINE float4 load_aligned_as(int type, const global void *src)
{
    return type == type_u8    ? as_float4(convert_uint4(*(const global uchar4 *)src))
           : type == type_f16 ? vloada_half4(0, (const global half *)src)
                              : *(const global float4 *)src;
}

/// Loads the first `count` of four elements that are `stride` apart. The other lanes are 0.
INLINE float4 gather4_as(int type, const global void *src, int stride, int count)
{
    return (float4)(count > 0 ? load_as(type, src, 0) : 0, count > 1 ? load_as(type, src, stride) : 0,
                    count > 2 ? load_as(type, src, 2 * stride) : 0,
                    count > 3 ? load_as(type, src, 3 * stride) : 0);
}

/// As gather4_as(), but in one access if the elements are contiguous and aligned, which vload4() does not
/// guarantee.
INLINE float4 load4_as(int type, const global void *src, int stride, int count)
{
    if (stride == 1 && count >= 4 && is_vector_aligned(type, src))
    {
        return load_aligned_as(type, src);
    }
    return gather4_as(type, src, stride, count);
}

INLINE void store_aligned_as(int type, float4 values, global void *dst)
{
    if (type == type_u8)
    {
        *(global uchar4 *)dst = convert_uchar4(as_uint4(values));
    }
    else if (type == type_f16)
    {
        vstorea_half4_rte(values, 0, (global half *)dst);
    }
    else
    {
        *(global float4 *)dst = values;
    }
}

/// Stores the first `count` lanes. `count` is at least 1.
INLINE void store4_as(int type, float4 values, global void *dst, int stride, int count)
{
    if (stride == 1 && count >= 4 && is_vector_aligned(type, dst))
    {
        store_aligned_as(type, values, dst);
        return;
    }
    store_as(type, values.s0, dst, 0);
    if (count > 1)
    {
        store_as(type, values.s1, dst, stride);
    }
    if (count > 2)
    {
        store_as(type, values.s2, dst, 2 * stride);
    }
    if (count > 3)
    {
        store_as(type, values.s3, dst, 3 * stride);
    }
}

// A program is built for one storage type, the element type of its tensors.
#if defined(STORAGE_INT8)
#define Element uchar
#define storage_type type_u8
#elif defined(STORAGE_FP16)
#define Element half
#define storage_type type_f16
#else
#define Element float
#define storage_type type_f32
#endif
#define storage_size get_type_size(storage_type)

INLINE float load1(const global Element *src, int offset)
{
    return load_as(storage_type, src, offset);
}

INLINE void store1(float value, global Element *dst, int offset)
{
    store_as(storage_type, value, dst, offset);
}

INLINE float4 load4(const global Element *src, int stride, int count)
{
    return load4_as(storage_type, src, stride, count);
}

INLINE void store4(float4 values, global Element *dst, int stride, int count)
{
    store4_as(storage_type, values, dst, stride, count);
}
