"""The manual runs: each page's `console` blocks in one bash, and then its `pycon` blocks, in one empty folder.

A block of any other language whose first line is `# NAME.EXT` is saved under that name.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from markdown_it import MarkdownIt

from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
END_OF_OUTPUT = "\x1e"


class Step(NamedTuple):
    command: str
    shown: list[str]


def fences(page):
    return [(token.info.strip(), token.content) for token in MarkdownIt().parse(page) if token.type == "fence"]


def console_steps(block):
    steps, lines = [], iter(block.splitlines())
    for line in lines:
        if not line.startswith("$ "):
            assert steps, f"A console block begins with `$ `, not with {line!r}"
            steps[-1].shown.append(line)
            continue
        command = [line[2:]]
        while command[-1].endswith(("\\", "|")):
            command.append(next(lines).removeprefix("> "))
        if here := re.search(r"(?<!<)<<-?\s*['\"]?(\w+)", "\n".join(command)):
            while command[-1] != here[1]:
                command.append(next(lines).removeprefix("> "))
        steps.append(Step("\n".join(command), []))
    return steps


def page_steps(page):
    steps, first_versions = [], {}
    for language, block in fences(page):
        if language == "console":
            steps += console_steps(block)
        elif named := re.match(r"# ([\w-]+\.\w+)\n", block):
            steps.append(Step(f"printf %s {shlex.quote(block)} > {named[1]}", []))
            first_versions.setdefault(named[1], steps[-1])
    return [*first_versions.values(), *steps]


def matches(shown, printed):
    """A line of `...` stands for any lines. Spaces at the ends of lines, and blank lines at the end, do not count."""
    rows = "\n".join(shown).rstrip().splitlines()
    pattern = "".join(r"(?:.*\n)*?" if row.strip() == "..." else re.escape(row.rstrip()) + "\n" for row in rows)
    return re.fullmatch(pattern, "".join(row.rstrip() + "\n" for row in printed.rstrip().splitlines())) is not None


def console_faults(page):
    steps = page_steps(page)
    # The status is put back, so that a page can show `echo $?`.
    script = "".join(f"{step.command}\n_was=$?; printf '{END_OF_OUTPUT}'; (exit $_was)\n" for step in steps)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", script],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PATH": path, "COLUMNS": "80", "PYTHONUTF8": "1"},
        timeout=600,
    )
    *outputs, rest = done.stdout.decode().split(END_OF_OUTPUT)
    if len(outputs) != len(steps):
        return [f"bash stopped at `{steps[len(outputs)].command}`: {rest}"]
    return [
        "\n".join([f"$ {step.command}", "--- the page shows", *step.shown, "--- it prints", printed])
        for step, printed in zip(steps, outputs, strict=True)
        if not matches(step.shown, printed)
    ]


def python_faults(page, name):
    source = "\n".join(block for language, block in fences(page) if language == "pycon")
    faults = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    runner.run(doctest.DocTestParser().get_doctest(source, {}, name, name, 0), out=faults.append)
    return faults


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_page_prints_what_it_shows(path):
    page = path.read_text(encoding="utf-8")
    if faults := console_faults(page) + python_faults(page, path.name):
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_its_links_lead_somewhere(path):
    inline = [child for token in MarkdownIt().parse(path.read_text(encoding="utf-8")) for child in token.children or ()]
    targets = [
        child.attrs.get("href") or child.attrs["src"] for child in inline if child.type in ("link_open", "image")
    ]
    for file, _, anchor in (target.partition("#") for target in targets if ":" not in target):
        linked = path.parent / (file or path.name)
        assert linked.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings]


@pytest.mark.parametrize(
    ("block", "faults"),
    [
        ("$ echo a\na", 0),
        ("$ echo a\nb", 1),
        ("$ echo a", 1),
        ("$ echo a >&2\na", 0),
        ("$ seq 5\n1\n...\n5", 0),
        ("$ seq 5\n1\n...\n4", 1),
        ("$ false\n$ echo $?\n1", 0),
        ("$ X=1\n$ echo $X \\\n  2\n1 2", 0),
        ("$ grep -c a <<'END'\n$ a\nEND\n1", 0),
        ("$ head -1 a.yaml\n# a.yaml", 0),
        ("$ exit\n$ true", 1),
    ],
)
def test_the_runner_tells_a_true_block_from_a_false_one(block, faults):
    assert len(console_faults(f"```console\n{block}\n```\n\n```yaml\n# a.yaml\nkey: it's\n```\n")) == faults


def test_the_runner_tells_true_python_from_false():
    assert not python_faults("```pycon\n>>> x = 2\n```\n\n```pycon\n>>> x + x\n4\n```\n", "page")
    assert python_faults("```pycon\n>>> 2 + 2\n5\n```\n", "page")
