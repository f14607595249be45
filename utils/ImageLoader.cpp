#include "utils/ImageLoader.h"

#include "arm_compute/core/Utils.h"
#include "src/core/ErrorFormat.h"
#include "utils/TensorBytes.h"
#include "utils/files/OutputFile.h"
#include "utils/image/ImageFile.h"

namespace arm_compute::utils
{
namespace
{
/// Throws unless `info` is an RGB888 or U8 image. Returns whether it is RGB888.
bool check_u8_image(const ITensorInfo &info, const char *function_name)
{
    if (info.data_type() != DataType::U8 || (info.num_channels() != 1 && info.num_channels() != 3) ||
        info.num_dimensions() > 2)
    {
        throw_error("{}: the image must be RGB888 or U8 in two dimensions, but is {} of {} {}", function_name,
                    to_string(info.tensor_shape()), info.num_channels(), info.data_type());
    }
    return info.num_channels() == 3;
}

void check_image_shape(const ITensorInfo &info, const TensorShape &expected, const char *function_name)
{
    if (!std::ranges::equal(info.tensor_shape(), expected))
    {
        throw_error("{}: the tensor is {} but the file needs {}", function_name,
                    to_string(info.tensor_shape()), to_string(expected));
    }
}
} // namespace

void PPMLoader::open(const std::string &filename)
{
    _image = std::make_shared<Bitmap>(
        to_rgb(with_error_context([&] { return read_image(filename); }, "{}", filename)));
}

const Bitmap &PPMLoader::image() const
{
    if (!is_open())
    {
        throw_error("PPMLoader: no file is open");
    }
    return *_image;
}

unsigned int PPMLoader::width() const
{
    return image().width();
}

unsigned int PPMLoader::height() const
{
    return image().height();
}

void PPMLoader::fill_image(ITensor &tensor) const
{
    const bool has_colours = check_u8_image(*tensor.info(), "fill_image");
    check_image_shape(*tensor.info(), TensorShape(width(), height()), "fill_image");
    const std::vector<std::uint8_t> &rgb = image().samples();
    std::vector<std::uint8_t>        luma;
    for (std::size_t red = 0; !has_colours && red < rgb.size(); red += 3)
    {
        luma.push_back(to_byte(0.2126F * rgb[red] + 0.7152F * rgb[red + 1] + 0.0722F * rgb[red + 2]));
    }
    write_elements(tensor, has_colours ? rgb.data() : luma.data());
}

void PPMLoader::fill_planar_tensor(ITensor &tensor, bool bgr) const
{
    const bool is_nhwc = tensor.info()->data_layout() == DataLayout::NHWC;
    check_image_shape(*tensor.info(),
                      is_nhwc ? TensorShape(3, width(), height()) : TensorShape(width(), height(), 3),
                      "fill_planar_tensor");
    const std::vector<std::uint8_t> &rgb    = image().samples();
    const std::size_t                pixels = rgb.size() / 3;
    std::vector<std::uint8_t>        values(rgb.size());
    for (std::size_t sample = 0; sample < rgb.size(); ++sample)
    {
        const std::size_t pixel                                          = sample / 3;
        const std::size_t channel                                        = bgr ? 2 - sample % 3 : sample % 3;
        values[is_nhwc ? 3 * pixel + channel : channel * pixels + pixel] = rgb[sample];
    }
    fill_tensor_vector(tensor, values);
}

void save_to_ppm(ITensor &tensor, const std::string &filename)
{
    const ITensorInfo &info    = *tensor.info();
    const std::size_t  repeats = check_u8_image(info, "save_to_ppm") ? 1 : 3;
    std::string        bytes   = format_text("P6\n{} {}\n255\n", info.dimension(0), info.dimension(1));
    for (const char sample : read_elements(tensor))
    {
        bytes.append(repeats, sample);
    }
    write_files({{filename, bytes}});
}
} // namespace arm_compute::utils
