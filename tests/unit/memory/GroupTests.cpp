// Lifetime sets, the order of calls, moves and destruction.
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"

namespace arm_compute::test::runtime_fixture
{
namespace
{
/// 256 bytes.
const TensorShape row(64);

/// A populated manager, a group of it and three tensors that are not yet managed.
struct GroupFixture
{
    GroupFixture() { manager->populate(allocator, 1); }

    /// Plans `first` and `second` in one lifetime set, with a layer from `first` to `second`.
    void plan_pair()
    {
        group.manage(&first, "first");
        group.manage(&second, "second");
        layer.configure(&first, &second, multiply_by_two);
        first.allocator()->allocate();
        second.allocator()->allocate();
    }

    std::size_t planned_bytes() const { return manager->statistics().planned_bytes; }

    CountingAllocator               allocator;
    std::shared_ptr<IMemoryManager> manager = make_manager();
    MemoryGroup                     group{manager};
    Tensor                          first  = make_unallocated_tensor(row);
    Tensor                          second = make_unallocated_tensor(row);
    Tensor                          third  = make_unallocated_tensor(row);
    NEActivationLayer               layer;
};
} // namespace

TEST_CASE_METHOD(GroupFixture, "managed tensors have memory only while their group is acquired", "[memory]")
{
    plan_pair();
    CHECK_THROWS_WITH(layer.run(), contains_text("'first'") && contains_text("call acquire()"));
    group.acquire();
    CHECK_NOTHROW(write_pattern(first));
    group.release();
    group.release();
    CHECK(first.buffer() == nullptr);
}

TEST_CASE_METHOD(GroupFixture, "a tensor may be managed again by its own group only", "[memory]")
{
    plan_pair();
    CHECK_THROWS_WITH(MemoryGroup(manager).manage(&first), contains_text("another group"));
    CHECK_NOTHROW(group.manage(&first));
}

TEST_CASE_METHOD(GroupFixture, "calls out of order throw, naming the call to make", "[memory]")
{
    plan_pair();
    CHECK_THROWS_WITH(manager->populate(allocator, 1), contains_text("clear()"));
    group.acquire();
    CHECK_THROWS_WITH(group.acquire(), contains_text("release()"));
    CHECK_THROWS_WITH(group.manage(&third), contains_text("release()"));
    CHECK_THROWS_WITH(manager->clear(), contains_text("release()"));
    group.release();

    manager->clear();
    CHECK_THROWS_WITH(group.acquire(), contains_text("populate("));
    group.manage(&third, "third");
    CHECK_FALSE(manager->lifetime_manager()->are_all_finalized());
    CHECK_THROWS_WITH(group.acquire(), contains_text("'third'") && contains_text("allocate()"));
    CHECK_THROWS_WITH(manager->populate(allocator, 1), contains_text("allocate()"));
}

TEST_CASE_METHOD(GroupFixture, "a thread that holds every pool cannot wait for another", "[memory]")
{
    MemoryGroup other(manager);
    manage_and_allocate(group, first, row);
    manage_and_allocate(other, second, row);
    group.acquire();
    CHECK_THROWS_WITH(other.acquire(), contains_text("release()") && contains_text("populate()"));
    group.release();
    CHECK_NOTHROW(other.acquire());
}

TEST_CASE_METHOD(GroupFixture, "a group's lifetime sets share memory", "[memory]")
{
    manage_and_allocate(group, first, row);
    manage_and_allocate(group, second, row);
    group.acquire();
    CHECK(first.buffer() == second.buffer());
    CHECK(planned_bytes() == 256);
}

TEST_CASE_METHOD(GroupFixture, "lifetime sets of different groups may interleave, and stay separate",
                 "[memory]")
{
    MemoryGroup other(manager);
    group.manage(&first);
    manage_and_allocate(other, second, row);
    first.allocator()->allocate();
    CHECK(group.mappings().size() == 1);
    CHECK(other.mappings().size() == 1);
    CHECK(planned_bytes() == 256);
}

TEST_CASE_METHOD(GroupFixture, "managing a tensor again retires its whole lifetime set, and no other",
                 "[memory]")
{
    plan_pair();
    manage_and_allocate(group, third, row);
    manage_and_allocate(group, first, row);
    group.acquire();
    write_pattern(first);
    CHECK(third.buffer() != nullptr);
    CHECK(second.buffer() == nullptr);
    CHECK_THROWS_WITH(layer.run(), contains_text("'second'") && contains_text("manage()"));
    CHECK(planned_bytes() == 256);
}

TEST_CASE_METHOD(GroupFixture, "managing an open tensor keeps its start", "[memory]")
{
    group.manage(&first);
    manage_and_allocate(group, second, row);
    group.manage(&first);
    first.allocator()->allocate();
    CHECK(planned_bytes() == 512);
}

TEST_CASE_METHOD(GroupFixture, "destroying an open tensor ends its lifetime", "[memory]")
{
    group.manage(&first);
    manage_and_allocate(group, second, row);
    first = Tensor();
    CHECK(manager->lifetime_manager()->are_all_finalized());
    group.acquire();
    CHECK(second.buffer() != nullptr);
}

TEST_CASE_METHOD(GroupFixture, "a destroyed tensor may leave a gap in its lifetime set", "[memory]")
{
    const bool is_last_to_end = GENERATE(false, true);
    group.manage(&first);
    manage_and_allocate(group, second, row);
    group.manage(&third);
    if (is_last_to_end)
    {
        third.allocator()->allocate();
    }
    first = Tensor();
    third.allocator()->allocate();
    group.acquire();
    CHECK(second.buffer() != nullptr);
    CHECK(third.buffer() != nullptr);
}

TEST_CASE_METHOD(GroupFixture,
                 "a tensor is allocated again without manage() only if it fits its planned range", "[memory]")
{
    plan_pair();
    first.info()->set_tensor_shape(TensorShape(65));
    CHECK_THROWS_WITH(first.allocator()->allocate(), contains_text("'first'") && contains_text("manage()"));

    const TensorShape shorter(32);
    for (Tensor *tensor : {&first, &second})
    {
        tensor->info()->set_tensor_shape(shorter);
        tensor->allocator()->allocate();
    }
    group.acquire();
    write_pattern(first);
    layer.run();
    CHECK(read_values(second) == scale_values(generate_pattern(shorter), 2));
}

TEST_CASE_METHOD(GroupFixture, "moving tensors, groups and functions keeps the plan", "[memory]")
{
    plan_pair();
    group.acquire();
    write_pattern(first);
    MemoryGroup       moved_group = std::move(group);
    NEActivationLayer moved_layer = std::move(layer);
    moved_layer.run();

    const Tensor moved_second = std::move(second);
    CHECK(read_values(moved_second) == scale_values(generate_pattern(row), 2));
    CHECK_THROWS_WITH(moved_layer.run(), contains_text("output"));
    moved_group.release();
    CHECK(moved_second.buffer() == nullptr);
    moved_group.acquire();
    CHECK(moved_second.buffer() != nullptr);
}

TEST_CASE_METHOD(GroupFixture, "a destroyed group releases its pool and leaves nothing behind", "[memory]")
{
    plan_pair();
    group.acquire();
    group = MemoryGroup();
    CHECK(first.buffer() == nullptr);
    CHECK(planned_bytes() == 0);
    manager->trim();
    CHECK(allocator.counts().held == 0);

    first.allocator()->allocate();
    CHECK(first.buffer() != nullptr);
}

TEST_CASE("a pool outlives its allocator, but then cannot grow", "[memory]")
{
    const auto  manager = make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    MemoryGroup group(manager);
    Tensor      tensor;
    manage_and_allocate(group, tensor, row);
    manager->populate(*std::make_unique<Allocator>(), 1);

    manage_and_allocate(group, tensor, TensorShape(65));
    CHECK_THROWS_WITH(group.acquire(), contains_text("allocator") && contains_text("destroyed"));
    manage_and_allocate(group, tensor, TensorShape(63));
    manager->trim();
    CHECK_NOTHROW(group.acquire());
}

TEST_CASE("tensors, groups, functions, managers and allocators are destroyed in any order", "[memory]")
{
    const bool         is_acquired = GENERATE(false, true);
    const TensorShape  shape(4, 4, 4);
    std::array<int, 6> order{0, 1, 2, 3, 4, 5};
    do
    {
        auto allocator = std::make_shared<CountingAllocator>();
        auto manager   = make_manager();
        auto group     = std::make_shared<MemoryGroup>(manager);
        auto input     = std::make_shared<Tensor>(make_unallocated_tensor(shape));
        auto output    = std::make_shared<Tensor>();
        auto layer     = std::make_shared<NENormalizationLayer>(manager);
        group->manage(input.get());
        group->manage(output.get());
        layer->configure(input.get(), output.get(), cross_map_normalization);
        input->allocator()->allocate();
        output->allocator()->allocate();
        manager->populate(*allocator, 1);
        group->acquire();
        write_pattern(*input);
        layer->run();
        if (!is_acquired)
        {
            group->release();
        }

        const CountingAllocator              observer = *allocator;
        std::array<std::shared_ptr<void>, 6> objects{std::move(allocator), std::move(manager),
                                                     std::move(group),     std::move(input),
                                                     std::move(output),    std::move(layer)};
        for (const int object_index : order)
        {
            objects[object_index].reset();
        }
        REQUIRE(observer.counts().held == 0);
    } while (std::ranges::next_permutation(order).found);
}
} // namespace arm_compute::test::runtime_fixture
