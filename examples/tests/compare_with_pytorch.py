"""Checks the C++ ResNet-50's logits against PyTorch's at three image sizes."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from safetensors.torch import save_file
from transformers import ResNetForImageClassification
from transformers.utils.constants import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD

PHOTO = Path(__file__).parents[1] / "upscale/photos/chelsea.png"

# The size used in training, a larger landscape, and a smaller portrait that stays odd at every stride.
SIZES = ((224, 224), (451, 300), (97, 161))


def compute_pytorch_logits(model_directory: Path) -> dict[str, torch.Tensor]:
    """The logits for the photo's top left corner at each size, named WIDTHxHEIGHT."""
    model = ResNetForImageClassification.from_pretrained(model_directory)
    pixels = (np.array(Image.open(PHOTO).convert("RGB")) / 255 - IMAGENET_DEFAULT_MEAN) / IMAGENET_DEFAULT_STD
    batch = torch.from_numpy(pixels).float().permute(2, 0, 1).unsqueeze(0)
    with torch.no_grad():
        return {f"{width}x{height}": model(batch[..., :height, :width]).logits[0] for width, height in SIZES}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the directory that examples/classify/download-model filled")
    parser.add_argument("--checker", type=Path, default=Path("build/bin/check_resnet50"))
    parser.add_argument("--save", type=Path, help="keep PyTorch's logits in this file")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as temporary_directory:
        logits = arguments.save or Path(temporary_directory) / "logits.safetensors"
        save_file(compute_pytorch_logits(arguments.model), logits)
        return subprocess.call([arguments.checker, arguments.model, PHOTO, logits])


if __name__ == "__main__":
    sys.exit(main())
