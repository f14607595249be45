"""The super-resolution network in PyTorch. ../Upscaler.cpp is the same network, layer for layer."""

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional

SCALE = 2
COLOURS = 3
FEATURES = 24
BLOCKS = 5
LEAK = 0.1


def to_tensor(image: Image.Image) -> Tensor:
    """An RGB image as channels x height x width bytes."""
    return torch.from_numpy(np.array(image)).permute(2, 0, 1)


def centre(pixels: Tensor) -> Tensor:
    """Bytes as values from -0.5 to 0.5, so that the convolutions' zero padding is mid-grey."""
    return pixels.float() / 255 - 0.5


def depth_to_space(planes: Tensor) -> Tensor:
    """TensorFlow's channel order, which Tidepool follows. PyTorch's pixel_shuffle has another."""
    batch, _, height, width = planes.shape
    blocks = planes.reshape(batch, SCALE, SCALE, COLOURS, height, width)
    return blocks.permute(0, 3, 4, 1, 5, 2).reshape(batch, COLOURS, height * SCALE, width * SCALE)


class Block(nn.Module):
    """A convolution, a leaky ReLU and a depthwise convolution, added to the input."""

    def __init__(self) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(FEATURES, FEATURES, 3, padding=1)
        self.depthwise = nn.Conv2d(FEATURES, FEATURES, 3, padding=1, groups=FEATURES)

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.depthwise(functional.leaky_relu(self.convolution(features), LEAK))
        return features + change


class Upscaler(nn.Module):
    """Predicts the detail that a bilinear enlargement lacks."""

    def __init__(self) -> None:
        super().__init__()
        self.head = nn.Conv2d(COLOURS, FEATURES, 3, padding=1)
        self.blocks = nn.Sequential(*(Block() for _ in range(BLOCKS)))
        self.tail = nn.Conv2d(FEATURES, COLOURS * SCALE**2, 3, padding=1)
        # Training starts from the bilinear result rather than from noise.
        for parameter in self.tail.parameters():
            nn.init.zeros_(parameter)

    def forward(self, image: Tensor) -> Tensor:
        detail = depth_to_space(self.tail(self.blocks(self.head(image))))
        smooth: Tensor = functional.interpolate(image, scale_factor=SCALE, mode="bilinear")
        return smooth + detail
