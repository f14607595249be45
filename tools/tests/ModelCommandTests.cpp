#include "tests/support/OnnxWriter.h"
#include "tools/tests/CommandFixture.h"
#include "utils/npy/Npy.h"

#include <nlohmann/json.hpp>

#include <set>

namespace arm_compute::test
{
namespace
{
using namespace onnx;
using Floats = std::vector<float>;

/// A model whose outputs are x * scale and its softmax twice over. The names are awkward on purpose.
class ModelCommandFixture : public TemporaryDirectory
{
public:
    ModelCommandFixture()
    {
        write_model(input("x", encode_tensor_type(FLOAT, {"rows", 2})) +
                    input("x=/a b:0", encode_tensor_type(FLOAT, {})) + node("Mul", {"x", "x=/a b:0"}, "y") +
                    node("Softmax", {"y"}, "=1+<2>,\x1B[0m") + node("Softmax", {"=1+<2>,\x1B[0m"}, "z") +
                    output("y") + output("z"));
    }

    void write_model(const Bytes &graph) const { write("model.onnx", model(graph)); }

    std::string run_expecting_success(const char *command, const Arguments &options) const
    {
        return run_tidepool({command, path("model.onnx")}, options, true);
    }

    std::string run_expecting_failure(const char *command, const Arguments &options) const
    {
        return run_tidepool({command, path("model.onnx")}, options, false);
    }

    /// An option that gives the input these values.
    std::string make_input_option(const std::string &name, const graph::Shape &shape,
                                  const Floats &values) const
    {
        const std::string file = std::to_string(count_files()) + ".npy";
        return "--input=" + name + "=" + write(file, utils::format_npy(graph::Array(shape, values)));
    }

    Floats read_result(const std::string &name) const
    {
        const graph::Array array = utils::read_npy(path(name));
        return {array.values<float>(), array.values<float>() + array.size()};
    }

    const std::string scale = "x=/a b:0";
};
} // namespace

TEST_CASE("info names the instruction set and the operators")
{
    CHECK_THAT(run_tidepool({"info"}, {}, true),
               contains_text("instruction set: ") && contains_text(" Conv ConvInteger "));
}

TEST_CASE_METHOD(ModelCommandFixture, "info lists a model's inputs, outputs and unsupported operators")
{
    CHECK_THAT(run_expecting_success("info", {}), contains_text("  x: float32 [rows, 2]\n") &&
                                                      contains_text("outputs:\n  y: ") &&
                                                      contains_text("unsupported:     nothing"));
    write_model(input("x\x1B[2J", encode_tensor_type(FLOAT, {})) + node("Odd", {"x\x1B[2J"}, "y") +
                node("Odder\a", {"y"}, "z") + output("z"));
    for (const std::string &text :
         {run_expecting_success("info", {}), run_expecting_failure("run", {"--output", path("out")})})
    {
        CHECK_THAT(text, contains_text("Odd") && contains_text("Odder\uFFFD") && !contains_text("\x1B"));
    }
}

TEST_CASE_METHOD(ModelCommandFixture,
                 "naming an input again starts a run in which the others keep their values")
{
    CHECK(run_expecting_success(
              "run", {make_input_option("x", {1, 2}, {1, 1}), make_input_option(scale, {}, {2}),
                      make_input_option("x", {2, 2}, {1, 2, 3, 4}), make_input_option("x", {0, 2}, {}),
                      make_input_option(scale, {}, {3}), "--output", path("out/new")})
              .empty());
    CHECK(read_result("out/new/0/0.npy") == Floats{2, 2});
    CHECK(read_result("out/new/0/1.npy") == Floats{0.5f, 0.5f});
    CHECK(read_result("out/new/1/0.npy") == Floats{2, 4, 6, 8});
    CHECK(utils::read_npy(path("out/new/2/1.npy")).shape() == graph::Shape{0, 2});
    CHECK_FALSE(std::filesystem::exists(path("out/new/3")));
}

TEST_CASE_METHOD(ModelCommandFixture, "run removes an earlier command's surplus results, and no other file")
{
    namespace fs        = std::filesystem;
    const std::string x = make_input_option("x", {1, 2}, {1, 2});
    run_expecting_success("run", {x, make_input_option(scale, {}, {2}), x, x, x, "--output", path("out")});
    const std::set<std::string> other_files{"notes.txt",   "0/notes.npy", "0/01.npy",   "0/5.txt",
                                            "2/notes.txt", "03/0.npy",    "extra/0.npy"};
    std::ranges::for_each(other_files, [&](const std::string &name) { write("out/" + name, "kept"); });
    const auto list_results = [&]
    {
        std::set<std::string> names;
        for (const fs::directory_entry &entry : fs::recursive_directory_iterator(path("out")))
        {
            if (entry.is_regular_file())
            {
                names.insert(entry.path().lexically_relative(path("out")).string());
            }
        }
        std::ranges::for_each(other_files, [&](const std::string &name) { CHECK(names.erase(name) == 1); });
        return names;
    };
    write_model(input("x", encode_tensor_type(FLOAT, {"rows", 2})) + node("Neg", {"x"}, "y") + output("y"));
    const std::string missing_input = "--input=x=" + path("missing.npy");

    SECTION("a later run may read a surplus result")
    {
        run_expecting_success("run", {x, "--input=x=" + path("out/3/0.npy"), "--output", path("out")});
        CHECK(list_results() == std::set<std::string>{"0/0.npy", "1/0.npy"});
        CHECK(read_result("out/1/0.npy") == Floats{-2, -4});
        CHECK_FALSE(fs::exists(path("out/3")));
    }
    SECTION("a run reads an input as it was before an earlier run replaced it")
    {
        run_expecting_success("run", {make_input_option("x", {1, 2}, {7, 7}),
                                      "--input=x=" + path("out/0/0.npy"), "--output", path("out")});
        CHECK(read_result("out/1/0.npy") == Floats{-2, -4});
    }
    SECTION("a failed run removes no input")
    {
        run_expecting_failure(
            "run", {x, missing_input, "--input=x=" + path("out/3/0.npy"), "--output", path("out")});
        CHECK(fs::exists(path("out/3/0.npy")));
    }
    SECTION("a symbolic link to another directory is not followed")
    {
        fs::create_directory_symlink(path("out/extra"), path("out/7"));
        run_expecting_success("run", {x, "--output", path("out")});
        CHECK(list_results() == std::set<std::string>{"0/0.npy"});
    }
    SECTION("a failed run leaves only the new results before it")
    {
        run_expecting_failure("run", {x, missing_input, "--output", path("out")});
        CHECK(list_results() == std::set<std::string>{"0/0.npy"});
    }
    SECTION("a failed first run leaves the earlier results complete")
    {
        run_expecting_failure("run", {missing_input, "--output", path("out")});
        CHECK(list_results().size() == 8);
    }
}

TEST_CASE_METHOD(ModelCommandFixture, "info, run and bench take a float16 model")
{
    write_model(input("x", encode_tensor_type(FLOAT16, {"rows"})) + node("Add", {"x", "x"}, "y") +
                output("y"));
    CHECK_THAT(run_expecting_success("info", {}),
               contains_text("x: float16 [rows]") && contains_text("unsupported:     nothing"));
    CHECK_THAT(run_expecting_success("bench", {"--shapes", write("shapes", "x=5")}), contains_text(" 5\n"));

    const graph::Array fp16_input({2}, std::vector{half(0.25f), half(-3)});
    run_expecting_success(
        "run", {"--input", "x=" + write("x.npy", utils::format_npy(fp16_input)), "--output", path("out")});
    const graph::Array sums = utils::read_npy(path("out/0/0.npy"));
    CHECK(Floats(sums.values<half>(), sums.values<half>() + sums.size()) == Floats{0.5f, -6});
}

TEST_CASE_METHOD(ModelCommandFixture, "run and bench take a precision, which leaves the outputs float32")
{
    const std::string shapes = write("shapes", "x=3x2");
    for (const char *precision : {"f32", "f16", "bf16"})
    {
        run_expecting_success("run",
                              {make_input_option("x", {1, 2}, {1, 2}), make_input_option(scale, {}, {2}),
                               "--output", path("out"), "--precision", precision});
        CHECK(read_result("out/0/0.npy") == Floats{2, 4});
        CHECK_THAT(run_expecting_success("bench", {"--shapes", shapes, "--precision", precision}),
                   contains_text("first ms"));
    }
    CHECK_THAT(run_expecting_failure("bench", {"--shapes", shapes, "--precision", "f8"}),
               contains_text("--precision"));
}

TEST_CASE_METHOD(ModelCommandFixture, "run --profile prints a row for each node and still writes the outputs")
{
    CHECK_THAT(run_expecting_success("run", {make_input_option("x", {1, 2}, {1, 2}),
                                             make_input_option(scale, {}, {2}), "--output", path("out"),
                                             "--profile"}),
               contains_text("GFLOP/s    GB/s") && contains_text("Softmax    z\n") &&
                   contains_text("total") && !contains_text("\x1B"));
    CHECK(read_result("out/0/0.npy") == Floats{2, 4});
}

TEST_CASE_METHOD(ModelCommandFixture, "run names what is wrong, and writes nothing for a run that fails")
{
    const std::string out = "--output=" + path("out");
    const std::string x   = make_input_option("x", {1, 2}, {1, 2});
    const std::string two = make_input_option(scale, {}, {2});
    CHECK_THAT(run_expecting_failure("run", {out, "--input", "w=1.npy"}),
               contains_text("the model takes 'x', 'x=/a b:0'"));
    CHECK_THAT(run_expecting_failure("run", {out, x}), contains_text(scale));
    CHECK_THAT(run_expecting_failure("run", {out, "--input", "x=" + write("bad.npy", "1,2")}),
               contains_text("bad.npy: this is not"));
    CHECK_THAT(run_expecting_failure("run", {out, x, two, "--device", "tpu"}), contains_text("--device"));
    CHECK_THAT(run_expecting_failure("run", {out, x, two, "--threads", "0"}), contains_text("--threads"));
    CHECK_THAT(run_expecting_failure("run", {"--output", path("bad.npy"), x, two}),
               contains_text("cannot create the directory"));
    CHECK_FALSE(std::filesystem::exists(path("out")));

    CHECK_THAT(run_expecting_failure("run", {out, x, two, make_input_option("x", {3}, {1, 2, 3})}),
               contains_text("run 1: ") && contains_text("'x'"));
    CHECK(read_result("out/0/0.npy") == Floats{2, 4});
    CHECK_FALSE(std::filesystem::exists(path("out/1")));
}

TEST_CASE_METHOD(ModelCommandFixture, "bench reports each line of a shapes file, however that was saved")
{
    const std::string shapes =
        write("shapes", "\xEF\xBB\xBFx=4096x2\r\n\r\n \t\r\n\tx=/a b:0=scalar\t x=1x2 ");
    const auto results =
        nlohmann::json::parse(run_expecting_success("bench", {"--shapes", shapes, "--json"}));
    CHECK(results.size() == 5);
    CHECK(results.at("load_ms").get<double>() > 0);
    CHECK(results.at("peak_rss_bytes").get<double>() > 1e6);
    for (const char *key : {"first_ms", "repeat_ms", "arena_bytes"})
    {
        const auto values = results.at(key).get<std::vector<double>>();
        REQUIRE(values.size() == 2);
        CHECK(values[1] > 0);
    }
    CHECK(results["arena_bytes"][0].get<int>() >= 4096 * 8);
    CHECK(results["arena_bytes"][1].get<int>() < 4096 * 8);
    CHECK_THAT(run_expecting_success("bench", {"--shapes", write("shapes", "x=3x2")}),
               contains_text("first ms") && contains_text(" 3x2 scalar\n"));
}

TEST_CASE_METHOD(ModelCommandFixture, "bench names the line of a shapes file that is wrong")
{
    const std::vector<std::pair<std::string, const char *>> cases{
        {"\n", "has no shapes"},
        {std::string("x\0=\0", 4), "UTF-8"},
        {"x=1x2\r\ny=1x2", "line 2: 'y=1x2' does not start with an input's name"},
        {"x=1,2", "input 'x': '1,2' is not a shape"},
        {"x=1x", "'1x' is not a shape"},
        {"x=-1x2", "'-1x2' is not a shape"},
        {"x=1x2 x=1x2", "two shapes"},
        {"x=/a b:0=scalar", "input 'x' needs a shape"},
        {"\nx=1x3", "line 2: "}};
    for (const auto &[text, expected_text] : cases)
    {
        CHECK_THAT(run_expecting_failure("bench", {"--shapes", write("shapes", text)}),
                   contains_text(expected_text));
    }
}

TEST_CASE_METHOD(ModelCommandFixture, "plan packs a model's arena, and keeps its names as text")
{
    CHECK_THAT(run_expecting_success(
                   "plan", {"--shape", "x=1024x2", "--output", path("plan.csv"), "--svg", path("plan.svg")}),
               contains_text("arena:       8192 bytes"));
    CHECK_THAT(read("plan.csv"), contains_text("\n\"'=1+<2>,\uFFFD[0m\",1,3,8192,0\n"));
    CHECK_THAT(read("plan.svg"), contains_text("=1+&lt;2&gt;"));
    CHECK_THAT(run_tidepool({"plan", path("plan.csv")}, {}, true), contains_text("arena:       8192 bytes"));

    CHECK_THAT(run_expecting_failure("plan", {"--shape", "x=1024x2", "--capacity", "100"}),
               contains_text("too small"));
    CHECK_THAT(run_expecting_failure("plan", {}), contains_text("--shape: input 'x' needs a shape"));
}

TEST_CASE_METHOD(ModelCommandFixture, "plan gives ones to an integer input that decides a shape")
{
    write_model(input("x", encode_tensor_type(FLOAT, {1024})) +
                input("repeats", encode_tensor_type(INT64, {1})) + node("Tile", {"x", "repeats"}, "y") +
                node("Softmax", {"y"}, "p") + node("Softmax", {"p"}, "z") + output("z"));
    CHECK_THAT(run_expecting_success("plan", {}), contains_text("arena:       4096 bytes"));
}
} // namespace arm_compute::test
