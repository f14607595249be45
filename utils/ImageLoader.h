#pragma once

#include "arm_compute/core/Export.h"
#include "utils/Utils.h"

namespace arm_compute::utils
{
class Bitmap;

/// Reads a binary PPM or PGM file, and PNG and JPEG too. Grey is repeated, and alpha is dropped.
class TIDEPOOL_EXPORT PPMLoader
{
public:
    void open(const std::string &filename);
    void close() { _image.reset(); }
    bool is_open() const { return _image != nullptr; }

    unsigned int width() const;
    unsigned int height() const;

    template <typename AnyTensor>
    void init_image(AnyTensor &tensor, Format format) const
    {
        tensor.allocator()->init(TensorInfo(width(), height(), format));
    }

    /// For an image of the file's size. The format RGB888 gets the colours, and U8 their BT.709 luma.
    void fill_image(ITensor &tensor) const;

    /// For three channels of the file's size, in either layout and of any type. The elements are from 0 to
    /// 255, even if they are quantized.
    void fill_planar_tensor(ITensor &tensor, bool bgr = false) const;

private:
    const Bitmap &image() const;

    std::shared_ptr<const Bitmap> _image;
};

using JPEGLoader = PPMLoader;
} // namespace arm_compute::utils
