"""The README and docs/ are true: their examples run, and they list every public class."""

import dataclasses
import doctest
import re
import runpy
from pathlib import Path

import pytest

import astroludo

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
def test_a_games_page_lists_its_classes_and_fields(name):
    package, page = getattr(astroludo, name), (ROOT / "docs" / f"{name}.md").read_text()
    words = set(re.findall(r"\w+", page))
    for member in (getattr(package, it) for it in package.__all__):
        if dataclasses.is_dataclass(member):
            assert {member.__name__, *(it.name for it in dataclasses.fields(member))} <= words


def test_each_reason_is_documented():
    text = "".join(page.read_text() for page in PAGES)
    assert [reason.name for reason in astroludo.Reason if reason.name not in text] == []


def test_the_page_of_columns_is_current():
    script = runpy.run_path(str(ROOT / "docs" / "observations.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "run that script"
