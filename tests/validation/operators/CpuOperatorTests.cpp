// The parts of the CPU operators' contract that no function exposes: F16 weights beside F32 operands, and the
// scheduler as an argument of a run.
#include "arm_compute/core/Half.h"
#include "arm_compute/runtime/Scheduler.h"
#include "src/core/operators/Convolution.h"
#include "src/core/operators/Deconvolution.h"
#include "src/core/operators/Elementwise.h"
#include "src/core/operators/MatMul.h"
#include "src/cpu/Operators.h"
#include "tests/fixtures/Random.h"
#include "tests/support/Catch.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
struct alignas(64) CacheLine
{
    std::array<std::byte, 64> bytes;
};

std::vector<CacheLine> allocate_aligned(std::size_t size_bytes)
{
    return std::vector<CacheLine>(size_bytes / sizeof(CacheLine) + 1);
}

/// Multiples of 2^-24 that F16 represents exactly, over several binades and including subnormals.
std::vector<CacheLine> generate_fp16_values(const arm_compute::TensorDesc &desc, std::uint32_t seed)
{
    Random                 random(seed);
    std::vector<CacheLine> memory = allocate_aligned(desc.element_count() * desc.element_size());
    const View             view{memory.data()};
    for (Index index = 0; desc.is_present() && index < desc.element_count(); ++index)
    {
        const auto  mantissa = static_cast<float>(random.uniform_int(-2047, 2047));
        const float value    = std::ldexp(mantissa, random.uniform_int(-24, -11));
        if (desc.type == DataType::F16)
        {
            view.as<half>()[index] = value;
        }
        else
        {
            view.as<float>()[index] = value;
        }
    }
    return memory;
}

struct CpuRunResult
{
    std::vector<std::byte> output;
    std::size_t            packed_bytes = 0;
};

/// Runs on three threads with reproducible inputs. `descs` are dense in any axis order, and end with the
/// output.
CpuRunResult run_cpu_operator(Operator &op, std::vector<arm_compute::TensorDesc> descs, bool packs_weights,
                              IScheduler *scheduler = nullptr)
{
    CpuRunResult                        result;
    std::vector<std::vector<CacheLine>> buffers;
    std::vector<View>                   views;
    for (arm_compute::TensorDesc &desc : descs)
    {
        const auto index = static_cast<std::uint32_t>(views.size());
        buffers.push_back(desc.is_present() ? generate_fp16_values(desc, index + 1) : allocate_aligned(0));
        if (index == 1 && packs_weights)
        {
            const PackedFormat     format = op.get_packed_format(index, desc);
            std::vector<CacheLine> packed = allocate_aligned(format.bytes);
            op.pack(index, desc, {buffers.back().data()}, {packed.data()});
            buffers.back()      = std::move(packed);
            desc                = format.operand;
            result.packed_bytes = format.bytes;
        }
        views.push_back({desc.is_present() ? buffers.back().data() : nullptr});
    }
    std::vector<CacheLine> workspace = allocate_aligned(op.reshape(descs, 3));
    op.run(views, {{workspace.data()}, scheduler});
    const std::byte *const output = views.back().as<std::byte>();
    result.output.assign(output, output + descs.back().element_count() * descs.back().element_size());
    return result;
}

/// `descs` are all F32, with the weights second.
template <typename Attributes>
void check_fp16_weights(Attributes attributes, const std::vector<arm_compute::TensorDesc> &descs)
{
    std::vector fp16_descs = descs;
    fp16_descs[1].type     = DataType::F16;

    std::array<arm_compute::TensorDesc, 1> inferred;
    CHECK_FALSE(OpSchemaOf(attributes).infer(fp16_descs, inferred));
    attributes.allows_fp16_weights = true;
    REQUIRE(OpSchemaOf(attributes).infer(fp16_descs, inferred));
    CHECK(inferred.front().type == DataType::F32);

    for (const bool packs_weights : {true, false})
    {
        CAPTURE(packs_weights);
        const CpuRunResult expected = run_cpu_operator(*cpu::create(attributes), descs, packs_weights);
        const CpuRunResult actual   = run_cpu_operator(*cpu::create(attributes), fp16_descs, packs_weights);
        const bool         is_bit_identical = actual.output == expected.output;
        CHECK(is_bit_identical);
        // Bfloat16 has the same size for both weight types.
        if constexpr (requires { attributes.allows_bfloat16; })
        {
            if (attributes.allows_bfloat16)
            {
                continue;
            }
        }
        // A packed 3x3 kernel ends in a one-byte flag.
        CHECK(actual.packed_bytes == (expected.packed_bytes + 1) / 2);
    }
}

arm_compute::TensorDesc make_f32_desc(const arm_compute::Dims &shape, DataLayout layout = DataLayout::NCHW)
{
    return layout == DataLayout::NHWC ? make_nhwc_desc(DataType::F32, shape)
                                      : make_dense(DataType::F32, shape);
}

struct CountingScheduler final : IScheduler
{
    void         set_num_threads(unsigned int /*num_threads*/) override {}
    unsigned int num_threads() const override { return 3; }

    void run_workloads(std::vector<Workload> &workloads) override
    {
        std::ranges::for_each(workloads, [](const Workload &workload) { workload(ThreadInfo{}); });
        ++call_count;
    }

    int call_count = 0;
};
} // namespace

TEST_CASE("matrix multiplications with F16 weights equal those with F32 weights bit for bit",
          "[operators][dots]")
{
    // The row counts cover GEMV, conversion in the micro-kernel, and conversion per block.
    const Index rows            = GENERATE(1, 2, 5, 13, 100);
    const Index k               = GENERATE(3, 601);
    const bool  allows_bfloat16 = GENERATE(false, true);
    const Index columns         = 141;
    CAPTURE(rows, k, allows_bfloat16);
    const arm_compute::TensorDesc bias = make_f32_desc({columns});

    ops::FullyConnected fully_connected;
    fully_connected.allows_bfloat16 = allows_bfloat16;
    check_fp16_weights(fully_connected, {make_f32_desc({rows, 1, 1, k}), make_f32_desc({columns, k}), bias,
                                         make_f32_desc({rows, columns})});

    ops::Gemm gemm;
    gemm.alpha           = 0.5F;
    gemm.allows_bfloat16 = allows_bfloat16;
    check_fp16_weights(
        gemm, {make_f32_desc({rows, k}), make_f32_desc({k, columns}), bias, make_f32_desc({rows, columns})});

    ops::MatMul mat_mul;
    mat_mul.allows_bfloat16 = allows_bfloat16;
    check_fp16_weights(mat_mul, {make_f32_desc({2, rows, k}),
                                 make_f32_desc({2, k, columns}),
                                 bias,
                                 {},
                                 make_f32_desc({2, rows, columns})});
}

TEST_CASE("convolutions with F16 weights equal those with F32 weights bit for bit", "[operators][dots]")
{
    // These cover im2col, Winograd, pointwise and small groups.
    const DataLayout layout = GENERATE(DataLayout::NHWC, DataLayout::NCHW);
    const Index      kernel = GENERATE(1, 2, 3);
    const Index      groups = GENERATE(1, 7);
    const Index      side   = GENERATE(3, 17);
    CAPTURE(layout == DataLayout::NHWC, kernel, groups, side);
    // With one image per thread, NCHW runs the row-tile interface, as depth-first groups do.
    const Index                   images   = side > 3 ? 3 : 1;
    const Index                   channels = 70;
    const Index                   filters  = 77;
    const arm_compute::TensorDesc small    = make_f32_desc({images, channels, side, side}, layout);
    const arm_compute::TensorDesc large =
        make_f32_desc({images, filters, side + kernel - 1, side + kernel - 1}, layout);

    ops::Convolution convolution;
    convolution.layout                    = layout;
    convolution.groups                    = groups;
    const arm_compute::TensorDesc weights = make_f32_desc({channels, filters / groups, kernel, kernel});
    check_fp16_weights(convolution, {large, weights, make_f32_desc({channels}), {}, small});

    ops::Deconvolution deconvolution;
    deconvolution.layout = layout;
    deconvolution.groups = groups;
    check_fp16_weights(deconvolution, {small, weights, make_f32_desc({filters}), large});

    deconvolution.window.x.stride = deconvolution.window.y.stride = 2;
    const Index strided_side                                      = 2 * (side - 1) + kernel;
    check_fp16_weights(
        deconvolution,
        {small, weights, {}, make_f32_desc({images, filters, strided_side, strided_side}, layout)});
}

TEST_CASE("an F16 operator packs its weights as F16", "[operators][half]")
{
    const auto get_packed_bytes = [](const Operator &op, DataType type)
    { return op.get_packed_format(1, make_dense(type, {64, 256})).bytes; };
    CHECK(2 * get_packed_bytes(*cpu::create_fp16(ops::FullyConnected()), DataType::F16) ==
          get_packed_bytes(*cpu::create(ops::FullyConnected()), DataType::F32));
}

TEST_CASE("a CPU operator runs on the scheduler of its RunContext", "[operators]")
{
    const auto global        = std::make_shared<CountingScheduler>();
    const auto previous_type = Scheduler::get_type();
    Scheduler::set(global);

    const auto check =
        [&](const std::unique_ptr<Operator> &op, const std::vector<arm_compute::TensorDesc> &descs)
    {
        CountingScheduler own;
        global->call_count = 0;
        run_cpu_operator(*op, descs, false, &own);
        CHECK(own.call_count > 0);
        CHECK(global->call_count == 0);
        run_cpu_operator(*op, descs, false);
        CHECK(global->call_count == own.call_count);
    };
    const arm_compute::TensorDesc matrix      = make_f32_desc({300, 300});
    const arm_compute::TensorDesc fp16_matrix = make_dense(DataType::F16, matrix.shape);
    const arm_compute::TensorDesc image       = make_f32_desc({1, 32, 40, 40}, DataLayout::NHWC);
    check(cpu::create(ops::Arithmetic()), {matrix, matrix, matrix});
    check(cpu::create(ops::Gemm()), {matrix, matrix, {}, matrix});
    check(cpu::create_fp16(ops::Gemm()), {fp16_matrix, fp16_matrix, {}, fp16_matrix});
    check(cpu::create(ops::Convolution{ops::SlidingWindow(PadStrideInfo(1, 1, 1, 1)), 1, {}}),
          {image, make_f32_desc({32, 32, 3, 3}), {}, {}, image});
    Scheduler::set(previous_type);
}
} // namespace arm_compute::test
