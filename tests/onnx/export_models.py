"""Fills a directory with the models that compare_models.py and benchmarks/peers/compare.py run.

Each network is exported twice, with dynamic axes: NAME.onnx by PyTorch's TorchScript exporter and
NAME-dynamo.onnx by its dynamo exporter. The pretrained model is downloaded. The untuned networks are
exported only on request.
"""

import argparse
import shutil
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from networks import NETWORKS, UNTUNED_NETWORKS, Network

PRETRAINED = {"all-MiniLM-L6-v2": ("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")}


def export(network: Network, directory: Path, name: str, with_dynamo: bool) -> None:
    module = network.module.eval()
    examples = tuple(example for example, _ in network.inputs.values())
    names: dict[str, Any] = {"input_names": list(network.inputs), "output_names": network.outputs}

    named_axes = {key: axes for key, (_, axes) in network.inputs.items()}
    file = directory / f"{name}.onnx"
    torch.onnx.export(
        module, examples, file, dynamo=False, opset_version=17, dynamic_axes=named_axes, **names
    )
    if not with_dynamo:
        return

    shapes = torch.export.ShapesCollection()  # type: ignore[no-untyped-call]
    for example, axes in network.inputs.values():
        shapes[example] = axes
    file = directory / f"{name}-dynamo.onnx"
    dynamic_shapes = shapes.dynamic_shapes(module, examples)  # type: ignore[no-untyped-call]
    torch.onnx.export(module, examples, file, dynamo=True, dynamic_shapes=dynamic_shapes, **names)


def main() -> None:
    networks = NETWORKS | UNTUNED_NETWORKS
    known = [*networks, *PRETRAINED]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}")
    parser.add_argument("--untuned", action="store_true", help=f"export {', '.join(UNTUNED_NETWORKS)}")
    parser.add_argument("--no-dynamo", action="store_true", help="use the TorchScript exporter only")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"there is no model named {', '.join(sorted(unknown))}")

    arguments.directory.mkdir(parents=True, exist_ok=True)
    names = [*arguments.names, *(UNTUNED_NETWORKS if arguments.untuned else ())]
    for name in names or [*NETWORKS, *PRETRAINED]:
        if name in PRETRAINED:
            shutil.copyfile(hf_hub_download(*PRETRAINED[name]), arguments.directory / f"{name}.onnx")
        else:
            torch.manual_seed(0)
            export(networks[name](), arguments.directory, name, not arguments.no_dynamo)


if __name__ == "__main__":
    main()
