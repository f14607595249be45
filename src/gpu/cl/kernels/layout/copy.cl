// The strided copy kernels behind slicing, transposition, concatenation and weight packing.
#include "src/gpu/cl/kernels/common/raw_element.cl"
#include "src/gpu/cl/kernels/layout/CopyArguments.h"

#define COPY_RUN(type)                                                    \
    for (int index = 0; index < min(length, 4); ++index)                  \
    {                                                                     \
        ELEMENTS(type, dst)                                               \
        [dst_index + index * p.dst.column_stride] =                       \
            ELEMENTS(type, src)[src_index + index * p.src.column_stride]; \
    }

/// Copies up to four elements, in one access if both sides are contiguous and aligned.
INLINE void copy_16_bit(const global ushort *src, int src_stride, global ushort *dst, int dst_stride,
                        int length)
{
    if (length >= 4 && src_stride == 1 && dst_stride == 1 && is_vector_aligned(type_f16, src) &&
        is_vector_aligned(type_f16, dst))
    {
        *(global ushort4 *)dst = *(const global ushort4 *)src;
        return;
    }
    for (int index = 0; index < min(length, 4); ++index)
    {
        dst[index * dst_stride] = src[index * src_stride];
    }
}

/// A work-item copies four adjacent elements of a row.
kernel void copy_rows(const CopyArguments p, TENSOR(src), TENSOR(dst))
{
    int batch = get_global_id(0);
    if (get_global_id(0) >= p.count)
    {
        return;
    }
    const int column = 4 * fast_divmod(&batch, p.column_tiles);
    const int row    = fast_divmod(&batch, p.row_tiles);
    const int length = p.columns - column;
    const int src_index =
        compute_offset(&p.src.batch_axes, batch) + row * p.src.row_stride + column * p.src.column_stride;
    const int dst_index =
        compute_offset(&p.dst.batch_axes, batch) + row * p.dst.row_stride + column * p.dst.column_stride;
    switch (p.element_size)
    {
        case 1:
            COPY_RUN(uchar)
            break;
        case 2:
            copy_16_bit(ELEMENTS(ushort, src) + src_index, p.src.column_stride,
                        ELEMENTS(ushort, dst) + dst_index, p.dst.column_stride, length);
            break;
        case 4:
            store4(load4(ELEMENTS(float, src) + src_index, p.src.column_stride, length),
                   ELEMENTS(float, dst) + dst_index, p.dst.column_stride, length);
            break;
        default:
            COPY_RUN(uint2)
    }
}

/// The host chooses TILE_BITS for the size of the local memory.
#define TILE_ELEMENTS (1 << TILE_BITS)
/// The loads that a work-item has in flight. The largest work-group loads a tile in one such batch.
#define LOADS_IN_FLIGHT 8

/// A work-group's tile of a matrix.
typedef struct
{
    /// log2 of the tile's height and width.
    int row_bits;
    int column_bits;
    /// The rows and columns that lie within the matrix.
    int rows;
    int columns;
    /// Offsets of the first element.
    int src_index;
    int dst_index;
} Tile;

INLINE Tile locate_tile(const CopyArguments *p)
{
    Tile tile;
    tile.row_bits    = p->tile_row_bits;
    tile.column_bits = TILE_BITS - tile.row_bits;

    int       batch  = get_group_id(0);
    const int column = fast_divmod(&batch, p->column_tiles) << tile.column_bits;
    const int row    = fast_divmod(&batch, p->row_tiles) << tile.row_bits;
    tile.rows        = min(p->rows - row, 1 << tile.row_bits);
    tile.columns     = min(p->columns - column, 1 << tile.column_bits);
    tile.src_index =
        compute_offset(&p->src.batch_axes, batch) + row * p->src.row_stride + column * p->src.column_stride;
    tile.dst_index =
        compute_offset(&p->dst.batch_axes, batch) + row * p->dst.row_stride + column * p->dst.column_stride;
    return tile;
}

/// Rows are padded by one element in local memory, as an odd pitch avoids bank conflicts.
INLINE int get_local_index(Tile tile, int row, int column)
{
    return row * ((1 << tile.column_bits) + 1) + column;
}

/// Iterates over a work-item's element indices in a tile, in unrolled batches.
#define FOR_EACH_IN_TILE(tile_index)                                                                     \
    for (int batch_start = get_local_id(0), group_size = get_local_size(0); batch_start < TILE_ELEMENTS; \
         batch_start += LOADS_IN_FLIGHT * group_size)                                                    \
    _Pragma("unroll") for (int index = 0, tile_index = batch_start; index < LOADS_IN_FLIGHT;             \
                           ++index, tile_index += group_size)

/// `size` is a compile-time constant. Coordinates are clamped to the matrix, so no load is conditional.
ALWAYS_INLINE void read_tile(int size, const global uchar *src, const MatrixStrides *strides, Tile tile,
                             local uint *local_tile)
{
    FOR_EACH_IN_TILE(tile_index)
    {
        const int row    = tile_index & ((1 << tile.row_bits) - 1);
        const int column = tile_index >> tile.row_bits;
        const int offset = min(row, tile.rows - 1) * strides->row_stride +
                           min(column, tile.columns - 1) * strides->column_stride;
        local_tile[get_local_index(tile, row, column)] = load_bits(src, tile.src_index + offset, size);
    }
}

ALWAYS_INLINE void write_tile(int size, global uchar *dst, const MatrixStrides *strides, Tile tile,
                              const local uint *local_tile)
{
    FOR_EACH_IN_TILE(tile_index)
    {
        const int row    = tile_index >> tile.column_bits;
        const int column = tile_index & ((1 << tile.column_bits) - 1);
        if (row < tile.rows && column < tile.columns)
        {
            store_bits(local_tile[get_local_index(tile, row, column)], dst,
                       tile.dst_index + row * strides->row_stride + column * strides->column_stride, size);
        }
    }
}

/// For 2- or 4-byte elements whose source is contiguous along the rows' axis. A work-group transposes a tile
/// in local memory, so that both its reads and its writes are coalesced.
kernel void copy_transposed(const CopyArguments p, TENSOR(src), TENSOR(dst))
{
    local uint local_tile[TILE_ELEMENTS + TILE_ELEMENTS / min_tile_side];
    const Tile tile = locate_tile(&p);
    if (p.element_size == 2)
    {
        read_tile(2, ELEMENTS(uchar, src), &p.src, tile, local_tile);
    }
    else
    {
        read_tile(4, ELEMENTS(uchar, src), &p.src, tile, local_tile);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (p.element_size == 2)
    {
        write_tile(2, ELEMENTS(uchar, dst), &p.dst, tile, local_tile);
    }
    else
    {
        write_tile(4, ELEMENTS(uchar, dst), &p.dst, tile, local_tile);
    }
}
