"""Halves each photo, enlarges it again, and prints the PSNR of the network and of Pillow's bicubic."""

import argparse
from pathlib import Path

import torch
from network import SCALE, Upscaler, centre, to_tensor
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

# The frame of repeated edge pixels that ../Upscaler.cpp puts around an image.
MARGIN = 4

# BT.601 at full range, as in JPEG.
LUMA_WEIGHTS = torch.tensor([0.299, 0.587, 0.114]).reshape(3, 1, 1)


def compute_psnr(error: Tensor) -> float:
    return float(10 * torch.log10(255**2 / error.square().mean()))


def enlarge(network: Upscaler, image: Image.Image) -> Tensor:
    framed = functional.pad(centre(to_tensor(image)).unsqueeze(0), [MARGIN] * 4, mode="replicate")
    with torch.no_grad():
        values: Tensor = network(framed)
    inside = slice(MARGIN * SCALE, -MARGIN * SCALE)
    return ((values[0, :, inside, inside] + 0.5) * 255).round().clamp(0, 255)


def compare(network: Upscaler, photo: Image.Image, downscaler: Image.Resampling) -> str:
    width = photo.width // SCALE
    height = photo.height // SCALE
    original = photo.crop((0, 0, width * SCALE, height * SCALE))
    small = original.resize((width, height), downscaler)
    target = to_tensor(original).float()
    bicubic_error = to_tensor(small.resize(original.size, Image.Resampling.BICUBIC)) - target
    network_error = enlarge(network, small) - target

    columns = []
    for name, project in (("RGB", torch.clone), ("luma", lambda error: (error * LUMA_WEIGHTS).sum(0))):
        baseline = compute_psnr(project(bicubic_error))
        result = compute_psnr(project(network_error))
        columns.append(f"{name} {baseline:.2f} -> {result:.2f} dB ({result - baseline:+.2f})")
    return "   ".join(columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("photos", type=Path, nargs="+")
    parser.add_argument("--downscaler", choices=["bicubic", "lanczos", "box"], default="bicubic")
    arguments = parser.parse_args()

    network = Upscaler()
    network.load_state_dict(load_file(arguments.weights))
    downscaler = Image.Resampling[arguments.downscaler.upper()]
    for path in arguments.photos:
        print(f"{path.name:24}{compare(network, Image.open(path).convert('RGB'), downscaler)}")


if __name__ == "__main__":
    main()
