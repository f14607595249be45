// One manager for both tensors and scratch, and user-defined implementations of the interfaces.
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "arm_compute/runtime/OffsetMemoryPool.h"
#include "arm_compute/runtime/PoolManager.h"
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"

#include <future>

namespace arm_compute::test::runtime_fixture
{
namespace
{
/// A pool with only the four functions that every pool must have.
class FixedPool final : public IMemoryPool
{
public:
    FixedPool(IAllocator *allocator, BlobInfo block) : _allocator(allocator), _pool(allocator, block) {}

    void                         acquire(MemoryMappings &handles) override { _pool.acquire(handles); }
    void                         release(MemoryMappings &handles) override { _pool.release(handles); }
    MappingType                  mapping_type() const override { return MappingType::OFFSETS; }
    std::unique_ptr<IMemoryPool> duplicate() override
    {
        return std::make_unique<FixedPool>(_allocator, _pool.info());
    }

private:
    IAllocator      *_allocator;
    OffsetMemoryPool _pool;
};

struct FixedPoolLifetimes final : OffsetLifetimeManager
{
    std::unique_ptr<IMemoryPool> create_pool(IAllocator *allocator) override
    {
        return std::make_unique<FixedPool>(allocator, info());
    }

    void update_blobs_and_mappings() override
    {
        CHECK(are_all_finalized());
        OffsetLifetimeManager::update_blobs_and_mappings();
    }
};

/// Calls the lifetime manager and the pool manager directly.
struct CustomGroup final : IMemoryGroup
{
    explicit CustomGroup(IMemoryManager &memory_manager) : manager(memory_manager) {}

    void manage(IMemoryManageable *object) override
    {
        object->associate_memory_group(this);
        manager.lifetime_manager()->register_group(this);
        manager.lifetime_manager()->start_lifetime(object);
    }

    void finalize_memory(IMemoryManageable *object, IMemory &memory, std::size_t size,
                         std::size_t alignment) override
    {
        manager.lifetime_manager()->end_lifetime(object, memory, size, alignment);
    }

    void acquire() override
    {
        pool = manager.pool_manager()->lock_pool();
        pool->acquire(own_mappings);
    }

    void release() override
    {
        pool->release(own_mappings);
        manager.pool_manager()->unlock_pool(pool);
    }

    MemoryMappings &mappings() override { return own_mappings; }

    IMemoryManager &manager;
    IMemoryPool    *pool = nullptr;
    MemoryMappings  own_mappings;
};
} // namespace

TEST_CASE("functions run on another thread than the one that holds the only pool", "[memory][threads]")
{
    const auto      manager = make_manager();
    Allocator       allocator;
    ResidualNetwork chain(manager, manager);
    chain.plan(16);
    manager->populate(allocator, 1);

    const MemoryGroupResourceScope scope(chain.group);
    write_pattern(chain.input);
    std::async(std::launch::async, [&] { chain.run_functions(); }).get();
    CHECK(read_values(chain.output) == ResidualNetwork::compute_expected(16));
}

TEST_CASE("a user-defined scratch group is acquired inside another, with one pool", "[memory]")
{
    const auto        manager = make_manager();
    Allocator         allocator;
    const TensorShape shape(64);
    MemoryGroup       outer(manager);
    MemoryGroup       inner(manager, MemoryGroup::Role::Scratch);
    Tensor            kept;
    Tensor            temporary;
    manage_and_allocate(outer, kept, shape);
    manage_and_allocate(inner, temporary, shape);
    manager->populate(allocator, 1);

    const MemoryGroupResourceScope outer_scope(outer);
    write_pattern(kept, 1);
    const MemoryGroupResourceScope inner_scope(inner);
    write_pattern(temporary, 2);
    CHECK(read_values(kept) == generate_pattern(shape, 1));
}

TEST_CASE("the budget reserves space for a scratch pool", "[memory]")
{
    const auto        manager = make_manager();
    CountingAllocator allocator;
    MemoryGroup       tensors(manager);
    MemoryGroup       scratch(manager, MemoryGroup::Role::Scratch);
    Tensor            kept;
    Tensor            temporary;
    manager->set_budget(4096);
    manage_and_allocate(tensors, kept, TensorShape(1024));
    manager->populate(allocator, 1);
    CHECK_THROWS_WITH(manage_and_allocate(scratch, temporary, TensorShape(16)),
                      contains_text("need 4160 bytes"));

    // The pool releases what the smaller plan no longer needs.
    manage_and_allocate(tensors, kept, TensorShape(512));
    manage_and_allocate(scratch, temporary, TensorShape(256));
    tensors.acquire();
    scratch.acquire();
    CHECK(allocator.counts().held == 3072);
    CHECK(allocator.counts().peak <= 4096);
}

TEST_CASE("a pool that cannot be resized serves its plan, and rejects a larger one", "[memory]")
{
    const auto      manager = std::make_shared<MemoryManagerOnDemand>(std::make_shared<FixedPoolLifetimes>(),
                                                                      std::make_shared<PoolManager>());
    Allocator       allocator;
    ResidualNetwork chain(manager, manager);
    chain.plan(8);
    manager->populate(allocator, 1);
    CHECK(chain.run() == ResidualNetwork::compute_expected(8));

    chain.plan(9);
    CHECK_THROWS_WITH(chain.run(), contains_text("populate()"));
    manager->clear();
    manager->populate(allocator, 1);
    CHECK(chain.run() == ResidualNetwork::compute_expected(9));
}

TEST_CASE("trim() does not resize a pool while a user-defined group uses it", "[memory]")
{
    const auto        manager = make_manager();
    CountingAllocator allocator;
    CustomGroup       group(*manager);
    Tensor            tensor = make_unallocated_tensor(TensorShape(64));
    group.manage(&tensor);
    tensor.allocator()->allocate();
    manager->populate(allocator, 1);

    const MemoryGroupResourceScope scope(group);
    write_pattern(tensor);
    manager->trim();
    REQUIRE(allocator.counts().held == 256);
    CHECK(read_values(tensor) == generate_pattern(TensorShape(64)));
}
} // namespace arm_compute::test::runtime_fixture
