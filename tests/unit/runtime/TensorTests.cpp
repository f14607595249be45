#include "arm_compute/core/Helpers.h"
#include "arm_compute/runtime/SubTensor.h"
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"

#include <numeric>
#include <sstream>

namespace arm_compute::test::runtime_fixture
{
namespace
{
/// Holds 0, 1, 2 and so on.
Tensor make_iota_tensor(const TensorShape &shape)
{
    Tensor      tensor = make_filled_tensor(shape);
    auto *const first  = reinterpret_cast<float *>(tensor.buffer());
    std::iota(first, first + shape.total_size(), 0.0F);
    return tensor;
}
} // namespace

TEST_CASE("a tensor has zeroed, aligned memory from allocate() until free()", "[tensor]")
{
    Tensor tensor;
    tensor.allocator()->init(make_f32_info(TensorShape(3, 2)), 256);
    CHECK(tensor.buffer() == nullptr);

    tensor.allocator()->allocate();
    CHECK(reinterpret_cast<std::uintptr_t>(tensor.buffer()) % 256 == 0);
    CHECK(read_values(tensor) == Values(6));
    CHECK_FALSE(tensor.info()->is_resizable());

    tensor.allocator()->free();
    CHECK(tensor.info()->is_resizable());
    CHECK_THROWS_WITH(Iterator(&tensor, Window()), contains_text("no memory"));
    CHECK_THROWS_WITH(tensor.allocator()->init(make_f32_info(TensorShape(1)), 48),
                      contains_text("power of two"));
}

TEST_CASE("import_memory() rejects null, a misaligned address and a managed tensor", "[tensor]")
{
    alignas(16) std::array<float, 4> memory{1, 2, 3, 4};
    Tensor                           tensor;
    tensor.allocator()->init(make_f32_info(TensorShape(2)), 16);
    REQUIRE(tensor.allocator()->import_memory(memory.data()));
    CHECK_FALSE(tensor.allocator()->import_memory(nullptr));
    CHECK_FALSE(tensor.allocator()->import_memory(&memory[1]));
    CHECK(read_values(tensor) == Values{1, 2});

    MemoryGroup group(make_manager());
    CHECK_THROWS_WITH(group.manage(&tensor), contains_text("already has memory"));
    tensor.allocator()->free();
    group.manage(&tensor);
    CHECK_FALSE(tensor.allocator()->import_memory(memory.data()));
}

TEST_CASE("each iterator follows its own window", "[tensor]")
{
    const Tensor matrix = make_iota_tensor(TensorShape(4, 3));
    const Tensor column = make_iota_tensor(TensorShape(1, 3));
    Window       window;
    window.set(Window::DimX, {1, 4, 2});
    window.set(Window::DimY, {1, 3});
    Iterator element(&matrix, window);
    Iterator row(&column, window.broadcast_if_dimension_le_one(*column.info()));

    Values     seen;
    const auto record = [&](const Coordinates &)
    {
        seen.push_back(*reinterpret_cast<float *>(element.ptr()));
        seen.push_back(*reinterpret_cast<float *>(row.ptr()));
    };
    execute_window_loop(window, record, element, row);
    CHECK(seen == Values{5, 1, 7, 1, 9, 2, 11, 2});
}

TEST_CASE("print() aligns the columns of each slice", "[tensor]")
{
    std::ostringstream text;
    make_iota_tensor(TensorShape(3, 2, 2)).print(text);
    CHECK(text.str() == "0 1 2\n3 4 5\n\n 6  7  8\n 9 10 11\n\n");
}

TEST_CASE("copy_from() fills the same coordinates of a larger, padded tensor", "[tensor]")
{
    Tensor source      = make_iota_tensor(TensorShape(2, 2));
    Tensor destination = make_unallocated_tensor(TensorShape(3, 2));
    destination.info()->auto_padding();
    destination.allocator()->allocate();
    destination.copy_from(source);
    CHECK(read_values(destination) == Values{0, 1, 0, 2, 3, 0});
    CHECK_THROWS_WITH(source.copy_from(destination), contains_text("does not fit"));
}

TEST_CASE("a sub-tensor follows its parent's memory and strides, and reports the parent's destruction",
          "[tensor]")
{
    std::optional<Tensor> parent = make_iota_tensor(TensorShape(4, 3));
    SubTensor             box(&*parent, TensorShape(2, 2), Coordinates(1, 1));
    const SubTensor       inner(&box, TensorShape(1, 2), Coordinates(1, 0));
    CHECK(read_values(box) == Values{5, 6, 9, 10});
    CHECK(read_values(inner) == Values{6, 10});
    CHECK_THROWS_WITH(SubTensor(&*parent, TensorShape(2, 2), Coordinates(3, 0)), contains_text("outside"));

    *parent = make_iota_tensor(TensorShape(5, 3));
    CHECK(read_values(inner) == Values{7, 12});

    parent.reset();
    CHECK_THROWS_WITH(box.buffer(), contains_text("destroyed"));
}

TEST_CASE("a sub-tensor may extend its parent", "[tensor]")
{
    Tensor          parent = make_unallocated_tensor(TensorShape(2, 2));
    const SubTensor box(&parent, TensorShape(2, 2, 3), Coordinates(1, 0, 2), true);
    CHECK(parent.info()->tensor_shape() == TensorShape(3, 2, 5));
}

TEST_CASE("a view made by init() shares its parent's memory for as long as that lasts", "[tensor]")
{
    Tensor     parent = make_iota_tensor(TensorShape(4, 3));
    Tensor     view;
    TensorInfo info = make_f32_info(TensorShape(2, 2));
    view.allocator()->init(*parent.allocator(), Coordinates(2, 1), info);
    CHECK(read_values(view) == Values{6, 7, 10, 11});
    parent = Tensor();
    CHECK(view.buffer() == nullptr);
}
} // namespace arm_compute::test::runtime_fixture
