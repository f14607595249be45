// The call protocol, and the plans that groups get from the two lifetime managers.
#include "arm_compute/runtime/BlobLifetimeManager.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "arm_compute/runtime/OffsetMemoryPool.h"
#include "arm_compute/runtime/PoolManager.h"
#include "tests/support/Catch.h"
#include "tests/support/ManagerScenarios.h"

#include <cmath>
#include <random>
#include <sstream>

namespace arm_compute::test::runtime_fixture
{
namespace
{
static_assert(std::is_same_v<OffsetLifetimeManager::info_type, BlobInfo>);

std::size_t get_info_bytes(IMemoryManager &manager)
{
    if (const auto *offsets = dynamic_cast<OffsetLifetimeManager *>(manager.lifetime_manager()))
    {
        return offsets->info().size;
    }
    std::size_t bytes = 0;
    for (const BlobInfo &blob : dynamic_cast<BlobLifetimeManager &>(*manager.lifetime_manager()).info())
    {
        bytes += blob.size;
    }
    return bytes;
}

/// The largest difference between `result` and the normalization of generate_pattern() across three channels.
double compute_normalization_error(const Values &result, const TensorShape &shape)
{
    const Values      input = generate_pattern(shape);
    const std::size_t plane = shape.total_size_lower(2);
    double            error = 0;
    for (std::size_t index = 0; index < input.size(); ++index)
    {
        const double below    = index >= plane ? input[index - plane] : 0;
        const double above    = index + plane < input.size() ? input[index + plane] : 0;
        const double here     = input[index];
        const double squares  = below * below + here * here + above * above;
        const double distance = std::abs(result[index] - here / std::sqrt(1 + 0.0001 / 3 * squares));
        error                 = distance <= error ? error : distance;
        if (std::isnan(error))
        {
            break;
        }
    }
    return error;
}

/// A normalization whose tensors come from one manager and whose scratch comes from another.
struct Normalization
{
    explicit Normalization(MappingType type)
        : cross(make_manager(type)), internal(make_manager(type)), layer(internal)
    {
        group = MemoryGroup(cross);
    }

    void plan(const TensorShape &shape)
    {
        for (Tensor *tensor : {&source, &destination})
        {
            tensor->info()->set_tensor_shape(shape).set_is_resizable(true);
            group.manage(tensor);
        }
        layer.configure(&source, &destination, cross_map_normalization);
        for (Tensor *tensor : {&source, &destination})
        {
            CHECK(tensor->info()->is_resizable());
            tensor->allocator()->allocate();
            CHECK_FALSE(tensor->info()->is_resizable());
        }
    }

    void populate_run_and_clear()
    {
        for (const auto &manager : {cross, internal})
        {
            manager->populate(allocator, 1);
            CHECK(manager->lifetime_manager()->are_all_finalized());
            CHECK(manager->pool_manager()->num_pools() == 1);
        }
        group.acquire();
        write_pattern(source);
        layer.run();
        CHECK(compute_normalization_error(read_values(destination), source.info()->tensor_shape()) < 1e-6);
        group.release();
        for (const auto &manager : {cross, internal})
        {
            manager->clear();
            CHECK(manager->lifetime_manager()->are_all_finalized());
            CHECK(manager->pool_manager()->num_pools() == 0);
        }
    }

    /// The bytes in the cross manager's info() and the internal one's, after a whole cycle at that shape.
    std::pair<std::size_t, std::size_t> run_and_get_info_bytes(const TensorShape &shape)
    {
        plan(shape);
        populate_run_and_clear();
        return {get_info_bytes(*cross), get_info_bytes(*internal)};
    }

    Allocator                       allocator;
    std::shared_ptr<IMemoryManager> cross;
    std::shared_ptr<IMemoryManager> internal;
    MemoryGroup                     group;
    Tensor                          source      = make_unallocated_tensor(TensorShape(1));
    Tensor                          destination = make_unallocated_tensor(TensorShape(1));
    NENormalizationLayer            layer;
};

/// Gives `group` a tensor for each buffer, with its size, alignment and lifetime.
std::vector<Tensor> plan_buffers(MemoryGroup &group, const std::vector<planner::Buffer> &buffers)
{
    std::vector<Tensor> tensors(buffers.size());
    const std::int64_t  end = std::ranges::max(buffers, {}, &planner::Buffer::upper).upper;
    for (std::int64_t time = 0; time < end; ++time)
    {
        for (std::size_t index = 0; index < buffers.size(); ++index)
        {
            if (buffers[index].lower == time)
            {
                const TensorInfo info(TensorShape(buffers[index].size), 1, DataType::U8);
                tensors[index].allocator()->init(info, buffers[index].alignment);
                group.manage(&tensors[index]);
            }
        }
        for (std::size_t index = 0; index < buffers.size(); ++index)
        {
            if (buffers[index].upper == time + 1)
            {
                tensors[index].allocator()->allocate();
            }
        }
    }
    return tensors;
}

std::vector<planner::Buffer> random_buffers(std::mt19937 &random, std::uint64_t alignments)
{
    std::vector<planner::Buffer> buffers(1 + random() % 14);
    for (planner::Buffer &buffer : buffers)
    {
        buffer.lower     = static_cast<std::int64_t>(random() % 10);
        buffer.upper     = buffer.lower + 1 + static_cast<std::int64_t>(random() % 5);
        buffer.size      = 1 + random() % 500;
        buffer.alignment = std::uint64_t{1} << random() % alignments;
    }
    return buffers;
}

std::shared_ptr<IMemoryManager> make_searching_manager(const planner::SearchLimits &limits)
{
    return std::make_shared<MemoryManagerOnDemand>(std::make_shared<OffsetLifetimeManager>(limits),
                                                   std::make_shared<PoolManager>());
}
} // namespace

TEST_CASE("a larger shape raises info() for both managers", "[memory]")
{
    Normalization test(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    const auto    small = test.run_and_get_info_bytes(TensorShape(12, 11, 3));
    const auto    large = test.run_and_get_info_bytes(TensorShape(67, 31, 15));
    CHECK(large.first > small.first);
    CHECK(large.second > small.second);
}

TEST_CASE("a smaller shape keeps info() for both managers, until trim()", "[memory]")
{
    Normalization test(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    const auto    large = test.run_and_get_info_bytes(TensorShape(256, 8, 12));
    CHECK(test.run_and_get_info_bytes(TensorShape(11, 2, 3)) == large);

    test.cross->trim();
    CHECK(get_info_bytes(*test.cross) < large.first);
    CHECK(get_info_bytes(*test.cross) == test.cross->statistics().planned_bytes);
}

TEST_CASE("a chain of functions is cleared and populated for each shape", "[memory]")
{
    Allocator allocator;
    check_populate_per_shape<ResidualNetwork>(GENERATE(MappingType::OFFSETS, MappingType::BLOBS), allocator);
}

TEST_CASE("an offset pool and its duplicate report their block", "[memory]")
{
    CountingAllocator allocator;
    OffsetMemoryPool  pool(&allocator, BlobInfo(320, 64));
    const auto        duplicate = pool.duplicate();
    CHECK(pool.info().size == 320);
    CHECK(allocator.counts().held == 640);
}

TEST_CASE("tensors that alternate between two groups share two pools", "[memory]")
{
    const auto manager = make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    if (GENERATE(false, true))
    {
        manager->enable_checks();
    }
    const TensorShape                shape(16, 4);
    std::array<MemoryGroup, 2>       groups{MemoryGroup(manager), MemoryGroup(manager)};
    std::array<Tensor, 5>            tensors{make_unallocated_tensor(shape)};
    std::array<NEActivationLayer, 4> layers;
    for (std::size_t index = 0; index < layers.size(); ++index)
    {
        layers[index].configure(&tensors[index], &tensors[index + 1], multiply_by_two);
    }
    for (std::size_t index = 0; index < tensors.size(); ++index)
    {
        groups[index % 2].manage(&tensors[index]);
        tensors[index].allocator()->allocate();
    }
    Allocator allocator;
    manager->populate(allocator, 2);

    const MemoryGroupResourceScope even(groups[0]);
    const MemoryGroupResourceScope odd(groups[1]);
    write_pattern(tensors.front());
    std::ranges::for_each(layers, &IFunction::run);
    CHECK(read_values(tensors.back()) == scale_values(generate_pattern(shape), 16));
    CHECK(manager->statistics().held_bytes == 2 * tensors.front().info()->total_size());
}

TEST_CASE("a group is planned by size as well as by lifetime", "[memory]")
{
    const MappingType type    = GENERATE(MappingType::OFFSETS, MappingType::BLOBS);
    const auto        manager = make_manager(type);
    MemoryGroup       group(manager);
    const auto        tensors =
        plan_buffers(group, {{0, 2, 4096, 64}, {1, 3, 1024, 64}, {2, 4, 1024, 64}, {3, 5, 4096, 64}});
    CHECK(get_info_bytes(*manager) == (type == MappingType::OFFSETS ? 5120 : 6144));
    CHECK(manager->statistics().lower_bound_bytes == 5120);
    CHECK(manager->statistics().unshared_bytes == 10240);
}

TEST_CASE("random lifetime sets get addresses that pass the planner's check", "[memory]")
{
    const auto   manager = GENERATE(as<std::shared_ptr<IMemoryManager>>(), make_manager(MappingType::OFFSETS),
                                    make_manager(MappingType::BLOBS));
    Allocator    allocator;
    MemoryGroup  group(manager);
    std::mt19937 random(2);
    manager->populate(allocator, 1);
    for (int trial = 0; trial < 200; ++trial)
    {
        const auto                     buffers = random_buffers(random, 9);
        const auto                     tensors = plan_buffers(group, buffers);
        const MemoryGroupResourceScope scope(group);
        planner::OffsetPlan            addresses{.offsets = {}, .size = UINT64_MAX - 1};
        for (const Tensor &tensor : tensors)
        {
            addresses.offsets.push_back(reinterpret_cast<std::uintptr_t>(tensor.buffer()));
        }
        const Status status = planner::check(buffers, addresses);
        CAPTURE(trial, status.error_description());
        REQUIRE(status);
    }
}

TEST_CASE("a searching manager never plans more than the default, and sometimes less", "[memory]")
{
    const auto planned_bytes = [](const std::shared_ptr<IMemoryManager> &manager, const auto &buffers)
    {
        MemoryGroup group(manager);
        const auto  tensors = plan_buffers(group, buffers);
        return manager->statistics().planned_bytes;
    };
    std::mt19937 random(3);
    int          improvements = 0;
    for (int trial = 0; trial < 100; ++trial)
    {
        auto buffers = random_buffers(random, 7);
        buffers.resize(std::min<std::size_t>(buffers.size(), 7));
        const std::size_t fast     = planned_bytes(make_manager(), buffers);
        const std::size_t searched = planned_bytes(make_searching_manager({}), buffers);
        REQUIRE(searched <= fast);
        improvements += searched < fast ? 1 : 0;
    }
    CHECK(improvements > 0);
}

TEST_CASE("a lifetime set over a search's capacity throws, and a smaller one succeeds", "[memory]")
{
    const auto  manager = make_searching_manager({.capacity = 100, .time_limit = {}});
    MemoryGroup group(manager);
    Tensor      tensor;
    CHECK_THROWS_WITH(manage_and_allocate(group, tensor, TensorShape(26)), contains_text("needs 104 bytes"));
    manage_and_allocate(group, tensor, TensorShape(25));
    CHECK(get_info_bytes(*manager) == 100);

    Allocator allocator;
    manager->populate(allocator, 1);
    CHECK_THROWS_WITH(manage_and_allocate(group, tensor, TensorShape(26)),
                      contains_text("the previous plan stays in effect"));
    CHECK_NOTHROW(group.acquire());
}

TEST_CASE("a group's picture names its tensors", "[memory]")
{
    ResidualNetwork chain(make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS)), nullptr);
    chain.plan(9);
    chain.plan(5);
    std::ostringstream picture;
    chain.group.write_svg(picture);
    CHECK_THAT(picture.str(), contains_text("<svg") && contains_text("normalized"));
}
} // namespace arm_compute::test::runtime_fixture
