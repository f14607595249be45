// The code for images and files that the examples share with tidepool::utils.
#pragma once

#include "utils/files/Streams.h"
#include "utils/image/ImageFile.h"

namespace examples
{
using arm_compute::utils::Bitmap;
using arm_compute::utils::open_file;
using arm_compute::utils::read_image;
using arm_compute::utils::to_byte;
using arm_compute::utils::write_file;
} // namespace examples
