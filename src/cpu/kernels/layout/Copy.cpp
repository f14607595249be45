#include "src/cpu/kernels/layout/Copy.h"

#include <cstring>

#include "src/cpu/kernels/common/Loops-inl.h"
#include "src/cpu/kernels/common/Simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// Rows of at least this size are faster with memcpy().
constexpr Index min_memcpy_bytes = 1024;

template <Index Size>
void copy_elements(Index rows, Index columns, const void *src, BlockStrides src_strides, void *dst,
                   BlockStrides dst_strides)
{
    for (Index row = 0; row < rows; ++row)
    {
        const std::byte *source      = static_cast<const std::byte *>(src) + row * src_strides.row * Size;
        std::byte       *destination = static_cast<std::byte *>(dst) + row * dst_strides.row * Size;
        for (Index column = 0; column < columns; ++column)
        {
            std::memcpy(destination + column * dst_strides.column * Size,
                        source + column * src_strides.column * Size, Size);
        }
    }
}

/// Copies to contiguous rows. With a constant stride the compiler vectorizes the broadcast, reversal or
/// subsampling.
template <Index Size, Index Stride>
void copy_with_stride(Index rows, Index columns, const void *src, Index src_stride, void *dst,
                      Index dst_stride)
{
    for (Index row = 0; row < rows; ++row)
    {
        const std::byte *source      = static_cast<const std::byte *>(src) + row * src_stride * Size;
        std::byte       *destination = static_cast<std::byte *>(dst) + row * dst_stride * Size;
        std::byte        first[Size];
        std::memcpy(first, source, Size);
        TIDEPOOL_INDEPENDENT
        for (Index column = 0; column < columns; ++column)
        {
            std::memcpy(destination + column * Size, Stride == 0 ? first : source + column * Stride * Size,
                        Size);
        }
    }
}

template <Index Size>
void copy_generic(Index rows, Index columns, const void *src, BlockStrides src_strides, void *dst,
                  BlockStrides dst_strides)
{
    constexpr Index min_vector_row_length = 8;
    const auto      run                   = [&](auto copy) HWY_ATTR
    { copy(rows, columns, src, src_strides.row, dst, dst_strides.row); };
    const bool is_vectorizable = dst_strides.column == 1 && columns >= min_vector_row_length;
    if (is_vectorizable && src_strides.column == -1)
    {
        return run(copy_with_stride<Size, -1>);
    }
    // try_copy_32bit() handles these strides for 4-byte elements, in short rows too.
    if constexpr (Size != sizeof(float))
    {
        if (is_vectorizable && (src_strides.column == 0 || src_strides.column == 2))
        {
            return run(src_strides.column == 0 ? copy_with_stride<Size, 0> : copy_with_stride<Size, 2>);
        }
    }
    if (rows > columns)
    {
        // The longer side goes in the inner loop.
        std::swap(rows, columns);
        std::swap(src_strides.row, src_strides.column);
        std::swap(dst_strides.row, dst_strides.column);
    }
    copy_elements<Size>(rows, columns, src, src_strides, dst, dst_strides);
}

#if HWY_TARGET != HWY_SCALAR
/// Loads four elements from every fourth source row, one row per 128-bit block.
template <typename D>
HWY_INLINE hn::Vec<D> load_vec4_blocks(D d, const float *src, Index src_stride)
{
    if constexpr (hn::MaxLanes(D()) == 4)
    {
        return hn::LoadU(d, src);
    }
    else
    {
        const hn::Half<D> half;
        return hn::Combine(
            d, load_vec4_blocks(half, src + static_cast<Index>(hn::MaxLanes(half)) * src_stride, src_stride),
            load_vec4_blocks(half, src, src_stride));
    }
}

/// Transposes `lanes` source rows of four elements. The loads cross the 128-bit blocks, so no shuffle has to.
HWY_INLINE void transpose_tile(const float *src, Index src_stride, float *dst, Index dst_stride)
{
    const Vector row0   = load_vec4_blocks(tag, src, src_stride);
    const Vector row1   = load_vec4_blocks(tag, src + src_stride, src_stride);
    const Vector row2   = load_vec4_blocks(tag, src + 2 * src_stride, src_stride);
    const Vector row3   = load_vec4_blocks(tag, src + 3 * src_stride, src_stride);
    const Vector low02  = hn::InterleaveLower(tag, row0, row2);
    const Vector low13  = hn::InterleaveLower(tag, row1, row3);
    const Vector high02 = hn::InterleaveUpper(tag, row0, row2);
    const Vector high13 = hn::InterleaveUpper(tag, row1, row3);
    store(hn::InterleaveLower(tag, low02, low13), dst);
    store(hn::InterleaveUpper(tag, low02, low13), dst + dst_stride);
    store(hn::InterleaveLower(tag, high02, high13), dst + 2 * dst_stride);
    store(hn::InterleaveUpper(tag, high02, high13), dst + 3 * dst_stride);
}

/// Requires at least 4 rows and `lanes` columns. The last tiles overlap the previous ones.
void transpose(Index rows, Index columns, const float *src, Index src_stride, float *dst, Index dst_stride)
{
    // Sixteen destination rows consume a whole cache line of each source row.
    constexpr Index block_rows = 16;
    for (Index block = 0; block < rows; block += block_rows)
    {
        for (Index next_column = 0; next_column < columns; next_column += lanes)
        {
            const Index column = std::min(next_column, columns - lanes);
            for (Index next_row = block; next_row < std::min(block + block_rows, rows); next_row += 4)
            {
                const Index row = std::min(next_row, rows - 4);
                transpose_tile(src + column * src_stride + row, src_stride, dst + row * dst_stride + column,
                               dst_stride);
            }
        }
    }
}

/// Interleaves 2, 3 or 4 rows, such as colour planes into pixels. `length` is at least one vector.
template <typename T>
void interleave(Index row_count, Index length, const T *src, Index src_stride, T *dst)
{
    const hn::ScalableTag<T> d;
    constexpr Index          width = hn::MaxLanes(d);
    for (Index next = 0; next < length; next += width)
    {
        const Index index    = std::min(next, length - width);
        const auto  load_row = [&](Index row) HWY_ATTR
        { return hn::LoadU(d, src + row * src_stride + index); };
        if (row_count == 2)
        {
            hn::StoreInterleaved2(load_row(0), load_row(1), d, dst + 2 * index);
        }
        else if (row_count == 3)
        {
            hn::StoreInterleaved3(load_row(0), load_row(1), load_row(2), d, dst + 3 * index);
        }
        else
        {
            hn::StoreInterleaved4(load_row(0), load_row(1), load_row(2), load_row(3), d, dst + 4 * index);
        }
    }
}

/// The side of the tile of 8-bit or 16-bit elements that is transposed in registers.
constexpr Index tile_side = 8;

/// Transposes a tile by interleaving rows n and n + 4 three times. The strides are in bytes.
template <typename T>
HWY_INLINE void transpose_small_tile(const std::uint8_t *src, Index src_stride, std::uint8_t *dst,
                                     Index dst_stride)
{
    const hn::Full128<T>                                    d;
    const hn::Full128<std::uint8_t>                         bytes;
    const hn::FixedTag<std::uint8_t, tile_side * sizeof(T)> row_tag;

    // A row of bytes fills half a vector, so a vector holds two rows after the first interleave.
    constexpr int        count = tile_side * sizeof(T) / 2;
    hn::Vec<decltype(d)> vectors[count];
    TIDEPOOL_UNROLL
    for (int index = 0; index < count; ++index)
    {
        const auto load_row = [&](int row) HWY_ATTR { return hn::LoadU(row_tag, src + row * src_stride); };
        if constexpr (sizeof(T) == 1)
        {
            vectors[index] = hn::InterleaveLower(d, hn::ZeroExtendVector(d, load_row(index)),
                                                 hn::ZeroExtendVector(d, load_row(index + count)));
        }
        else
        {
            vectors[index] = hn::BitCast(d, load_row(index));
        }
    }
    TIDEPOOL_UNROLL
    for (int remaining = count; remaining > 1; remaining /= 2)
    {
        hn::Vec<decltype(d)> previous[count];
        std::copy_n(vectors, count, previous);
        TIDEPOOL_UNROLL
        for (int index = 0; index < count / 2; ++index)
        {
            vectors[2 * index]     = hn::InterleaveLower(d, previous[index], previous[index + count / 2]);
            vectors[2 * index + 1] = hn::InterleaveUpper(d, previous[index], previous[index + count / 2]);
        }
    }
    TIDEPOOL_UNROLL
    for (int index = 0; index < count; ++index)
    {
        if constexpr (sizeof(T) == 1)
        {
            hn::StoreU(hn::LowerHalf(row_tag, vectors[index]), row_tag, dst + 2 * index * dst_stride);
            hn::StoreU(hn::UpperHalf(row_tag, vectors[index]), row_tag, dst + (2 * index + 1) * dst_stride);
        }
        else
        {
            hn::StoreU(hn::BitCast(bytes, vectors[index]), bytes, dst + index * dst_stride);
        }
    }
}

/// Requires at least one tile of rows and columns. The last tiles overlap the previous ones.
template <typename T>
void transpose_small_elements(Index rows, Index columns, const std::uint8_t *src, Index src_stride,
                              std::uint8_t *dst, Index dst_stride)
{
    constexpr Index size = sizeof(T);
    for (Index next_row = 0; next_row < rows; next_row += tile_side)
    {
        for (Index next_column = 0; next_column < columns; next_column += tile_side)
        {
            const Index row    = std::min(next_row, rows - tile_side);
            const Index column = std::min(next_column, columns - tile_side);
            transpose_small_tile<T>(src + (column * src_stride + row) * size, src_stride * size,
                                    dst + (row * dst_stride + column) * size, dst_stride * size);
        }
    }
}

/// Deinterleaves a row into three, such as pixels into colour planes. `length` is at least `lanes`.
void deinterleave3(Index length, const float *src, float *dst, Index dst_stride)
{
    for (Index next = 0; next < length; next += lanes)
    {
        const Index index = std::min(next, length - lanes);
        Vector      first;
        Vector      second;
        Vector      third;
        hn::LoadInterleaved3(tag, src + 3 * index, first, second, third);
        store(first, dst + index);
        store(second, dst + dst_stride + index);
        store(third, dst + 2 * dst_stride + index);
    }
}
#endif

/// Copies every second element, reading nothing past the last that it keeps.
HWY_INLINE void copy_even(const float *src, float *dst, Index count)
{
#if HWY_TARGET == HWY_SCALAR
    copy_elements<sizeof(float)>(1, count, src, {0, 2}, dst, {0, 1});
#else
    if (count > lanes)
    {
        for (Index index = 0; index + lanes < count; index += lanes)
        {
            store(hn::ConcatEven(tag, load(src + 2 * index + lanes), load(src + 2 * index)), dst + index);
        }
        const float *const last = src + 2 * (count - lanes) - 1;
        return store(hn::ConcatOdd(tag, load(last + lanes), load(last)), dst + count - lanes);
    }
    const Index  span = 2 * count - 1;
    const Vector low  = span >= lanes ? load(src) : TailVector{span}.load(src);
    const Vector high = span > lanes ? TailVector{span - lanes}.load(src + lanes) : low;
    const Vector even = hn::ConcatEven(tag, high, low);
    if (count == lanes)
    {
        store(even, dst);
    }
    else
    {
        TailVector{count}.store(even, dst);
    }
#endif
}

/// Copies 4-byte elements. Returns false if no vectorized path applies.
bool try_copy_32bit(Index rows, Index columns, const float *src, BlockStrides src_strides, float *dst,
                    Index dst_stride)
{
    if (src_strides.column == 1)
    {
        for (Index row = 0; row < rows; ++row)
        {
            copy_row(src + row * src_strides.row, dst + row * dst_stride, columns);
        }
        return true;
    }
    if (src_strides.column == 0 && columns > 0)
    {
        for (Index row = 0; row < rows; ++row)
        {
            const Vector value = splat(src[row * src_strides.row]);
            for_each_vector(columns, [&](Index index, auto access) HWY_ATTR
                            { access.store(value, dst + row * dst_stride + index); });
        }
        return true;
    }
    if (src_strides.column == 2 && columns > 0)
    {
        for (Index row = 0; row < rows; ++row)
        {
            copy_even(src + row * src_strides.row, dst + row * dst_stride, columns);
        }
        return true;
    }
#if HWY_TARGET != HWY_SCALAR
    if (src_strides.row == 1 && rows >= 4 && columns >= lanes)
    {
        transpose(rows, columns, src, src_strides.column, dst, dst_stride);
        return true;
    }
    if (src_strides.row == 1 && rows >= lanes && columns >= 2 && columns <= 4 && dst_stride == columns)
    {
        interleave(columns, rows, src, src_strides.column, dst);
        return true;
    }
    if (src_strides.row == 1 && columns >= lanes && rows == 3 && src_strides.column == rows)
    {
        deinterleave3(columns, src, dst, dst_stride);
        return true;
    }
#endif
    return false;
}

/// Copies 1-byte or 2-byte elements. Returns false if no vectorized path applies.
bool try_copy_8bit_or_16bit([[maybe_unused]] Index element_size, [[maybe_unused]] Index rows,
                            [[maybe_unused]] Index columns, [[maybe_unused]] const std::uint8_t *src,
                            [[maybe_unused]] BlockStrides src_strides, [[maybe_unused]] std::uint8_t *dst,
                            [[maybe_unused]] Index dst_stride)
{
#if HWY_TARGET != HWY_SCALAR
    if (src_strides.row == 1 && rows >= tile_side && columns >= tile_side)
    {
        (element_size == 1 ? transpose_small_elements<std::uint8_t>
                           : transpose_small_elements<std::uint16_t>)(rows, columns, src, src_strides.column,
                                                                      dst, dst_stride);
        return true;
    }
    if (element_size == 1 && src_strides.row == 1 && rows >= 4 * lanes && columns >= 2 && columns <= 4 &&
        dst_stride == columns)
    {
        interleave(columns, rows, src, src_strides.column, dst);
        return true;
    }
#endif
    return false;
}
} // namespace

void copy_block(Index element_size, Index rows, Index columns, const void *src, BlockStrides src_strides,
                void *dst, BlockStrides dst_strides)
{
    const bool has_dense_rows = src_strides.column == 1 && dst_strides.column == 1;
    if (has_dense_rows && (element_size != 4 || columns * element_size >= min_memcpy_bytes))
    {
        for (Index row = 0; row < rows; ++row)
        {
            std::memcpy(static_cast<std::byte *>(dst) + row * dst_strides.row * element_size,
                        static_cast<const std::byte *>(src) + row * src_strides.row * element_size,
                        columns * element_size);
        }
        return;
    }
    if (element_size == 4 && dst_strides.column == 1 &&
        try_copy_32bit(rows, columns, static_cast<const float *>(src), src_strides, static_cast<float *>(dst),
                       dst_strides.row))
    {
        return;
    }
    if (element_size <= 2 && dst_strides.column == 1 &&
        try_copy_8bit_or_16bit(element_size, rows, columns, static_cast<const std::uint8_t *>(src),
                               src_strides, static_cast<std::uint8_t *>(dst), dst_strides.row))
    {
        return;
    }
    const auto copy = element_size == 1   ? copy_generic<1>
                      : element_size == 2 ? copy_generic<2>
                      : element_size == 4 ? copy_generic<4>
                                          : copy_generic<8>;
    copy(rows, columns, src, src_strides, dst, dst_strides);
}

void sample_plane(const Plane &plane, StridedRange ys, StridedRange xs, float *dst, Index dst_stride)
{
    const Range rows    = find_in_bounds_steps(ys.begin, ys.stride, ys.count, plane.height);
    const Range columns = find_in_bounds_steps(xs.begin, xs.stride, xs.count, plane.width);
    if (rows.size() > 0 && columns.size() > 0)
    {
        const float *const src = plane.data + (ys.begin + rows.first * ys.stride) * plane.strides.row +
                                 (xs.begin + columns.first * xs.stride) * plane.strides.column;
        copy_block(sizeof(float), rows.size(), columns.size(), src,
                   {ys.stride * plane.strides.row, xs.stride * plane.strides.column},
                   dst + rows.first * dst_stride + columns.first, {dst_stride, 1});
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, copy_block,
                       (Index element_size, Index rows, Index columns, const void *src,
                        BlockStrides src_strides, void *dst, BlockStrides dst_strides),
                       (element_size, rows, columns, src, src_strides, dst, dst_strides));
TIDEPOOL_EXPORT_KERNEL(void, sample_plane,
                       (const Plane &plane, StridedRange ys, StridedRange xs, float *dst, Index dst_stride),
                       (plane, ys, xs, dst, dst_stride));
