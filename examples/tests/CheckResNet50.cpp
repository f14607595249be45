// check_resnet50 MODEL_DIR PHOTO LOGITS
//
// Compares ResNet50 with logits that compare_with_pytorch.py saved. Each tensor in LOGITS is named
// WIDTHxHEIGHT and belongs to the photo's top left corner of that size. One network runs all the sizes in
// turn.
#include "examples/classify/ResNet50.h"
#include "examples/common/Formats.h"
#include "examples/common/Safetensors.h"

#include <cmath>
#include <cstdlib>
#include <format>
#include <iostream>

namespace
{
using namespace examples;

constexpr double relative_l2_limit = 1e-4;

double compute_relative_l2(std::span<const float> actual, std::span<const float> expected)
{
    if (actual.size() != expected.size())
    {
        throw std::runtime_error("the numbers of logits differ");
    }
    double error = 0;
    double norm  = 0;
    for (size_t index = 0; index < expected.size(); ++index)
    {
        error = std::hypot(error, actual[index] - expected[index]);
        norm  = std::hypot(norm, expected[index]);
    }
    return error / norm;
}

bool matches_expected(ResNet50 &network, const Bitmap &photo, SafetensorsFile &expected)
{
    bool all_agree = !expected.names().empty();
    for (const std::string &size : expected.names())
    {
        const int width  = std::stoi(size);
        const int height = std::stoi(size.substr(size.find('x') + 1));
        network.configure(width, height);
        write_pixels(crop(photo, width, height), ResNet50::colour_scale, network.input());
        network.run();

        const double error =
            compute_relative_l2(get_values(network.logits()), get_values(expected.read(size)));
        std::cout << std::format("  {}: relative L2 error {:.2e}\n", size, error);
        all_agree = all_agree && error < relative_l2_limit;
    }
    return all_agree;
}
} // namespace

int main(int argc, char **argv)
try
{
    if (argc != 4)
    {
        throw std::invalid_argument("usage: check_resnet50 MODEL_DIR PHOTO LOGITS");
    }
    const std::filesystem::path directory = argv[1];
    if (!std::filesystem::exists(directory))
    {
        std::cout << std::format("Skipped. To run this test: examples/classify/download-model {}\n",
                                 directory.c_str());
        return EXIT_SKIPPED;
    }
    const Bitmap    photo = to_rgb(read_image(argv[2]));
    SafetensorsFile expected(argv[3]);

    bool all_agree = true;
    for (const auto weights : {ResNet50::Weights::Constant, ResNet50::Weights::ReadOnEveryRun})
    {
        std::cout << std::format("{}\n", weights == ResNet50::Weights::Constant
                                             ? "constant weights"
                                             : "weights read on every run");
        ResNet50 network(directory, weights);
        all_agree = matches_expected(network, photo, expected) && all_agree;
    }
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
catch (const std::exception &error)
{
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
