"""The examples in the manual work, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from duralex.engine.positions import parse_position
from duralex.engine.umpire import umpire

ROOT = Path(__file__).parent.parent
PAGES = {
    page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    found = sorted(block for text in PAGES.values() for block in pattern.findall(text))
    assert found
    return found


def output_of(*arguments, folder):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


@pytest.mark.parametrize("program", blocks("python"), ids=len)
def test_a_python_example_runs(program, tmp_path):
    assert output_of("-c", program, folder=tmp_path)


@pytest.mark.parametrize("line", re.findall(r"^duralex .*", "".join(blocks("sh")), re.MULTILINE))
def test_a_command_runs(line, tmp_path):
    assert output_of("-m", *shlex.split(line), folder=tmp_path)


@pytest.mark.parametrize("text", blocks("toml"), ids=len)
def test_a_position_comes_out_as_expected(text):
    verdict = umpire(parse_position(text))
    assert verdict.checks
    assert verdict.passed


def test_links_lead_somewhere():
    links = [
        page.parent / target
        for page, text in PAGES.items()
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", text)
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
