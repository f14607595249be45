// The GEMM kernels' tilings, most of which are never selected for a small problem or on a device that is not
// a GPU.
#include "src/gpu/cl/operators/gemm/GemmVariants.h"
#include "src/runtime/cl/Context.h"
#include "tests/unit/graph/GraphFixture.h"

#include <cstdlib>
#include <random>

namespace arm_compute::test
{
namespace
{
struct ForcedTiling
{
    explicit ForcedTiling(const gpu::Tiling &tiling)
    {
        setenv("TIDEPOOL_CL_TILE", (tiling.name() + '!').c_str(), 1);
    }
    ForcedTiling(const ForcedTiling &)            = delete;
    ForcedTiling &operator=(const ForcedTiling &) = delete;
    ~ForcedTiling() { unsetenv("TIDEPOOL_CL_TILE"); }
};

/// `make(graph, tiling)` builds a graph and returns its feeds.
template <typename Make>
void check_each_tiling(gpu::GemmKernelKind kind, const Make &make)
{
    for (const gpu::Tiling &tiling : gpu::list_tilings(kind))
    {
        CAPTURE(tiling.name());
        const gpu::DeviceInfo &device_info = gpu::Context::get_current()->get_device_info();
        if (tiling.get_local_bytes() > static_cast<Index>(device_info.local_bytes) ||
            tiling.group_size() > static_cast<Index>(device_info.group_size))
        {
            WARN("skipped, as the device cannot run it");
            continue;
        }
        const ForcedTiling forced(tiling);
        GraphBuilder       g;
        const Feeds        feeds   = make(g, tiling);
        const bool         is_half = tiling.is_tensor_tile();
        Session            session{Model(
            g, Device::OpenCl,
            {.kernel_generation = false, .precision = is_half ? Precision::Float16 : Precision::Float32})};
        check_run(session, g, feeds, is_half ? fp16_graph_tolerance : 1e-5);
        CHECK(std::ranges::count(get_operation_names(session.plan()), "Conv+Clip > Conv") ==
              (kind == gpu::GemmKernelKind::ConvDepthwise ? 1 : 0));
    }
}

/// In NHWC, as a model that was trained in it has its images.
std::string add_nhwc_input(GraphBuilder &g, const std::string &name)
{
    return g("Transpose", {g.add_f32_input(name)}, {{"perm", {0, 3, 1, 2}}});
}
} // namespace

TEST_CASE("every GEMM tiling is correct with partial tiles, many K tiles and split-K", "[tilings]")
{
    const auto make = [](GraphBuilder &g, const gpu::Tiling &tiling)
    {
        const std::int64_t columns  = tiling.tile_n + 8;
        const std::int64_t k_size   = (tiling.stages + 1) * tiling.tile_k + 8;
        const std::int64_t channels = tiling.needs_vectors() ? 24 : 5;
        const std::string  residual = add_nhwc_input(g, "residual");
        g.mark_output(
            g("Relu", {g("Add", {g.add_conv(add_nhwc_input(g, "image"), channels, columns,
                                            tiling.requirement == gpu::Tiling::Requirement::OneTap ? 1 : 3),
                                 residual})}));
        g.mark_output(g("Add", {g("MatMul", {g.add_f32_input("rows", 2), g.add_weights({k_size, columns})}),
                                g.add_f32_input("addend", 2)}));
        g.mark_output(g("MatMul", {g.add_f32_input("items", 3), g.add_f32_input("others", 3)}));
        g.mark_output(g("MatMul", {g.add_f32_input("deep", 2), g.add_weights({4104, 3})}));
        const std::int64_t width = tiling.tile_m / 6 + 1;
        return Feeds{{"image", generate_random_floats({2, 3, width, channels})},
                     {"residual", generate_random_floats({2, 3, width, columns}, 1)},
                     {"rows", generate_random_floats({tiling.tile_m + 3, k_size}, 2)},
                     {"addend", generate_random_floats({tiling.tile_m + 3, columns}, 3)},
                     {"items", generate_random_floats({2, 3, 8}, 4)},
                     {"others", generate_random_floats({2, 8, 16}, 5)},
                     {"deep", generate_random_floats({2, 4104}, 6)}};
    };
    check_each_tiling(gpu::GemmKernelKind::Gemm, make);
}

TEST_CASE("every tiling of a fused convolution and depthwise convolution is correct over several patches",
          "[tilings]")
{
    const auto make = [](GraphBuilder &g, const gpu::Tiling &tiling)
    {
        const std::int64_t channels = tiling.tile_n + 6;
        g.mark_output(g.add_conv(g.add_clip(g.add_conv(add_nhwc_input(g, "image"), 72, channels, 1)),
                                 channels, channels, 3, channels));
        return Feeds{{"image", generate_random_floats({2, 14, 23, 72})}};
    };
    check_each_tiling(gpu::GemmKernelKind::ConvDepthwise, make);
}

TEST_CASE("a depthwise convolution shares a launch with the one before it, with any window up to 5x5", "[cl]")
{
    std::mt19937 engine;
    const auto   draw = [&](std::int64_t low, std::int64_t high)
    { return std::uniform_int_distribution(low, high)(engine); };
    for (int trial = 0; trial < 30; ++trial)
    {
        const std::int64_t height   = draw(1, 6);
        const std::int64_t width    = draw(1, 3);
        const std::int64_t dilation = draw(1, 2);
        const std::int64_t channels = draw(2, 40);
        const Attributes   window{{"group", channels},
                                  {"strides", {draw(1, 3), draw(1, 9)}},
                                  {"dilations", {std::int64_t{1}, dilation}},
                                  {"pads", {draw(0, 3), draw(0, 7), draw(0, 7), draw(0, 3)}}};
        GraphBuilder       g;
        const std::string  between =
            g("Relu", {g.add_conv(g.add_f32_input("x"), 3, channels, 2 * draw(0, 1) + 1)});
        g.mark_output(g.add_clip(g("Conv",
                                   {between, g.add_weights({channels, 1, height, width}),
                                    trial % 2 == 0 ? g.add_weights({channels}) : ""},
                                   window)));

        CAPTURE(trial);
        Session session{Model(g, Device::OpenCl)};
        check_run(session, g, {{"x", generate_random_floats({draw(1, 2), 3, draw(6, 20), draw(5, 30)})}});
        CHECK(std::ranges::count(get_operation_names(session.plan()), "Conv+Relu > Conv+Clip") ==
              (height <= 5 ? 1 : 0));
    }
}
} // namespace arm_compute::test
