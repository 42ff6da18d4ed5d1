"""Imports run one way between rooms, in Python and in Rust. `docs/architecture.md` has the plan.

An import is a pair of paths: the file that imports, and the file that it imports from.
"""

import ast
import graphlib
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

import astroludo
from rust_source import RUST, Crate, read_folder

ENGINE_ROOMS = ["collections", "core", "formats", "ai", "fuzzing", "games", "lib.rs"]
BINDINGS_ROOMS = ["convert", "typed", "python", "lib.rs"]

TYPES_NAMED_UPWARD = {
    ("game.py", "state.py"),
    ("record.py", "state.py"),
    ("registry.py", "game.py"),
    ("ui/__init__.py", "state.py"),
}
"""The only imports against the direction. Each must stand under `TYPE_CHECKING`."""


def python_imports(files, *, for_types=True):
    """Wherever they stand in a file. Those under `TYPE_CHECKING` count only `for_types`."""
    modules = {
        f"astroludo/{file}".removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
        for file in files
    }

    def named(node, package):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else []
            source = ".".join(filter(None, [*start, node.module]))
            for alias in node.names:
                yield f"{source}.{alias.name}" if f"{source}.{alias.name}" in modules else source
        is_typing = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
        for child in node.orelse if is_typing and not for_types else ast.iter_child_nodes(node):
            yield from named(child, package)

    return {
        (file, modules[name])
        for file, text in files.items()
        for name in named(ast.parse(text), ["astroludo", *file.split("/")[:-1]])
        if modules.get(name, file) != file
    }


def circle(imports):
    """The members of some circle, or none."""
    sorter = graphlib.TopologicalSorter()
    for source, target in sorted(imports):
        sorter.add(target, source)
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def folder_circle(imports):
    """Folders that import themselves by way of the folders and files that stand beside them."""
    neighbors = defaultdict(set)
    for source, target in imports:
        shared = next(it for it in Path(source).parents if it in Path(target).parents)
        ours, theirs = (shared / Path(it).relative_to(shared).parts[0] for it in (source, target))
        neighbors[ours].add(theirs)

    def folders_reached(start):
        seen, todo = set(), [start]
        while todo:
            fresh = neighbors.get(todo.pop(), set()) - seen
            seen |= fresh
            todo += [it for it in fresh if it.suffix]
        return [it for it in seen if not it.suffix]

    folders = [it for it in neighbors if not it.suffix]
    return circle((it.as_posix(), to.as_posix()) for it in folders for to in folders_reached(it))


def against_the_order(imports, rooms):
    def rank(file):
        return rooms.index(file.split("/")[0])

    return sorted((source, target) for source, target in imports if rank(source) < rank(target))


def between_games(imports):
    """Within `games`, a folder may import only itself and `tabletop`."""
    return sorted(
        (source, target)
        for source, target in imports
        if source.startswith("games/") and target.startswith("games/")
        if source != "games/mod.rs"
        and target.split("/")[1] not in (source.split("/")[1], "tabletop")
    )


def inside(imports, folder):
    return {pair for pair in imports if all(file.startswith(f"{folder}/") for file in pair)}


PYTHON = read_folder(Path(astroludo.__file__).parent, "*.py") | {"_native.py": ""}


@cache
def rust_imports(crate):
    return Crate(read_folder(RUST / crate / "src", "*.rs")).imports()


def test_python_has_no_circle_of_files():
    assert circle(python_imports(PYTHON) - TYPES_NAMED_UPWARD) == []


def test_python_has_no_circle_of_folders():
    assert folder_circle(python_imports(PYTHON) - TYPES_NAMED_UPWARD) == []


def test_the_imports_against_the_direction_only_name_types():
    assert python_imports(PYTHON) - python_imports(PYTHON, for_types=False) >= TYPES_NAMED_UPWARD


def test_shared_python_and_other_games_do_not_import_a_game():
    importers = {
        source
        for source, target in python_imports(PYTHON)
        if (game := target.split("/")[0]) in astroludo.GAMES and not source.startswith(f"{game}/")
    }
    # `tile_sets` and `card_sets` were released under `astroludo.testing`.
    assert importers == {"__init__.py", "testing/components.py"}


@pytest.mark.parametrize(
    ("crate", "rooms"), [("engine", ENGINE_ROOMS), ("bindings", BINDINGS_ROOMS)]
)
def test_a_rust_room_imports_only_those_before_it(crate, rooms):
    assert {source.split("/")[0] for source, _ in rust_imports(crate)} >= set(rooms[1:])
    assert against_the_order(rust_imports(crate), rooms) == []


def test_rust_games_import_neither_each_other_nor_their_list():
    assert between_games(rust_imports("engine")) == []


@pytest.mark.parametrize("crate", ["engine", "bindings"])
def test_rust_has_no_circle_of_folders(crate):
    assert folder_circle(rust_imports(crate)) == []


def test_the_bindings_have_no_circle_of_files():
    assert circle(rust_imports("bindings")) == []


def test_starfarers_has_no_circle_of_files():
    assert circle(inside(rust_imports("engine"), "games/starfarers")) == []


@pytest.mark.parametrize(
    "planted",
    [
        "from astroludo.state import State",
        "from astroludo import state",
        "from . import state",
        "import astroludo",
        "def later():\n    import astroludo.state",
        "if TYPE_CHECKING:\n    from astroludo.state import State",
    ],
)
def test_a_planted_python_circle_is_caught(planted):
    files = {"__init__.py": "from astroludo import state", "state.py": "import astroludo.values"}
    assert circle(python_imports(files | {"values.py": ""})) == []
    assert "values.py" in circle(python_imports(files | {"values.py": planted}))


def test_a_circle_of_folders_is_caught_where_no_files_form_one():
    imports = {("a/one.py", "b/one.py"), ("b/two.py", "loose.py"), ("x.py", "y.py")}
    assert folder_circle({*imports, ("y.py", "x.py")}) == []
    assert set(folder_circle({*imports, ("loose.py", "a/two.py")})) == {"a", "b"}
    assert set(folder_circle({("a/game.py", "a/ui/x.py"), ("a/ui/y.py", "a/game.py")})) == {"a/ui"}


TOY = {
    "lib.rs": "pub use self::ai::{Search as Tree};",
    "core/mod.rs": "",
    "core/seat.rs": "pub struct Seat;",
    "ai/mod.rs": "pub use search::Search;",
    "ai/search.rs": "use crate::core::seat::Seat;\npub struct Search;\n"
    "#[macro_export]\nmacro_rules! think { () => {}; }",
    "games/mod.rs": "pub trait Game {}",
    "games/chess/mod.rs": "pub struct Chess;",
    "games/go/mod.rs": "use super::tabletop::Cell;",
    "games/tabletop/mod.rs": "pub struct Cell;",
}


def planting(file, line):
    return Crate(TOY | {file: f"{TOY[file]}\n{line}"}).imports()


@pytest.mark.parametrize(
    "line",
    [
        "use crate::ai::Search;",
        "use crate::{Tree, core::{self}};",
        "use super::super::ai::search::*;",
        "fn f() { crate::Tree::new(); }",
        "fn f() { crate::think!(); }",
        "mod inner { use super::super::super::Tree; }",
    ],
)
def test_a_planted_rust_import_is_traced_to_its_room(line):
    imports = planting("core/seat.rs", line)
    assert against_the_order(imports, ENGINE_ROOMS) == [("core/seat.rs", "ai/search.rs")]
    assert set(circle(imports)) == {"core/seat.rs", "ai/search.rs"}
    assert set(folder_circle(imports)) == {"core", "ai"}


@pytest.mark.parametrize(
    "line",
    [
        "/// See [`crate::Tree`].",
        'const TEXT: &str = "use crate::Tree;";',
        "#[cfg(test)]\nmod tests { use crate::Tree; }",
    ],
)
def test_comments_text_and_unit_tests_are_no_imports(line):
    assert planting("core/seat.rs", line) == Crate(TOY).imports()


@pytest.mark.parametrize(
    ("file", "line", "target"),
    [
        ("games/go/mod.rs", "use super::chess::Chess;", "games/chess/mod.rs"),
        ("games/go/mod.rs", "use crate::games::Game;", "games/mod.rs"),
        ("games/tabletop/mod.rs", "use super::chess::Chess;", "games/chess/mod.rs"),
    ],
)
def test_a_planted_import_between_games_is_caught(file, line, target):
    assert between_games(planting(file, line)) == [(file, target)]
