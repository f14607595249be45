"""Runs the Python blocks of the README and of docs/python.md, and compares the stub with the module."""

import re
import shutil
from pathlib import Path

import pytest
import tidepool

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_code_blocks_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/package/model.onnx", tmp_path)
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_stub_declares_all_that_the_module_defines():
    stub = (ROOT / "python/tidepool/_native.pyi").read_text()
    declared = set(re.findall(r"^ *(?:def |class )?(\w+)(?:\(|:$|: str$)", stub, re.MULTILINE))
    scopes = (tidepool._native, tidepool._native.Model, tidepool._native.SessionPool)
    defined = {name for scope in scopes for name in vars(scope) if not name.startswith("_")}
    assert declared - {"__init__"} == defined
