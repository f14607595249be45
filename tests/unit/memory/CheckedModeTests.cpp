#include "arm_compute/runtime/SubTensor.h"
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"

#include <cmath>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace arm_compute::test::runtime_fixture
{
namespace
{
const TensorShape matrix(16, 4);

struct CheckedFixture
{
    CheckedFixture()
    {
        manager->enable_checks();
        manager->populate(allocator, 1);
    }

    /// Plans a > b > c, in which the lifetime of `a` ends before that of `c` starts, and a sum of `a` and `c`
    /// that reads `a` too late.
    void plan_lifetime_error()
    {
        a.allocator()->init(make_f32_info(matrix));
        group.manage(&a, "a");
        group.manage(&b, "b");
        a_to_b.configure(&a, &b, multiply_by_two);
        a.allocator()->allocate();
        group.manage(&c, "c");
        b_to_c.configure(&b, &c, multiply_by_two);
        b.allocator()->allocate();
        late_sum.configure(&a, &c, &sum, ConvertPolicy::WRAP);
        c.allocator()->allocate();
        sum.allocator()->allocate();
    }

    Allocator                       allocator;
    std::shared_ptr<IMemoryManager> manager =
        make_manager(GENERATE(MappingType::OFFSETS, MappingType::BLOBS));
    MemoryGroup          group{manager};
    Tensor               a;
    Tensor               b;
    Tensor               c;
    Tensor               sum;
    NEActivationLayer    a_to_b;
    NEActivationLayer    b_to_c;
    NEArithmeticAddition late_sum;
};

bool is_poison(const Values &values)
{
    return std::ranges::all_of(values, [](float value) { return std::isnan(value); });
}
} // namespace

TEST_CASE_METHOD(CheckedFixture, "a read of an overwritten tensor is reported with both names", "[checked]")
{
    plan_lifetime_error();
    group.acquire();
    write_pattern(a);
    a_to_b.run();
    b_to_c.run();
    if (GENERATE(false, true))
    {
        // Reading the tensor, as in debugging, does not count as writing it.
        read_values(a);
    }
    CHECK_THROWS_WITH(late_sum.run(),
                      contains_text("NEArithmeticAddition") && contains_text("('a') was overwritten by 'c'"));
}

TEST_CASE_METHOD(CheckedFixture, "contents do not survive a release", "[checked]")
{
    plan_lifetime_error();
    group.acquire();
    write_pattern(a);
    group.release();
    group.acquire();
    CHECK_THROWS_WITH(a_to_b.run(), contains_text("('a') has not been written"));
    CHECK(is_poison(read_values(a)));
}

TEST_CASE_METHOD(CheckedFixture, "a dead tensor is poisoned wherever no other overlaps it", "[checked]")
{
    Tensor            long_lived = make_unallocated_tensor(TensorShape(1));
    const Tensor      outside    = make_filled_tensor(TensorShape(1));
    NEActivationLayer writes_b;
    group.manage(&long_lived);
    a.allocator()->init(make_f32_info(matrix));
    group.manage(&a, "a");
    a.allocator()->allocate();
    group.manage(&b, "b");
    a_to_b.configure(&a, &sum, multiply_by_two);
    writes_b.configure(&outside, &b, multiply_by_two);
    b.allocator()->allocate();
    long_lived.allocator()->allocate();
    sum.allocator()->allocate();

    group.acquire();
    write_pattern(a);
    a_to_b.run();
    writes_b.run();
    CHECK_THROWS_WITH(a_to_b.run(), contains_text("('a')") && contains_text("'b'"));
    const Values remains = read_values(a);
    CHECK(is_poison(Values(remains.begin() + 1, remains.end())));
    CHECK(read_values(b) == scale_values(read_values(outside), 2));
}

TEST_CASE_METHOD(CheckedFixture, "a correct program may work in place and refill its input in one acquire",
                 "[checked]")
{
    ResidualNetwork chain(manager, manager);
    for (const unsigned int side : {5, 12})
    {
        chain.plan(side);
        const MemoryGroupResourceScope scope(chain.group);
        for (unsigned int seed = 0; seed < 3; ++seed)
        {
            write_pattern(chain.input, seed);
            chain.run_functions();
            CHECK(read_values(chain.output) == ResidualNetwork::compute_expected(side, seed));
        }
    }
}

TEST_CASE_METHOD(CheckedFixture, "a correct program may write a tensor through its sub-tensors", "[checked]")
{
    const TensorShape both(16, 8);
    a.allocator()->init(make_f32_info(matrix));
    b.allocator()->init(make_f32_info(both));
    SubTensor         top(&b, matrix, Coordinates(0, 0));
    SubTensor         bottom(&b, matrix, Coordinates(0, 4));
    NEActivationLayer top_to_bottom;
    group.manage(&a);
    group.manage(&b);
    a_to_b.configure(&a, &top, multiply_by_two);
    a.allocator()->allocate();
    top_to_bottom.configure(&top, &bottom, multiply_by_two);
    group.manage(&c);
    b_to_c.configure(&bottom, &c, multiply_by_two);
    b.allocator()->allocate();
    c.allocator()->allocate();

    group.acquire();
    write_pattern(a);
    a_to_b.run();
    top_to_bottom.run();
    b_to_c.run();
    CHECK(read_values(c) == scale_values(generate_pattern(matrix), 8));
}

TEST_CASE_METHOD(CheckedFixture, "a read past a lifetime is reported though nothing overlaps the tensor",
                 "[checked]")
{
    const Tensor outside    = make_filled_tensor(matrix);
    Tensor       long_lived = make_unallocated_tensor(matrix);
    group.manage(&long_lived);
    a.allocator()->init(make_f32_info(matrix));
    group.manage(&a);
    manage_and_allocate(group, c, matrix);
    a.allocator()->allocate();
    manage_and_allocate(group, b, matrix);
    long_lived.allocator()->allocate();
    group.acquire();

    // Two lifetimes end before that of `b` starts, and `b` overlaps only one of the two tensors.
    Tensor           &unoverlapped = a.buffer() == b.buffer() ? c : a;
    NEActivationLayer writer;
    NEActivationLayer reader;
    writer.configure(&outside, &b, multiply_by_two);
    reader.configure(&unoverlapped, &long_lived, multiply_by_two);
    write_pattern(unoverlapped);
    writer.run();
    CHECK_THROWS_WITH(reader.run(), contains_text("is read after its lifetime has ended"));
}

#ifdef __SANITIZE_ADDRESS__
TEST_CASE_METHOD(CheckedFixture, "released bytes are poisoned for AddressSanitizer", "[checked]")
{
    plan_lifetime_error();
    group.acquire();
    const std::uint8_t *const bytes = a.buffer();
    CHECK(__asan_address_is_poisoned(bytes) == 0);
    group.release();
    CHECK(__asan_address_is_poisoned(bytes) == 1);
}
#endif
} // namespace arm_compute::test::runtime_fixture
