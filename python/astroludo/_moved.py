"""Keeps the import paths of earlier releases working after their modules have moved."""

import sys
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_MOVED = {
    "astroludo.cli.play.table": "astroludo.cli.play.game",
    **{
        f"astroludo.{game}.{module}": f"astroludo.{game}.ui.{module}"
        for game, modules in {
            "carcassonne": ("artwork", "guide", "narration", "picture", "text"),
            "constellations": ("guide", "narration", "picture", "text"),
            "starfarers": ("artwork", "guide", "narration", "picture", "starmap", "text"),
        }.items()
        for module in modules
    },
}

_RENAMED = {"astroludo.cli.play.table": {"Table": "TerminalGame"}}


class _Redirect:
    """Finds an old path, and loads it as the very module that has taken its place."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        # `importlib.abc.Loader` takes longer to import than it is worth.
        return ModuleSpec(name, self) if name in _MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        successor = import_module(_MOVED[module.__name__])
        for old, new in _RENAMED.get(module.__name__, {}).items():
            setattr(successor, old, getattr(successor, new))
        sys.modules[module.__name__] = successor


def _attribute(package: str, name: str) -> ModuleType:
    if f"{package}.{name}" not in _MOVED:
        raise AttributeError(f"module {package!r} has no attribute {name!r}")
    return import_module(f"{package}.{name}")


def install() -> None:
    """Serves the old paths. No module is imported until it is asked for."""
    sys.meta_path.append(_Redirect())
    # `astroludo.carcassonne.text` must also be there for a program that never imports it.
    for package in {old.rpartition(".")[0] for old in _MOVED} & sys.modules.keys():
        vars(sys.modules[package])["__getattr__"] = partial(_attribute, package)
