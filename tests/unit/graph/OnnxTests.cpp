#include "arm_compute/graph.h"

#include "tests/support/Catch.h"
#include "tests/support/OnnxWriter.h"
#include "tests/support/TemporaryDirectory.h"

namespace arm_compute::test::onnx
{
namespace
{
namespace fs = std::filesystem;

graph::Graph parse(const Bytes &bytes, const fs::path &directory = {})
{
    return graph::parse_onnx(bytes.data(), bytes.size(), directory);
}

Bytes to_bytes(const graph::Array &array)
{
    return {static_cast<const char *>(array.data()), array.bytes()};
}

template <typename T>
const T &get_attribute(const graph::Node &node, const std::string &name)
{
    return std::get<T>(node.attributes.at(name).value());
}

Bytes encode_entry(const std::string &key, const std::string &value)
{
    return encode_field(13, encode_field(1, key) + encode_field(2, value));
}

/// Four bytes of a file.
Bytes encode_external_tensor(const std::string &name, const std::string &location,
                             const Bytes &more_entries = {})
{
    return encode_initializer(
        name,
        encode_tensor(UINT8, {4}, encode_int64(14, 1) + encode_entry("location", location) + more_entries));
}
} // namespace

TEST_CASE("an ONNX model's declarations and nodes become a graph")
{
    const Bytes bytes =
        encode_field(7,
                     input("x", encode_tensor_type(FLOAT, {"batch", 3, -1, "", 0})) +
                         input("any", encode_field(1, encode_int64(1, FLOAT16))) +
                         input("w", encode_tensor_type(FLOAT, {})) +
                         encode_initializer("w", encode_tensor(FLOAT, {}, encode_float(4, 2))) +
                         node("Clip", {"x", "", "w"}, "y",
                              encode_field(3, "first") + encode_field(7, "ai.onnx") + encode_int64(99, 1)) +
                         node("Gelu", {"y"}, "z", encode_field(7, "com.example")) + output("z")) +
        opset("com.example", 99) + opset("ai.onnx", 13);
    const graph::Graph graph = parse(bytes);

    CHECK(graph.opset == 13);
    REQUIRE(graph.inputs.size() == 2);
    CHECK(to_string(graph.inputs[0]) == "float32 [batch, 3, ?, ?, 0]");
    CHECK(to_string(graph.inputs[1]) == "float16, of any rank");
    CHECK(graph.constants.at(0).name == "w");
    CHECK(graph.outputs.at(0).name == "z");
    CHECK(graph.nodes.at(0).name == "first");
    CHECK(graph.nodes.at(0).operation == "Clip");
    CHECK(graph.nodes.at(0).inputs == std::vector<std::string>{"x", "", "w"});
    CHECK(graph.nodes.at(1).operation == "com.example.Gelu");
}

TEST_CASE("ONNX attributes keep their kinds, and nested graphs are not entered")
{
    const Bytes       bytes = model(node(
        "Any", {}, "y",
        encode_attribute("f", 1, encode_float(2, 0.5f)) + encode_attribute("i", 2, encode_int64(3, -7)) +
            encode_attribute("zero", 2, {}) + encode_attribute("s", 3, encode_field(4, "text")) +
            encode_attribute("t", 4, encode_field(5, encode_tensor(INT8, {1}, encode_int64(5, 'a')))) +
            encode_attribute("floats", 6, encode_float(7, 1) + encode_field(7, encode_raw<float>({2, 3}))) +
            encode_attribute("ints", 7, encode_packed(8, {1, -2}) + encode_int64(8, 3)) +
            encode_attribute("none", 7, {}) +
            encode_attribute("body", 5, encode_field(6, "\xFF not a graph")) +
            encode_attribute("strings", 8, encode_field(9, "a"))));
    const graph::Node node  = parse(bytes).nodes.at(0);

    CHECK(get_attribute<float>(node, "f") == 0.5f);
    CHECK(get_attribute<std::int64_t>(node, "i") == -7);
    CHECK(get_attribute<std::int64_t>(node, "zero") == 0);
    CHECK(get_attribute<std::string>(node, "s") == "text");
    CHECK(to_bytes(get_attribute<graph::Array>(node, "t")) == "a");
    CHECK(get_attribute<std::vector<float>>(node, "floats") == std::vector<float>{1, 2, 3});
    CHECK(get_attribute<Int64List>(node, "ints") == Int64List{1, -2, 3});
    CHECK(get_attribute<Int64List>(node, "none").empty());
    CHECK(std::holds_alternative<std::monostate>(node.attributes.at("body").value()));
    CHECK(std::holds_alternative<std::monostate>(node.attributes.at("strings").value()));
}

TEST_CASE("an ONNX tensor has the same elements whether they are raw or listed")
{
    const std::vector<std::tuple<ElementType, DataType, Bytes, Bytes>> cases{
        {FLOAT, DataType::F32, encode_float(4, 1) + encode_float(4, -2), encode_raw<float>({1, -2})},
        {DOUBLE, DataType::F64, encode_field(10, encode_raw<double>({1, -2})), encode_raw<double>({1, -2})},
        {FLOAT16, DataType::F16, encode_packed(5, {0x3C00, 0xC000}),
         encode_raw<std::uint16_t>({0x3C00, 0xC000})},
        {INT8, DataType::S8, encode_packed(5, {-128, 127}), encode_raw<std::int8_t>({-128, 127})},
        {UINT8, DataType::U8, encode_packed(5, {0, 255}), encode_raw<std::uint8_t>({0, 255})},
        {BOOL, DataType::BOOL, encode_packed(5, {1, 0}), encode_raw<std::uint8_t>({1, 0})},
        {INT32, DataType::S32, encode_int64(5, INT32_MIN) + encode_packed(5, {5}),
         encode_raw<std::int32_t>({INT32_MIN, 5})},
        {INT64, DataType::S64, encode_packed(7, {INT64_MIN, 5}), encode_raw<std::int64_t>({INT64_MIN, 5})},
        {UINT64, DataType::U64, encode_packed(11, {-1, 5}), encode_raw<std::uint64_t>({UINT64_MAX, 5})}};
    for (const auto &[code, type, listed, elements] : cases)
    {
        const Bytes bytes =
            model(encode_initializer("listed", encode_tensor(code, {2, 1}, listed)) +
                  encode_initializer("raw", encode_tensor(code, {2, 1}, encode_field(9, elements))) +
                  encode_initializer("empty", encode_tensor(code, {2, 0}, {})));
        const auto constants = parse(bytes).constants;
        CHECK(constants.at(0).array.type() == type);
        CHECK(constants.at(0).array.shape() == graph::Shape{2, 1});
        CHECK(to_bytes(constants.at(0).array) == elements);
        CHECK(constants.at(1).array.data() == static_cast<const void *>(&bytes.at(bytes.rfind(elements))));
        CHECK(constants.at(2).array.data() != nullptr);
    }
}

TEST_CASE("a damaged or foreign ONNX model is rejected with the cause and the location")
{
    const auto  constant = [](const Bytes &fields) { return model(encode_initializer("w", fields)); };
    const Bytes axis     = encode_attribute("axis", 2, {});
    const std::vector<std::pair<Bytes, const char *>> cases{
        {"", "is empty"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
        {"<!DOCTYPE html>", "is not ONNX"},
        {opset("", 17), "no graph"},
        {encode_field(7, {}) + opset("other", 1), "no opset"},
        {model({}) + model({}), "two graphs"},
        {encode_int64(7, 1), "field 7 has the wire type 0"},
        {constant(encode_tensor(FLOAT, {2, 3}, encode_field(9, "1234"))),
         "tensor 'w': there are 4 bytes of float32 data but the shape 2x3 needs 24"},
        {constant(encode_tensor(FLOAT, {1}, encode_int64(7, 1))), "0 bytes of float32"},
        {constant(encode_tensor(FLOAT, {1}, encode_float(4, 1) + encode_field(9, "1234"))),
         "more than one form"},
        {constant(encode_tensor(FLOAT, {1}, encode_field(4, "123"))), "tensor 'w': the data is damaged"},
        {constant(encode_tensor(INT64, {1}, encode_field(7, "\x80"))), "tensor 'w': the data is truncated"},
        {constant(encode_tensor(INT8, {1}, encode_int64(5, 128))), "128 does not fit in int8"},
        {constant(encode_tensor(FLOAT, {-1}, {})), "extent of -1"},
        {constant(encode_tensor(FLOAT, {1 << 30, 1 << 30, 1 << 30}, {})), "over the limit"},
        {constant(encode_tensor(FLOAT, Int64List(9, 1), encode_float(4, 1))), "9 axes"},
        {constant(encode_tensor(STRING, {}, {})), "tensor 'w': the element type string is not supported"},
        {constant(encode_tensor(INT4, {}, {})), "int4"},
        {constant(encode_int64(2, 1000)), "numbered 1000"},
        {constant(encode_tensor(FLOAT, {}, encode_field(3, {}))), "segments"},
        {model(encode_field(15, encode_field(1, encode_field(8, "w")))), "tensor 'w': a sparse initializer"},
        {model(input("x", encode_tensor_type(FLOAT8E5, {}))), "input 'x': the element type float8e5m2"},
        {model(input("x", encode_field(4, {}))), "input 'x': a sequence"},
        {model(node("Concat", {}, "y", axis + axis)), "Concat 'y': attribute 'axis' is given twice"},
        {model(node("Concat", {}, "y", encode_attribute("axis", 0, {}))), "attribute 'axis': it has no type"},
        {model(encode_external_tensor("w", "data")), "no directory was given"}};
    for (const auto &[bytes, expected_text] : cases)
    {
        CHECK_THROWS_WITH(parse(bytes), contains_text(expected_text));
    }
}

TEST_CASE("an ONNX model that is truncated anywhere is rejected")
{
    const Bytes bytes = model(node("Add", {"x", "w"}, "y") +
                              encode_initializer("w", encode_tensor(FLOAT, {}, encode_float(4, 2))));
    for (std::size_t length = 0; length < bytes.size(); ++length)
    {
        CHECK_THROWS_AS(parse(bytes.substr(0, length)), std::runtime_error);
    }
}

TEST_CASE("an ONNX node with more inputs than the limit is rejected")
{
    Bytes inputs = encode_field(1, {});
    for (int multiply_by_two = 0; multiply_by_two < 20; ++multiply_by_two)
    {
        inputs += inputs;
    }
    CHECK_THROWS_WITH(parse(model(node("Sum", {"x"}, "y", inputs))),
                      contains_text("more inputs than the limit of 1048576"));
}

TEST_CASE_METHOD(TemporaryDirectory, "load_onnx names a file that it cannot use")
{
    CHECK_THROWS_WITH(graph::load_onnx(path("missing.onnx")), contains_text("missing.onnx: cannot read"));
    CHECK_THROWS_WITH(graph::load_onnx(write("empty.onnx", "")),
                      contains_text("empty.onnx: the model is empty"));
    CHECK_THROWS_WITH(graph::load_onnx(path("")), contains_text("directory"));
}

TEST_CASE_METHOD(TemporaryDirectory, "a graph's weights are intact after a model has released their pages")
{
    const Bytes letters(100'000, 'w');
    const Bytes bytes = model(
        encode_initializer("w", encode_tensor(UINT8, {100'000}, encode_field(9, letters))) + output("w"));
    graph::Graph loaded = graph::load_onnx(write("model.onnx", bytes));
    loaded.add_output(
        loaded.add_constant("own", graph::Array({100'000}, std::vector<std::uint8_t>(100'000, 'w'))));
    for (int iteration = 0; iteration < 2; ++iteration)
    {
        graph::Session session{graph::Model(loaded)};
        session.run();
        for (const std::size_t index : {0, 1})
        {
            CHECK(std::ranges::equal(std::span(session.output(index).values<std::uint8_t>(), letters.size()),
                                     letters));
        }
    }
}

TEST_CASE_METHOD(TemporaryDirectory, "external data is mapped once, and lives as long as its arrays")
{
    write("weights/data", "abcdefghi");
    const Bytes bytes =
        model(encode_external_tensor("a", "weights/data") +
              encode_external_tensor("b", "./weights/data",
                                     encode_entry("offset", "5") + encode_entry("length", "4")) +
              encode_initializer("c", encode_tensor(UINT8, {2}, encode_field(9, "yz"))));
    const auto constants = graph::load_onnx(write("model.onnx", bytes)).constants;
    CHECK(to_bytes(constants.at(0).array) == "abcd");
    CHECK(to_bytes(constants.at(1).array) == "fghi");
    CHECK(to_bytes(constants.at(2).array) == "yz");
    CHECK(constants[1].array.values<std::uint8_t>() - constants[0].array.values<std::uint8_t>() == 5);
    CHECK(to_bytes(parse(bytes, path("")).constants.at(1).array) == "fghi");
}

TEST_CASE_METHOD(TemporaryDirectory, "external data must be inside the model's directory and inside its file")
{
    write("model/data", "abcde");
    write("model-secrets/key", "1234");
    fs::create_symlink("../model-secrets/key", path("model/link"));
    fs::create_directory_symlink("../model-secrets", path("model/linked"));
    const std::vector<std::pair<Bytes, const char *>> cases{
        {encode_external_tensor("w", "../model-secrets/key"), "must stay inside"},
        {encode_external_tensor("w", path("model/data")), "must stay inside"},
        {encode_external_tensor("w", "link"), "leads outside"},
        {encode_external_tensor("w", "linked/key"), "leads outside"},
        {encode_external_tensor("w", "absent"), "external data 'absent': cannot find it"},
        {encode_external_tensor("w", "."), "directory"},
        {encode_external_tensor("w", ""), "no valid location"},
        {encode_external_tensor("w", "data", encode_entry("offset", "2")),
         "5 bytes, too few for 4 at offset 2"},
        {encode_external_tensor("w", "data", encode_entry("offset", "18446744073709551615")), "too few"},
        {encode_external_tensor("w", "data", encode_entry("offset", "-1")), "offset is '-1'"},
        {encode_external_tensor("w", "data", encode_entry("length", "5")),
         "the length is 5 bytes but the type and shape need 4"}};
    for (const auto &[constant, expected_text] : cases)
    {
        CHECK_THROWS_WITH(graph::load_onnx(write("model/model.onnx", model(constant))),
                          contains_text("model.onnx: tensor 'w'") && contains_text(expected_text));
    }
}

TEST_CASE_METHOD(TemporaryDirectory, "a model and its external data may both be links into one directory")
{
    write("blobs/1", model(encode_external_tensor("w", "data")));
    write("blobs/2", "abcd");
    fs::create_directory(path("snapshot"));
    fs::create_symlink("../blobs/1", path("snapshot/model.onnx"));
    fs::create_symlink("../blobs/2", path("snapshot/data"));
    CHECK(to_bytes(graph::load_onnx(path("snapshot/model.onnx")).constants.at(0).array) == "abcd");

    fs::copy_file(path("blobs/1"), path("snapshot/copy.onnx"));
    CHECK_THROWS_WITH(graph::load_onnx(path("snapshot/copy.onnx")), contains_text("leads outside"));
}
} // namespace arm_compute::test::onnx
