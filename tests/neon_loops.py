"""Checks the inner loops of the GEMM and depthwise kernels in an AArch64 program.

None may pass a vector through the stack, and the GEMM micro-kernels must multiply by lane.
Usage: neon_loops.py OBJDUMP PROGRAM
"""

import re
import subprocess
import sys
from collections.abc import Iterator

KERNEL = re.compile(
    r"<.*?::(MicroKernel<.*Mac(?:<[\w:]+>)?, [\d, ]+>|convolve_pixels<[\d, ]+>)(::run)?\(.*>:"
)
BRANCH = re.compile(r"(?:b\.\w+|cbn?z)\s.*?([0-9a-f]+) <")
MULTIPLY_ADD = re.compile(r"\b(fmla|smlal2?|sdot|smmla|bfdot)\b")
SPILL = re.compile(r"(ldr|str|ldp|stp|ldur|stur)\s+q\d.*\[sp")


def find_inner_loops(listing: list[str]) -> Iterator[list[str]]:
    """The loops with multiply-adds and no other such loop inside, from a function's lines."""
    addresses = [int(line.split(":")[0], 16) for line in listing]
    loops = []
    for end, line in enumerate(listing):
        branch = BRANCH.search(line)
        if branch and int(branch[1], 16) in addresses[:end]:
            start = addresses.index(int(branch[1], 16))
            if any(MULTIPLY_ADD.search(line) for line in listing[start:end]):
                loops.append((start, end))
    for start, end in loops:
        if not any(start <= first and last < end for first, last in loops):
            yield listing[start:end]


def main() -> None:
    objdump, program = sys.argv[1:]
    command = [objdump, "--disassemble", "--demangle", "--no-show-raw-insn", program]
    text = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    checked = set()
    for function in text.split("\n\n"):
        title, *listing = function.splitlines() or [""]
        kernel = KERNEL.search(title)
        if not kernel:
            continue
        for loop in find_inner_loops([line for line in listing if ":" in line]):
            # A micro-kernel's loops over K are those that prefetch, or multiply matrices.
            is_gemm = kernel[1].startswith("MicroKernel")
            if is_gemm and not any("prfm" in line or "smmla" in line for line in loop):
                continue
            checked.add(kernel[1])
            if any(SPILL.search(line) for line in loop):
                sys.exit(f"{kernel[1]} spills a vector")
            if is_gemm and any("fmla" in line and "[" not in line for line in loop):
                sys.exit(f"{kernel[1]} broadcasts a value where it could multiply by lane")
    for policy in (
        "F32Mac<float>",
        "F32Mac<arm_compute::half>",
        "Int16Mac",
        "Int8DotMac",
        "Int8MmlaMac",
        "Bf16Mac",
    ):
        if not any(name.endswith(f"::{policy}, 6, 4, 1, 1>") for name in checked):
            sys.exit(f"The main loop of {policy} was not found")
    print(f"No spills in {len(checked)} kernels.")


if __name__ == "__main__":
    main()
