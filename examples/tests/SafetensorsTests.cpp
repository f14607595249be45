#include "examples/common/Safetensors.h"
#include "examples/common/Tensors.h"
#include "examples/tests/Sandbox.h"
#include "tests/support/Catch.h"

#include <array>

namespace examples
{
namespace
{
using arm_compute::test::contains_text;

constexpr std::array<float, 6> stored_values{1, 2, 3, 4, 5, 6};

/// A file that holds `stored_values` as the tensor "a", of the given shape.
std::string serialize_file(const std::string &shape)
{
    const std::string index  = R"({"a": {"dtype": "F32", "data_offsets": [0, 24], "shape": )" + shape + "}}";
    const uint64_t    length = index.size();
    return std::string(reinterpret_cast<const char *>(&length), sizeof length) + index +
           std::string(reinterpret_cast<const char *>(stored_values.data()), sizeof stored_values);
}
} // namespace

TEST_CASE("a saved tensor is read with its shape reversed")
{
    const Sandbox sandbox;
    sandbox.write("model", serialize_file("[2, 3]"));
    SafetensorsFile file(sandbox / "model");

    const arm_compute::Tensor tensor = file.read("a");
    REQUIRE(tensor.info()->tensor_shape() == arm_compute::TensorShape(3, 2));
    CHECK(std::equal(stored_values.begin(), stored_values.end(), get_values(tensor).begin()));
    CHECK_THROWS_WITH(file.read("b"), contains_text("no float32 tensor b"));
}

TEST_CASE("a damaged safetensors file is rejected when it is opened")
{
    const std::string whole = serialize_file("[2, 3]");
    const std::string bytes =
        GENERATE_COPY(std::string(), std::string("<html>Not found</html>"), whole.substr(0, 20),
                      whole.substr(0, whole.size() - 1), serialize_file("[2, 4]"), serialize_file("\"six\""),
                      serialize_file("[1, 1, 1, 1, 1, 2, 3]"));
    const Sandbox sandbox;
    sandbox.write("model", bytes);
    CHECK_THROWS_WITH(SafetensorsFile(sandbox / "model"), contains_text("is not a whole safetensors file"));
}
} // namespace examples
