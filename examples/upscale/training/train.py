"""Trains the super-resolution network on one CPU thread and writes its weights."""

import argparse
import random
from pathlib import Path

import torch
from network import Upscaler
from patches import Example, load_examples, random_batch
from safetensors.torch import save_file

BATCH_SIZE = 8
PEAK_LEARNING_RATE = 3e-3
GRADIENT_LIMIT = 0.25
STEPS_PER_REPORT = 500


def compute_loss(result: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
    """The mean of each patch's RMS error: close to PSNR, without letting the busiest patches dominate."""
    return (result - target).square().mean(dim=(1, 2, 3)).add(1e-8).sqrt().mean()


def train(examples: list[Example], steps: int) -> Upscaler:
    network = Upscaler()
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, PEAK_LEARNING_RATE, total_steps=steps, pct_start=0.03, cycle_momentum=False
    )
    recent_loss = 0.0
    for step in range(1, steps + 1):
        inputs, targets = random_batch(examples, BATCH_SIZE)
        loss = compute_loss(network(inputs), targets)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), GRADIENT_LIMIT)
        optimizer.step()
        schedule.step()
        recent_loss += loss.item()
        if step % STEPS_PER_REPORT == 0:
            print(f"step {step} of {steps}: loss {recent_loss / STEPS_PER_REPORT:.5f}", flush=True)
            recent_loss = 0.0
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the safetensors file to write")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="where the wallpapers are")
    parser.add_argument("--steps", type=int, default=30_000)
    arguments = parser.parse_args()

    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    network = train(load_examples(arguments.share), arguments.steps)
    save_file(network.state_dict(), arguments.output)


if __name__ == "__main__":
    main()
