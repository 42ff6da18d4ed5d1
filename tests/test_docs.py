"""The README and docs/ are true: their examples run, and they list every public class."""

import dataclasses
import doctest
import inspect
import re
import runpy
import typing
from pathlib import Path

import pytest

import astroludo
from rust_source import RUST, read_folder

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [it for it in PAGES if "```py" in it.read_text()], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    """A page's examples share their names. A TOML block that names its file is saved as that."""
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, code in FENCE.findall(page.read_text()):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(code, names, page.name, None, None)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs
        elif language == "toml" and (file := re.match(r"# (\S+\.toml)\n", code)):
            Path(file[1]).write_text(code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", FENCE.sub("", page.read_text()))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", astroludo.GAMES)
def test_the_reference_describes_a_games_classes_and_fields(name):
    package = getattr(astroludo, name)
    page = (ROOT / "docs" / "reference" / f"{name}.md").read_text("utf-8")
    classes = [it for it in vars(package).values() if dataclasses.is_dataclass(it)]
    assert classes
    for cls in classes:
        assert f"::: astroludo.{name}.{cls.__name__}" in page.splitlines()
        fields = {it.name for it in dataclasses.fields(cls)} & inspect.get_annotations(cls).keys()
        assert fields <= described(cls)


def test_the_reference_describes_each_reason():
    assert {reason.name for reason in astroludo.Reason} <= described(astroludo.errors)


def described(source):
    """The fields and enum members that a docstring follows."""
    return set(re.findall(r'^ +(\w+)(?::| =) .*\n +"""', inspect.getsource(source), re.MULTILINE))


@pytest.mark.parametrize("name", astroludo.GAMES)
def test_a_games_page_lists_its_moves_and_its_own_reasons(name):
    page = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    moves = [it.__name__ for it in typing.get_args(getattr(astroludo, name).Move)]
    source = "".join(read_folder(RUST / "engine" / "src" / "games" / name, "*.rs").values())
    [declared] = re.findall(r"\breasons! ?[({](.*?)[)}]", source, re.DOTALL)
    assert [it for it in moves + re.findall(r"\w+", declared) if f"`{it}`" not in page] == []


def test_the_page_of_columns_is_current():
    script = runpy.run_path(str(ROOT / "docs" / "observations.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "run that script"
