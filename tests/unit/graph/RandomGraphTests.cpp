// Seeded random graphs, with every optimization on against none, at several shapes in one session.
#include "tests/fixtures/Random.h"
#include "tests/unit/graph/GraphFixture.h"

#include <functional>
#include <set>

namespace arm_compute::test
{
namespace
{
using Integers = std::vector<std::int64_t>;

/// The second input has the first's shape, then broadcasts to it, and then the other way round.
const std::array<std::array<Shape, 2>, 3> input_shapes{{{Shape{1, 16, 4, 4}, Shape{1, 16, 4, 4}},
                                                        {Shape{2, 16, 6, 4}, Shape{1, 16, 1, 4}},
                                                        {Shape{1, 16, 2, 4}, Shape{3, 16, 2, 4}}}};

/// Grows a graph of images, keeping only the nodes that take all the shapes.
class GraphGenerator
{
public:
    explicit GraphGenerator(std::uint32_t seed) : _random(seed)
    {
        for (const int input : {0, 1})
        {
            const std::string name = _graph.add_f32_input("input " + std::to_string(input));
            _images.push_back(name);
            std::ranges::for_each(input_shapes,
                                  [&](const auto &shapes) { _shapes[name].push_back(shapes[input]); });
        }
        while (_graph.nodes.size() < 30)
        {
            try
            {
                const std::string image = add_motif(choose_recent_image());
                _images.insert(_images.end(), _shapes.at(image).front().size() == 4 ? 1 : 0, image);
            }
            catch (const std::runtime_error &)
            {
                // The nodes of the motif that did fit are left behind, dead.
            }
        }
        for (const std::string &image : _images)
        {
            const auto reads = [&](const Node &node) { return std::ranges::contains(node.inputs, image); };
            if (std::ranges::none_of(_graph.nodes, reads) || _random.uniform_int(0, 9) == 0)
            {
                _graph.mark_output(image);
            }
        }
    }

    const Graph &graph() const { return _graph; }

private:
    std::string choose_recent_image()
    {
        return _images[_images.size() - 1 - _random.uniform_int(0, std::min<int>(_images.size() - 1, 3))];
    }

    std::int64_t extent(const std::string &value, int axis) const
    {
        return _shapes.at(value).front().at(axis);
    }

    /// Throws unless the node takes each of the shapes and gives a small result.
    std::string add(const std::string &operation, const Names &inputs, const Attributes &attributes = {})
    {
        Graph candidate;
        for (const std::string &name : std::set(inputs.begin(), inputs.end()))
        {
            const auto constant = std::ranges::find(_graph.constants, name, &Constant::name);
            constant != _graph.constants.end() ? candidate.constants.push_back(*constant)
                                               : candidate.inputs.push_back({name, DataType::F32});
        }
        candidate.add_output(candidate.add_node(operation, inputs, attributes, "result"));
        Session            session(Model(candidate, Optimizations::none()));
        std::vector<Shape> shapes;
        for (std::size_t index = 0; index < input_shapes.size(); ++index)
        {
            for (const ValueInfo &input : candidate.inputs)
            {
                session.set_input(input.name, Array::describe(DataType::F32, _shapes.at(input.name)[index]));
            }
            const Array result = session.describe_output("result");
            if (result.size() == 0 || result.size() > 4096)
            {
                throw std::runtime_error("too small or too large");
            }
            shapes.push_back(result.shape());
        }
        std::string name = _graph.add_node(operation, inputs, attributes);
        _shapes[name]    = shapes;
        return name;
    }

    std::string add_activation(const std::string &x)
    {
        return add(_random.choose(std::array{"Relu", "LeakyRelu", "Tanh", "Sigmoid", "HardSwish", "Neg"}),
                   {x});
    }

    std::string add_convolution(const std::string &x)
    {
        const bool         is_depthwise = _random.uniform_int(0, 2) == 0;
        const std::int64_t channels     = extent(x, 1);
        const std::int64_t kernel       = _random.choose(std::array{1, 3});
        const std::int64_t filters      = is_depthwise ? channels : 16;
        const float        bound        = is_depthwise ? 0.5f : 0.3f / static_cast<float>(kernel);
        Names              inputs{
            x, _graph.add_weights({filters, is_depthwise ? 1 : channels, kernel, kernel}, -bound, bound),
            _graph.add_weights({filters})};
        inputs.resize(_random.uniform_int(2, 3));
        return add("Conv", inputs, {{"auto_pad", "SAME_UPPER"}, {"group", is_depthwise ? channels : 1}});
    }

    /// Some of what may be fused into a Conv or MatMul.
    std::string add_epilogue(std::string x)
    {
        const std::int64_t channels = extent(x, 1);
        const auto         vector   = [&](float low) { return _graph.add_weights({channels}, low, 1.5f); };
        x = _random.uniform_int(0, 3) == 0
                ? add("BatchNormalization", {x, vector(0.5f), vector(-1), vector(-1), vector(0.5f)})
                : x;
        x = _random.uniform_int(0, 3) == 0 ? add("Add", {x, _graph.add_weights({channels, 1, 1})}) : x;
        x = _random.uniform_bool() ? add("Add", {choose_recent_image(), x}) : x;
        return _random.uniform_bool() ? add_activation(x) : x;
    }

    std::string add_transpose(const std::string &x, const Integers &order)
    {
        return add("Transpose", {x}, {{"perm", order}});
    }

    std::string add_slice(const std::string &x)
    {
        const bool is_reversed = _random.uniform_int(0, 3) == 0;
        return add("Slice",
                   {x, _graph.add_int64_list({is_reversed ? -1 : _random.uniform_int(0, 1)}),
                    _graph.add_int64_list({is_reversed ? -99 : _random.choose(std::array{1, 16, 99})}),
                    _graph.add_int64_list({_random.uniform_int(1, 3)}),
                    _graph.add_int64_list({is_reversed ? -1 : 1})});
    }

    std::string add_normalization(const std::string &x)
    {
        const Attributes  axes{{"axes", Integers{_random.choose(std::array{-1, 1, 3})}}};
        const std::string centred  = add("Sub", {x, add("ReduceMean", {x}, axes)});
        const std::string variance = add("ReduceMean", {add("Mul", {centred, centred})}, axes);
        return add("Div", {centred, add("Sqrt", {add("Add", {variance, _graph.add_scalar(0.5f)})})});
    }

    std::string add_attention(const std::string &x)
    {
        const std::string other = choose_recent_image();
        const std::string scores =
            add("Mul", {add("MatMul", {x, add_transpose(other, {0, 1, 3, 2})}), _graph.add_scalar(0.5f)});
        return add("MatMul", {add("Softmax", {scores}), other});
    }

    std::string add_motif(const std::string &x)
    {
        const std::array<std::function<std::string()>, 16> motifs{
            [&] { return add_activation(x); },
            [&] { return add_epilogue(add_convolution(x)); },
            [&] { return add_epilogue(add_convolution(x)); },
            [&] { return add_epilogue(add("MatMul", {x, _graph.add_weights({extent(x, 3), 4})})); },
            [&]
            {
                return add(_random.choose(std::array{"Add", "Mul", "Max"}),
                           {x, add_activation(choose_recent_image())});
            },
            [&]
            {
                return add("Mul",
                           {x, add("Sigmoid", {_random.uniform_bool() ? x : add("GlobalAveragePool", {x})})});
            },
            [&]
            {
                return add(_random.uniform_bool() ? "MaxPool" : "AveragePool", {x},
                           {{"kernel_shape", {2, 3}}, {"auto_pad", "SAME_LOWER"}});
            },
            [&] { return add("Concat", {x, choose_recent_image()}, {{"axis", _random.uniform_int(0, 3)}}); },
            [&]
            {
                return add("Concat",
                           {add_epilogue(add_convolution(x)), add_activation(x), choose_recent_image()},
                           {{"axis", 1}});
            },
            [&] { return add_slice(x); },
            [&]
            {
                return add_transpose(x, _random.choose(std::array{Integers{0, 1, 3, 2}, Integers{2, 1, 0, 3},
                                                                  Integers{0, 3, 2, 1}}));
            },
            [&]
            {
                return add("Reshape",
                           {add_activation(add("Flatten", {x})), _graph.add_int64_list({-1, 16, 2, 4})});
            },
            [&] { return add("Expand", {x, _graph.add_int64_list({_random.uniform_int(1, 2), 1, 1, 4})}); },
            [&] { return add("Identity", {x}); },
            [&] { return add_normalization(x); },
            [&] { return add_attention(x); }};
        return _random.choose(motifs)();
    }

    Random                                    _random;
    GraphBuilder                              _graph;
    Names                                     _images;
    std::map<std::string, std::vector<Shape>> _shapes;
};
} // namespace

TEST_CASE("optimizations do not change the results of random graphs", "[graph]")
{
    std::set<std::string> operations;
    std::size_t           shared_buffers = 0;
    for (std::uint32_t seed = 1; seed <= 150; ++seed)
    {
        CAPTURE(seed);
        const GraphGenerator generator(seed);
        Optimizations        optimizations = seed % 4 == 0 ? disable_fusion() : Optimizations();
        // Each generated kernel takes seconds to build.
        optimizations.kernel_generation = seed % 15 == 0;
        Session session(Model(generator.graph(), get_test_device(), optimizations));
        for (const std::array<Shape, 2> &shapes : input_shapes)
        {
            check_run(session, generator.graph(),
                      {{"input 0", generate_random_floats(shapes[0], seed)},
                       {"input 1", generate_random_floats(shapes[1], ~seed)}});
            const Plan plan = session.plan();
            std::ranges::copy(get_operation_names(plan), std::inserter(operations, operations.end()));
            shared_buffers += std::ranges::count_if(get_arena_buffers(plan),
                                                    [](const Names &names) { return names.size() > 1; });
        }
    }
    // The generated graphs do trigger the optimizations.
    for (const char *fused :
         {"Attention", "LayerNormalization", "Silu", "Conv+Add+", "MatMul+Add", "Conv+BatchNormalization"})
    {
        CAPTURE(fused);
        CHECK(std::ranges::any_of(operations, [&](const std::string &operation_name)
                                  { return operation_name.starts_with(fused); }));
    }
    CHECK(shared_buffers > 300);
}
} // namespace arm_compute::test
