import doctest
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from monitor.config.loading import SETTINGS
from monitor.ui.cli import main

ROOT = Path(__file__).parents[1]
DOCS = "\n".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))


def commands(command=main, name="monitor"):
    yield pytest.param(name, command, id=name)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in command.list_commands(context):
            yield from commands(command.get_command(context, inner), f"{name} {inner}")


@pytest.mark.parametrize(("name", "command"), list(commands()))
def test_a_command_is_in_the_docs_and_has_an_example(name, command):
    assert re.search(rf"{name}\b", DOCS)
    examples = re.findall(r"monitor .*", command.help.partition("Example")[2])
    assert any(example.startswith(name) for example in examples)
    if not isinstance(command, click.Group):
        options = {option for parameter in command.params for option in parameter.opts}
        for example in (example for example in examples if example.startswith(name)):
            words = shlex.split(example.partition("|")[0])
            assert {word for word in words if word.startswith("--")} <= options


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)#?([\w-]*)\)", prose(page)):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_every_setting_is_in_the_docs():
    assert [path for path in SETTINGS if not re.search(rf"\b{path[-1]}[`:]", DOCS)] == []


def test_the_python_examples_give_what_they_show(tmp_path, monkeypatch):
    tests = Path(__file__).parent
    shutil.copy(tests / "store" / "format_1" / "monitor.sqlite", tmp_path / "demo.db")
    monkeypatch.chdir(tmp_path)
    page = (tests.parent / "docs" / "python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed
