"""Training pairs, cut from wallpapers that Debian ships. docs/examples.md credits the photographers."""

import random
from dataclasses import dataclass
from pathlib import Path

import torch
from network import COLOURS, SCALE, centre, to_tensor
from PIL import Image
from torch import Tensor

LOMIRI_PHOTOS = (
    "Bridge_by_Sander_Klootwijk",
    "Dragonfly_by_Bolly",
    "Picture_0B_by_freespace",
    "Picture_1A_by_freespace",
    "Wine_by_Jakkub_Mede",
    "aitzgorri_by_Aitzol_Berasategi",
    "friends_by_Aitzol_Berasategi",
    "greentock_by_Peter_Nerlich",
    "life_by_Aitzol_Berasategi",
    "picosdeeuropa_by_Aitzol_Berasategi",
    "seeding_by_Clements_Engelhardt",
)
PLASMA_PHOTOS = (
    "BytheWater",
    "ColdRipple",
    "ColorfulCups",
    "EveningGlow",
    "FallenLeaf",
    "Grey",
    "OneStandsOut",
    "Path",
)

# The wallpapers are soft and show JPEG blocks at full size, so the targets are reduced copies.
TARGET_LONG_SIDES = (640, 960, 1440)

# Mostly bicubic, by which super-resolution is measured; the others keep the network from relying on it.
DOWNSCALER_SHARES = {
    Image.Resampling.BICUBIC: 0.8,
    Image.Resampling.LANCZOS: 0.1,
    Image.Resampling.BOX: 0.1,
}

PATCH_SIDE = 32


@dataclass(frozen=True)
class Example:
    """A target, and the input that each downscaler makes of it."""

    target: Tensor
    inputs: list[Tensor]


def make_example(photo: Image.Image, long_side: int) -> Example:
    ratio = long_side / max(photo.size) / SCALE
    width = round(photo.width * ratio)
    height = round(photo.height * ratio)
    target = photo.resize((width * SCALE, height * SCALE), Image.Resampling.LANCZOS)
    inputs = [to_tensor(target.resize((width, height), method)) for method in DOWNSCALER_SHARES]
    return Example(to_tensor(target), inputs)


def load_examples(share: Path) -> list[Example]:
    """`share` is the usr/share directory in which the two wallpaper packages are installed or unpacked."""
    paths = [share / f"backgrounds/{name}.jpg" for name in LOMIRI_PHOTOS]
    paths += [share / f"wallpapers/{name}/contents/images/2560x1600.jpg" for name in PLASMA_PHOTOS]
    photos = (Image.open(path).convert("RGB") for path in paths)
    return [make_example(photo, side) for photo in photos for side in TARGET_LONG_SIDES]


def crop(planes: Tensor, top: int, left: int, scale: int) -> Tensor:
    side = PATCH_SIDE * scale
    return planes.narrow(1, top * scale, side).narrow(2, left * scale, side)


def random_pair(examples: list[Example]) -> tuple[Tensor, Tensor]:
    example = random.choice(examples)
    [small] = random.choices(example.inputs, list(DOWNSCALER_SHARES.values()))
    top = random.randint(0, small.shape[1] - PATCH_SIDE)
    left = random.randint(0, small.shape[2] - PATCH_SIDE)
    return crop(small, top, left, 1), crop(example.target, top, left, SCALE)


def contrast(pair: tuple[Tensor, Tensor]) -> float:
    return float(pair[0].float().diff().abs().mean())


def augment(pair: tuple[Tensor, Tensor]) -> list[Tensor]:
    """Mirrors, transposes and reorders the colours of both patches alike."""
    mirrored_axes = [axis for axis in (1, 2) if random.getrandbits(1)]
    axis_order = random.choice([(0, 1, 2), (0, 2, 1)])
    colour_order = random.sample(range(COLOURS), COLOURS)
    return [patch[colour_order].flip(mirrored_axes).permute(axis_order) for patch in pair]


def random_batch(examples: list[Example], size: int) -> tuple[Tensor, Tensor]:
    """Inputs and targets. Each patch is the busier of two, since flat sky teaches little."""
    pairs = [augment(max(random_pair(examples), random_pair(examples), key=contrast)) for _ in range(size)]
    inputs, targets = (centre(torch.stack(patches)) for patches in zip(*pairs, strict=True))
    return inputs.contiguous(memory_format=torch.channels_last), targets
