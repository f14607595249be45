// TensorShape, TensorInfo, Window and the overlap test.
#include "arm_compute/core/Helpers.h"
#include "arm_compute/core/TensorInfo.h"
#include "src/core/Overlap.h"
#include "tests/support/Catch.h"

#include <random>
#include <set>

namespace arm_compute::test
{
namespace
{
TensorDesc generate_tensor_desc(std::mt19937 &random)
{
    TensorDesc operand{std::array{DataType::U8, DataType::F16, DataType::F32}[random() % 3]};
    for (auto axes = random() % 4; axes > 0; --axes)
    {
        operand.shape.push_back(static_cast<Index>(random() % 5));
        operand.strides.push_back(static_cast<Index>(random() % 14));
    }
    return operand;
}

std::set<Index> list_byte_offsets(const TensorDesc &operand, Index start)
{
    std::set<Index> bytes;
    for (Index element = 0; element < operand.element_count(); ++element)
    {
        Index offset    = 0;
        Index remaining = element;
        for (int axis = 0; axis < operand.rank(); ++axis)
        {
            offset += remaining % operand.shape[axis] * operand.strides[axis];
            remaining /= operand.shape[axis];
        }
        for (Index byte = 0; byte < operand.element_size(); ++byte)
        {
            bytes.insert(start + offset * operand.element_size() + byte);
        }
    }
    return bytes;
}
} // namespace

TEST_CASE("a shape drops trailing ones, and reads 1 past its rank", "[core]")
{
    TensorShape shape(5, 5, 1);
    CHECK(shape.num_dimensions() == 2);
    CHECK(shape[5] == 1);
    CHECK(TensorShape(1, 1).num_dimensions() == 1);
    CHECK(shape.set(3, 1, false).num_dimensions() == 4);
    CHECK(shape.set(1, 0) == TensorShape());
    CHECK(shape.total_size() == 0);
    CHECK_THROWS(shape[6]);
}

TEST_CASE("a shape counts, collapses, shifts and permutes its dimensions", "[core]")
{
    TensorShape shape(2, 3, 4, 5);
    CHECK(shape.total_size_upper(2) == 20);
    CHECK(shape.total_size_lower(2) == 6);
    CHECK(shape.collapsed_from(1) == TensorShape(2, 60));
    CHECK(coords2index(shape, Coordinates(1, 2, 0, 3)) == 77);
    CHECK(index2coords(shape, 77) == Coordinates(1, 2, 0, 3));
    shape.collapse(2, 1);
    CHECK(shape == TensorShape(2, 12, 5));
    permute(shape, PermutationVector(2, 0, 1));
    CHECK(shape == TensorShape(5, 2, 12));
    shape.remove_dimension(1);
    shape.shift_right(2);
    CHECK(shape == TensorShape(1, 1, 5, 12));
}

TEST_CASE("shapes broadcast from dimension 0, or give an empty one", "[core]")
{
    CHECK(TensorShape::broadcast_shape(TensorShape(4, 1, 3), TensorShape(1, 2)) == TensorShape(4, 2, 3));
    CHECK(TensorShape::broadcast_shape(TensorShape(4), TensorShape(3), TensorShape(3)).total_size() == 0);
}

TEST_CASE("a size that overflows saturates", "[core]")
{
    const TensorShape huge(1U << 31, 1U << 31, 1U << 31);
    CHECK(huge.total_size() == SIZE_MAX);
    CHECK(TensorInfo(huge, 1, DataType::F32).total_size() == SIZE_MAX);
}

TEST_CASE("padding surrounds the first two dimensions, and outlasts a new shape or type", "[core]")
{
    TensorInfo info(TensorShape(5, 4, 3), 1, DataType::F32);
    CHECK(info.strides_in_bytes() == Strides(4, 20, 80));

    CHECK(info.extend_padding(PaddingSize(1, 2, 3, 4)));
    CHECK_FALSE(info.extend_padding(PaddingSize(1)));
    CHECK(info.strides_in_bytes() == Strides(4, 44, 352));
    CHECK(info.offset_first_element_in_bytes() == 60);
    CHECK(info.offset_element_in_bytes(Coordinates(-1, 1, 2)) == 60 - 4 + 44 + 704);
    CHECK(info.total_size() == 1056);

    info.set_tensor_shape(TensorShape(2, 2)).set_data_type(DataType::U8);
    CHECK(info.total_size() == 8 * 6);
    CHECK(info.reset_padding().total_size() == 4);
}

TEST_CASE("padding cannot grow once it is locked or the tensor is not resizable", "[core]")
{
    TensorInfo info(TensorShape(5, 4), 1, DataType::F32);
    CHECK_THROWS_WITH(info.set_lock_paddings(true).auto_padding(), contains_text("locked"));
    CHECK_THROWS_WITH(info.set_is_resizable(false).auto_padding(), contains_text("not resizable"));
    CHECK_FALSE(info.has_padding());
}

TEST_CASE("a layout is only metadata, and constancy starts unstated", "[core]")
{
    TensorInfo info(TensorShape(5, 4, 3), 1, DataType::F32);
    CHECK(info.dimension(DataLayoutDimension::CHANNEL) == 2);
    CHECK(info.set_data_layout(DataLayout::NHWC).dimension(DataLayoutDimension::CHANNEL) == 0);
    CHECK(info.tensor_shape() == TensorShape(5, 4, 3));
    CHECK(info.constness() == Constness::Unstated);
    CHECK(info.are_values_constant());
}

TEST_CASE("the parts of a split window cover it once, in order", "[core]")
{
    const std::size_t parts = GENERATE(1, 3, 7, 9);
    Window            window;
    window.set(Window::DimY, {2, 23, 3});
    std::vector<int> rows;
    for (std::size_t part = 0; part < parts; ++part)
    {
        execute_window_loop(window.split_window(Window::DimY, part, parts),
                            [&](const Coordinates &position) { rows.push_back(position.y()); });
    }
    CHECK(rows == std::vector{2, 5, 8, 11, 14, 17, 20});
}

TEST_CASE("a window slides, collapses and validates", "[core]")
{
    Window window;
    window.use_tensor_dimensions(TensorShape(2, 3, 4, 5));
    Window slice  = window.first_slice_window_2D();
    int    slices = 1;
    while (window.slide_window_slice_2D(slice))
    {
        ++slices;
    }
    CHECK(slices == 20);
    CHECK(window.collapse_if_possible(window, Window::DimY).y().end() == 60);

    const Window part = window.split_window(Window::DimZ, 0, 2);
    CHECK(part.collapse_if_possible(window, Window::DimY) == part);
    window.set(Window::DimX, {0, 5, 2});
    CHECK_THROWS_WITH(window.validate(), contains_text("steps of 2"));
}

TEST_CASE("the overlap test agrees with a comparison of every byte", "[core]")
{
    std::mt19937 random(1);
    int          interleaved = 0;
    for (int iteration = 0; iteration < 5000; ++iteration)
    {
        const TensorDesc first    = generate_tensor_desc(random);
        const TensorDesc second   = generate_tensor_desc(random);
        const Index      distance = static_cast<Index>(random() % 81) - 40;

        const std::set<Index> bytes = list_byte_offsets(first, 0);
        const bool is_shared        = std::ranges::any_of(list_byte_offsets(second, distance),
                                                          [&](Index byte) { return bytes.contains(byte); });
        CAPTURE(iteration);
        REQUIRE(share_bytes(first, second, distance) == is_shared);
        interleaved +=
            !is_shared && distance > 0 && distance < get_byte_span(first) && get_byte_span(second) > 0 ? 1
                                                                                                       : 0;
    }
    CHECK(interleaved > 100);
}
} // namespace arm_compute::test
