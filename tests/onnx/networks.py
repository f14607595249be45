"""The networks that export_models.py exports, with random weights whose activations do not vanish."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
import torchvision
import transformers
from torch import nn

Axes = dict[int, str]

IMAGE_AXES: Axes = {0: "batch", 2: "height", 3: "width"}
TOKEN_AXES: Axes = {0: "batch", 1: "tokens"}


@dataclass
class Network:
    module: nn.Module
    # Each input's example, and the names of its dynamic axes.
    inputs: dict[str, tuple[torch.Tensor, Axes]]
    outputs: list[str]


def calibrate(module: nn.Module) -> nn.Module:
    """Gives each batch normalization the statistics of its real input, and a scale and shift of its own.

    With PyTorch's initial ones a deep network's signal dies out, and a wrong layer would go unnoticed.
    So would one of ConvNeXt's blocks, whose initial scale is 1e-6.
    """
    for layer in module.modules():
        if isinstance(layer, nn.BatchNorm2d):
            layer.momentum = None
            nn.init.uniform_(layer.weight, 0.4, 0.8)
            nn.init.normal_(layer.bias, 0.5, 0.2)
        elif isinstance(layer, torchvision.models.convnext.CNBlock):
            nn.init.uniform_(layer.layer_scale, 0.4, 0.8)
    with torch.no_grad():
        module.train()(torch.randn(4, 3, 160, 160))
    return module


def make_image_network(module: nn.Module, side: int = 224) -> Network:
    return Network(module, {"image": (torch.randn(2, 3, side, side), IMAGE_AXES)}, ["output"])


def get_classifier_factory(name: str) -> Callable[[], Network]:
    return lambda: make_image_network(calibrate(torchvision.models.get_model(name)))


def make_double_convolution(inputs: int, outputs: int) -> nn.Module:
    layers: list[nn.Module] = []
    for channels in (inputs, outputs):
        layers += [nn.Conv2d(channels, outputs, 3, padding=1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]
    return nn.Sequential(*layers)


class UNet(nn.Module):
    """Each way up is a transposed convolution, resized to its skip connection so that odd sizes fit."""

    def __init__(self, widths: tuple[int, ...] = (16, 32, 64, 128)) -> None:
        super().__init__()
        steps = list(zip(widths, widths[1:], strict=False))
        self.stem = make_double_convolution(3, widths[0])
        self.downs = nn.ModuleList(make_double_convolution(narrow, wide) for narrow, wide in steps)
        self.ups = nn.ModuleList(nn.ConvTranspose2d(wide, narrow, 2, 2) for narrow, wide in steps[::-1])
        self.merges = nn.ModuleList(make_double_convolution(2 * narrow, narrow) for narrow, _ in steps[::-1])
        self.head = nn.Conv2d(widths[0], 2, 1)

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        features = self.stem(image)
        skips = []
        for down in self.downs:
            skips.append(features)
            features = down(nn.functional.max_pool2d(features, 2))
        for up, merge, skip in zip(self.ups, self.merges, skips[::-1], strict=True):
            resized = nn.functional.interpolate(up(features), size=skip.shape[2:], mode="bilinear")
            features = merge(torch.cat([skip, resized], dim=1))
        return self.head(features)


class VisionTransformer(nn.Module):
    """Takes any size, by resizing its position embeddings."""

    def __init__(self) -> None:
        super().__init__()
        config = transformers.ViTConfig(
            hidden_size=192, num_hidden_layers=4, num_attention_heads=3, intermediate_size=768
        )
        config.num_labels = 100
        self.model = transformers.ViTForImageClassification(config)

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        return self.model(image, interpolate_pos_encoding=True).logits


class Bert(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        config = transformers.BertConfig(
            hidden_size=384, num_hidden_layers=6, num_attention_heads=12, intermediate_size=1536
        )
        self.model = transformers.BertModel(config, add_pooling_layer=False)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids, attention_mask=mask).last_hidden_state


class Gpt2(nn.Module):
    """Takes each layer's keys and values for the earlier tokens, and gives them back with the new ones."""

    LAYERS = 2
    HEADS = 4
    HEAD_WIDTH = 32

    def __init__(self) -> None:
        super().__init__()
        config = transformers.GPT2Config(
            n_embd=self.HEADS * self.HEAD_WIDTH, n_layer=self.LAYERS, n_head=self.HEADS, vocab_size=1000
        )
        self.model = transformers.GPT2LMHeadModel(config)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor, *past: torch.Tensor) -> tuple[torch.Tensor, ...]:
        cache = transformers.DynamicCache()
        for layer in range(self.LAYERS):
            cache.update(past[2 * layer], past[2 * layer + 1], layer)
        logits = self.model(input_ids=ids, attention_mask=mask, past_key_values=cache).logits
        layers: list[Any] = cache.layers
        return logits, *(part for layer in layers for part in (layer.keys, layer.values))


def bert() -> Network:
    ids = torch.randint(1000, (2, 13))
    return Network(
        Bert(), {"ids": (ids, TOKEN_AXES), "mask": (make_padded_mask(2, 13), TOKEN_AXES)}, ["output"]
    )


def gpt2() -> Network:
    batch, tokens, past = 2, 5, 7
    parts = [f"{layer}.{part}" for layer in range(Gpt2.LAYERS) for part in ("key", "value")]
    inputs = {
        "ids": (torch.randint(1000, (batch, tokens)), TOKEN_AXES),
        "mask": (make_padded_mask(batch, past + tokens), {0: "batch", 1: "total"}),
    }
    for part in parts:
        example = torch.randn(batch, Gpt2.HEADS, past, Gpt2.HEAD_WIDTH)
        inputs[f"past.{part}"] = (example, {0: "batch", 2: "past"})
    return Network(Gpt2(), inputs, ["logits", *(f"present.{part}" for part in parts)])


def make_padded_mask(batch: int, tokens: int) -> torch.Tensor:
    """A mask of all ones would be traced as no mask at all."""
    mask = torch.ones(batch, tokens, dtype=torch.int64)
    mask[-1, -1] = 0
    return mask


NETWORKS: dict[str, Callable[[], Network]] = {
    "mobilenet_v2": get_classifier_factory("mobilenet_v2"),
    "mobilenet_v3_large": get_classifier_factory("mobilenet_v3_large"),
    "efficientnet_b0": get_classifier_factory("efficientnet_b0"),
    "resnet50": get_classifier_factory("resnet50"),
    "bert": bert,
    "vit": lambda: make_image_network(VisionTransformer(), side=160),
    "unet": lambda: make_image_network(calibrate(UNet()), side=100),
    "gpt2": gpt2,
}

# Common architectures that the kernels are not tuned to, for benchmarks/peers/compare.py.
UNTUNED_NETWORKS: dict[str, Callable[[], Network]] = {
    name: get_classifier_factory(name)
    for name in ("resnet18", "squeezenet1_1", "shufflenet_v2_x1_0", "regnet_y_400mf", "convnext_tiny")
}
