// classify MODEL_DIR IMAGE...
//
// Prints the five likeliest ImageNet classes of each photo, which is scaled but neither cropped nor
// stretched.
#include "arm_compute/runtime/NEON/functions/NESoftmaxLayer.h"
#include "examples/classify/ResNet50.h"
#include "examples/common/ForEachImage.h"
#include "examples/common/Formats.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <format>
#include <iostream>
#include <numeric>

namespace
{
using namespace examples;
namespace fs = std::filesystem;

constexpr size_t top_class_count = 5;

/// The model's own preprocessing scales the short side to this, before it crops.
constexpr double short_side = 256;

/// Bounds the work for a panorama or a thin strip.
constexpr double max_long_side = 1024;

std::vector<std::string> read_labels(const fs::path &directory)
{
    const auto id_to_label = nlohmann::json::parse(open_file(directory / "config.json")).at("id2label");
    std::vector<std::string> labels;
    labels.reserve(id_to_label.size());
    for (size_t id = 0; id < id_to_label.size(); ++id)
    {
        labels.push_back(id_to_label.at(std::to_string(id)));
    }
    return labels;
}

Bitmap scale_for_network(const Bitmap &photo)
{
    const double ratio  = std::min(short_side / std::min(photo.width(), photo.height()),
                                   max_long_side / std::max(photo.width(), photo.height()));
    const auto   scaled = [ratio](int length) { return std::max<int>(std::lround(length * ratio), 1); };
    return resize_bicubic(to_rgb(photo), scaled(photo.width()), scaled(photo.height()));
}

arm_compute::Tensor softmax(const arm_compute::ITensor &logits)
{
    arm_compute::Tensor         probabilities;
    arm_compute::NESoftmaxLayer function;
    function.configure(&logits, &probabilities);
    probabilities.allocator()->allocate();
    function.run();
    return probabilities;
}

void print_top_classes(std::span<const float> probabilities, const std::vector<std::string> &labels)
{
    std::vector<size_t> ids(probabilities.size());
    std::ranges::iota(ids, 0);
    std::stable_sort(ids.begin(), ids.end(),
                     [&](size_t lhs, size_t rhs) { return probabilities[lhs] > probabilities[rhs]; });
    ids.resize(std::min(ids.size(), top_class_count));
    for (const size_t id : ids)
    {
        std::cout << std::format("  {:5.1f}%  {}\n", 100 * probabilities[id], labels.at(id));
    }
}

void classify(const fs::path &path, ResNet50 &network, const std::vector<std::string> &labels)
{
    const Bitmap image = scale_for_network(read_image(path));
    network.configure(image.width(), image.height());
    write_pixels(image, ResNet50::colour_scale, network.input());
    network.run();

    std::cout << std::format("{}, at {}x{}\n", path.c_str(), image.width(), image.height());
    print_top_classes(get_values(softmax(network.logits())), labels);
    std::fflush(stdout);
}
} // namespace

int main(int argc, char **argv)
try
{
    if (argc < 3)
    {
        std::fputs("usage: classify MODEL_DIR IMAGE...\n"
                   "examples/classify/download-model MODEL_DIR fetches the model.\n",
                   stderr);
        return EXIT_FAILURE;
    }
    const fs::path                 directory = argv[1];
    const std::vector<std::string> labels    = read_labels(directory);
    ResNet50                       network(directory);
    return for_each_image({argv + 2, argv + argc},
                          [&](const fs::path &path) { classify(path, network, labels); });
}
catch (const std::exception &error)
{
    std::cerr << "classify: " << error.what() << '\n';
    return EXIT_FAILURE;
}
