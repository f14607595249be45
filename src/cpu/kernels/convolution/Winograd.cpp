// The polynomials are evaluated at 0, +-p, +-1/p and infinity, with p near 1.6. The interpolation's divisors
// are all in the output transform, which leaves the weights' transform, the one that is repeated most, with
// no scaling.
#include "src/cpu/kernels/convolution/Winograd.h"

#include "src/cpu/kernels/convolution/Winograd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
constexpr double outer_point = 1.6;
constexpr double inner_point = 1 / outer_point;

HWY_INLINE Vector multiply_add(double factor, Vector value, Vector addend)
{
    return hn::MulAdd(splat(static_cast<float>(factor)), value, addend);
}

HWY_INLINE Vector multiply_subtract(double factor, Vector value, Vector minuend)
{
    return hn::NegMulAdd(splat(static_cast<float>(factor)), value, minuend);
}

/// These functors are the one-dimensional transforms.
struct InputTransform
{
    template <typename Get, typename Put>
    HWY_INLINE void operator()(const Get &get, const Put &put) const
    {
        constexpr double squares  = outer_point * outer_point + inner_point * inner_point;
        const Vector     d1       = get(1);
        const Vector     d2       = get(2);
        const Vector     d3       = get(3);
        const Vector     d4       = get(4);
        const auto       put_pair = [&](int index, double point, double other) HWY_ATTR
        {
            const Vector even = multiply_subtract(other * other, d2, d4);
            const Vector odd  = multiply_subtract(other * other, d1, d3);
            put(index, multiply_add(point, odd, even));
            put(index + 1, multiply_subtract(point, odd, even));
        };
        put(0, multiply_subtract(squares, d2, hn::Add(get(0), d4)));
        put_pair(1, outer_point, inner_point);
        put_pair(3, inner_point, outer_point);
        put(5, multiply_subtract(squares, d3, hn::Add(d1, get(5))));
    }
};

struct WeightTransform
{
    template <typename Get, typename Put>
    HWY_INLINE void operator()(const Get &get, const Put &put) const
    {
        const Vector g0       = get(0);
        const Vector g1       = get(1);
        const Vector g2       = get(2);
        const auto   put_pair = [&](int index, double point) HWY_ATTR
        {
            const Vector even = multiply_add(point * point, g2, g0);
            put(index, multiply_add(point, g1, even));
            put(index + 1, multiply_subtract(point, g1, even));
        };
        put(0, g0);
        put_pair(1, outer_point);
        put_pair(3, inner_point);
        put(5, g2);
    }
};

struct OutputTransform
{
    template <typename Get, typename Put>
    HWY_INLINE void operator()(const Get &get, const Put &put) const
    {
        constexpr double p           = outer_point;
        constexpr double q           = inner_point;
        constexpr double p_weight    = 1 / (2 * p * p * (p * p - q * q));
        constexpr double q_weight    = 1 / (2 * q * q * (q * q - p * p));
        const Vector     p_even      = hn::Add(get(1), get(2));
        const Vector     p_odd       = hn::Sub(get(1), get(2));
        const Vector     q_even      = hn::Add(get(3), get(4));
        const Vector     q_odd       = hn::Sub(get(3), get(4));
        const auto       multiply_by = [](double factor, Vector value) HWY_ATTR
        { return hn::Mul(splat(static_cast<float>(factor)), value); };
        put(0, multiply_add(p_weight, p_even, multiply_add(q_weight, q_even, get(0))));
        put(1, multiply_add(p_weight * p, p_odd, multiply_by(q_weight * q, q_odd)));
        put(2, multiply_add(p_weight * p * p, p_even, multiply_by(q_weight * q * q, q_even)));
        put(3, multiply_add(p_weight * p * p * p, p_odd, multiply_add(q_weight * q * q * q, q_odd, get(5))));
    }
};

} // namespace

bool is_tile_well_conditioned(const winograd::Square<const float *, points> &pixels, Index channels,
                              Index rows, Index columns)
{
    // At this ratio, the worst error measured on inputs parallel to the weights is 1.1e-5 * |weights| *
    // |window|, against a bound of 1e-4. On photos, ResNets have ratios of up to 4.5.
    constexpr float max_norm_ratio = 8;
    // Between these, the squares do not underflow and the transforms do not overflow.
    constexpr float min_squared_norm = 0x1p-80f;
    constexpr float max_squared_norm = 0x1p80f;

    // Squared norms, by lane: of the tile, and of each row's runs of three pixels.
    Vector tile_squares = splat(0);
    Vector run_squares[points][outputs];
    for (int y = 0; y < points; ++y)
    {
        Vector squares[points];
        std::fill_n(squares, points, splat(0));
        const auto accumulate = [&](Index channel, auto access) HWY_ATTR
        {
            TIDEPOOL_UNROLL
            for (int x = 0; x < points; ++x)
            {
                const Vector value = access.load(pixels[y][x] + channel);
                squares[x]         = hn::MulAdd(value, value, squares[x]);
            }
        };
        for_each_vector(channels, accumulate);
        TIDEPOOL_UNROLL
        for (int x = 0; x < outputs; ++x)
        {
            run_squares[y][x] = hn::Add(hn::Add(squares[x], squares[x + 1]), squares[x + 2]);
        }
        tile_squares = hn::Add(tile_squares, hn::Add(run_squares[y][0], run_squares[y][taps]));
    }

    float min_window = max_squared_norm;
    for (Index y = 0; y < rows; ++y)
    {
        for (Index x = 0; x < columns; ++x)
        {
            min_window = std::min(
                min_window,
                sum_lanes(hn::Add(hn::Add(run_squares[y][x], run_squares[y + 1][x]), run_squares[y + 2][x])));
        }
    }
    const float tile = sum_lanes(tile_squares);
    return tile >= min_squared_norm && tile <= max_squared_norm &&
           tile <= max_norm_ratio * max_norm_ratio * min_window;
}

void transform_input(const winograd::Square<const float *, points> &pixels, Index channels, Points<float> dst)
{
    const auto transform = [&](Index channel, auto access) HWY_ATTR
    {
        transform_2d<points>(
            InputTransform(), [&](int y, int x) HWY_ATTR { return access.load(pixels[y][x] + channel); },
            [&](int i, int j, Vector value) HWY_ATTR { store(value, dst.at(i, j) + channel); });
    };
    for_each_vector(channels, transform);
}

void transform_weights(GemmType type, const winograd::Square<const void *, taps> &weights, Index count, int i,
                       Points<float> dst)
{
    const Vector point =
        splat(static_cast<float>((i < 3 ? outer_point : inner_point) * (i % 2 == 1 ? 1 : -1)));
    const auto evaluate_at_point = [&](Vector top, Vector middle, Vector bottom) HWY_ATTR
    { return hn::MulAdd(hn::MulAdd(bottom, point, middle), point, top); };
    if (type == GemmType::F32xF16)
    {
        return transform_taps<half>(WeightTransform(), evaluate_at_point, weights, count, i, dst);
    }
    transform_taps<float>(WeightTransform(), evaluate_at_point, weights, count, i, dst);
}

void transform_output(const winograd::OutputTile &shared_tile)
{
    const winograd::OutputTile tile      = shared_tile;
    const auto                 transform = [&](Index channel, auto access) HWY_ATTR
    {
        Vector intermediate[outputs][points];
        transform_columns(
            OutputTransform(), [&](int i, int j) HWY_ATTR { return load(tile.products.at(i, j) + channel); },
            intermediate);
        const Vector bias         = tile.bias != nullptr ? access.load(tile.bias + channel) : splat(0);
        const auto   write_output = [&](Index y, int x, Vector value) HWY_ATTR
        {
            if (x < tile.columns)
            {
                value = hn::Add(value, bias);
                if (tile.residual[y] != nullptr)
                {
                    value =
                        hn::Add(value, access.load(tile.residual[y] + x * tile.residual_stride + channel));
                }
                access.store(clamp_vector(value, splat(tile.bounds.min), splat(tile.bounds.max)),
                             tile.output[y] + x * tile.output_stride + channel);
            }
        };
        transform_rows(OutputTransform(), intermediate, tile.rows, write_output);
    };
    for_each_vector(tile.channels, transform);
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL_AS(is_tile_well_conditioned, bool, winograd::is_tile_well_conditioned,
                          (const Square<const float *, points> &pixels, Index channels, Index rows,
                           Index columns),
                          (pixels, channels, rows, columns));
TIDEPOOL_EXPORT_KERNEL_AS(transform_input, void, winograd::transform_input,
                          (const Square<const float *, points> &pixels, Index channels, Points<float> dst),
                          (pixels, channels, dst));
TIDEPOOL_EXPORT_KERNEL_AS(transform_weights, void, winograd::transform_weights,
                          (GemmType type, const Square<const void *, taps> &weights, Index count, int i,
                           Points<float> dst),
                          (type, weights, count, i, dst));
TIDEPOOL_EXPORT_KERNEL_AS(transform_output, void, winograd::transform_output, (const OutputTile &tile),
                          (tile));
