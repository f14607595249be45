#include "tests/support/Catch.h"
#include "tests/support/TemporaryDirectory.h"
#include "utils/ImageLoader.h"
#include "utils/npy/Npy.h"

#include <numeric>

namespace arm_compute::test
{
namespace
{
#ifdef TIDEPOOL_OPENCL
using AllTensors = std::tuple<Tensor, CLTensor>;
#else
using AllTensors = std::tuple<Tensor>;
#endif

/// With padding, which the helpers must step over.
template <typename AnyTensor>
void allocate_padded(AnyTensor &tensor)
{
    tensor.info()->extend_padding(PaddingSize(1, 2));
    tensor.allocator()->allocate();
}

template <typename AnyTensor>
AnyTensor make_padded_tensor(const TensorInfo &info)
{
    AnyTensor tensor;
    tensor.allocator()->init(info);
    allocate_padded(tensor);
    return tensor;
}

template <typename Element>
std::vector<Element> read_tensor(ITensor &tensor)
{
    const TensorShape   &shape = tensor.info()->tensor_shape();
    std::vector<Element> elements;
    utils::map(tensor);
    for (int index = 0; index < static_cast<int>(shape.total_size()); ++index)
    {
        const auto *const first =
            reinterpret_cast<const Element *>(tensor.ptr_to_element(index2coords(shape, index)));
        elements.insert(elements.end(), first, first + tensor.info()->num_channels());
    }
    utils::unmap(tensor);
    return elements;
}

using FloatValues = std::vector<float>;
using Samples     = std::vector<std::uint8_t>;
} // namespace

TEST_CASE("an example is set up, run and torn down, and a failure is its status", "[utils]")
{
    static std::string calls;
    struct Program : utils::Example
    {
        bool do_setup(int argc, char ** /*argv*/) override
        {
            calls   = "s";
            _throws = argc == 2;
            return argc != 1;
        }
        void do_run() override
        {
            calls += "r";
            ARM_COMPUTE_EXIT_ON_MSG(_throws, "as planned");
        }
        void do_teardown() override { calls += "t"; }

        bool _throws = false;
    };
    for (const auto &[argc, expected] : {std::pair(0, "srt"), {1, "s"}, {2, "sr"}})
    {
        CHECK((utils::run_example<Program>(argc, nullptr) == 0) == (argc == 0));
        CHECK(calls == expected);
    }
}

TEMPLATE_LIST_TEST_CASE("a tensor is filled with real numbers in its own type", "[utils]", AllTensors)
{
    auto floats = make_padded_tensor<TestType>(TensorInfo(TensorShape(2, 2), 1, DataType::F32));
    utils::fill_tensor_value(floats, 7);
    CHECK(read_tensor<float>(floats) == FloatValues(4, 7));
    utils::fill_random_tensor(floats, 5U, 2, 3);
    const FloatValues drawn = read_tensor<float>(floats);
    CHECK((std::ranges::min(drawn) >= 2 && std::ranges::max(drawn) <= 3 && drawn[0] != drawn[1]));
    utils::fill_random_tensor(floats, 2.0F, 3.0F);
    CHECK(read_tensor<float>(floats) != drawn);
    utils::fill_random_tensor(floats, 5U, 2, 3);
    CHECK(read_tensor<float>(floats) == drawn);

    auto bytes     = make_padded_tensor<TestType>(TensorInfo(TensorShape(2, 2), 1, DataType::U8));
    auto quantized = make_padded_tensor<TestType>(
        TensorInfo(TensorShape(2, 2), 1, DataType::QASYMM8, QuantizationInfo(0.5F, 10)));
    utils::fill_tensor_vector(bytes, {-3, 2.5F, 2.6F, 300});
    utils::fill_tensor_vector(quantized, {-3, 2.5F, 2.6F, 300});
    CHECK(read_tensor<std::uint8_t>(bytes) == Samples{0, 2, 3, 255});
    CHECK(read_tensor<std::uint8_t>(quantized) == Samples{4, 15, 15, 255});
    utils::fill_tensor_value(quantized, std::uint8_t{10});
    CHECK(read_tensor<std::uint8_t>(quantized) == Samples(4, 10));
    auto s32_tensor = make_padded_tensor<TestType>(TensorInfo(TensorShape(2), 1, DataType::S32));
    utils::fill_tensor_vector(s32_tensor, std::vector{16'777'217, -1});
    CHECK(read_tensor<int>(s32_tensor) == std::vector{16'777'217, -1});

    CHECK_THROWS_WITH(utils::fill_tensor_vector(floats, {1}), contains_text("1 values"));
    CHECK_THROWS_WITH(utils::fill_random_tensor(floats, 3.0F, 2.0F), contains_text("range"));
    TestType product;
    utils::init_sgemm_output(product,
                             make_padded_tensor<TestType>(TensorInfo(TensorShape(2, 5, 3), 1, DataType::F32)),
                             floats, DataType::F32);
    CHECK(product.info()->tensor_shape() == TensorShape(2, 5, 3));
    CHECK_THROWS_WITH(utils::fill_tensor_value(product, 0), contains_text("no memory"));
}

TEMPLATE_LIST_TEST_CASE("a tensor comes back from a .npy file of either order, and in either layout",
                        "[utils]", AllTensors)
{
    const TemporaryDirectory directory;
    const bool               is_fortran = GENERATE(false, true);
    FloatValues              counted(12);
    std::ranges::iota(counted, 0);
    auto saved = make_padded_tensor<TestType>(TensorInfo(TensorShape(3, 2, 2), 1, DataType::F32));
    utils::fill_tensor_vector(saved, counted);
    utils::save_to_npy(saved, directory.path("a.npy"), is_fortran);
    CHECK(utils::read_npy(directory.path("a.npy")).shape() == graph::Shape{2, 2, 3});

    utils::NPYLoader loader;
    CHECK_THROWS_WITH(loader.fill_tensor(saved), contains_text("no file is open"));
    loader.open(directory.path("a.npy"));
    CHECK(loader.is_open());
    CHECK(loader.is_fortran() == is_fortran);
    TestType loaded;
    loader.init_tensor(loaded, DataType::F32);
    allocate_padded(loaded);
    loader.fill_tensor(loaded);
    CHECK(read_tensor<float>(loaded) == counted);

    auto nhwc_tensor =
        make_padded_tensor<TestType>(TensorInfo(TensorShape(2, 3, 2), 1, DataType::F32, DataLayout::NHWC));
    loader.fill_tensor(nhwc_tensor);
    CHECK(read_tensor<float>(nhwc_tensor) == FloatValues{0, 6, 1, 7, 2, 8, 3, 9, 4, 10, 5, 11});

    auto integers = make_padded_tensor<TestType>(TensorInfo(TensorShape(3, 2, 2), 1, DataType::S32));
    CHECK_THROWS_WITH(loader.fill_tensor(integers), contains_text("float32 2x2x3"));
}

TEMPLATE_LIST_TEST_CASE("an image is read from a PPM file as colours, grey or planes, and saved again",
                        "[utils]", AllTensors)
{
    const TemporaryDirectory directory;
    const std::string        pixels = {'\xFF', 0, 0, 10, 20, 30};
    utils::PPMLoader         loader;
    loader.open(directory.write("in.ppm", "P6\n# A comment.\n2 1\n255\n" + pixels));
    TestType colours;
    TestType grey;
    loader.init_image(colours, Format::RGB888);
    loader.init_image(grey, Format::U8);
    for (TestType *image : {&colours, &grey})
    {
        allocate_padded(*image);
        loader.fill_image(*image);
    }
    utils::save_to_ppm(colours, directory.path("colours.ppm"));
    utils::save_to_ppm(grey, directory.path("grey.ppm"));
    CHECK(directory.read("colours.ppm") == "P6\n2 1\n255\n" + pixels);
    CHECK(directory.read("grey.ppm") == "P6\n2 1\n255\n" + std::string{54, 54, 54, 19, 19, 19});

    auto planes = make_padded_tensor<TestType>(TensorInfo(TensorShape(2, 1, 3), 1, DataType::F32));
    loader.fill_planar_tensor(planes, true);
    CHECK(read_tensor<float>(planes) == FloatValues{0, 30, 0, 20, 255, 10});

    CHECK_THROWS_WITH(loader.fill_image(planes), contains_text("RGB888 or U8"));
    CHECK_THROWS_WITH(loader.open(directory.write("short.ppm", "P6\n2 2\n255\n" + pixels)),
                      contains_text("short.ppm"));
    CHECK_THROWS_WITH(loader.open(directory.path("missing.ppm")), contains_text("missing.ppm"));
    for (const std::string &file :
         {"P6\r\n2 1\r\n255\r\n" + pixels,
          "P6 2 1 65535 " + std::string{'\xFF', '\xFF', 0, 0, 0, 0, 10, 9, 20, 21, 30, 29}})
    {
        loader.open(directory.write("other.ppm", file));
        loader.fill_image(colours);
        CHECK(read_tensor<std::uint8_t>(colours) == Samples{255, 0, 0, 10, 20, 30});
    }
}
} // namespace arm_compute::test
