"""Finds the packs on this machine. The browser gets the list from the build instead."""

import hashlib
import importlib.metadata
import importlib.util
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from seneschal.engine.rulebook import Rulebook
from seneschal.engine.table import Throw


class PackError(Exception):
    """A pack that cannot be used, and why."""


@dataclass(frozen=True)
class PackSource:
    name: str
    module: str
    path: Path
    builtin: bool = False

    @property
    def files(self) -> list[Path]:
        if self.path.is_file():
            return [self.path]
        return sorted((file for file in self.path.rglob("*.py") if not _is_test(file)), key=Path.as_posix)

    @property
    def hash(self) -> str:
        """The same on every system, whichever line endings the checkout has."""
        digest = hashlib.sha256()
        for file in self.files:
            digest.update(file.read_bytes().replace(b"\r\n", b"\n") + b"\0")
        return digest.hexdigest()[:16]


def _is_test(path: Path) -> bool:
    return path.stem.startswith("test_") or path.stem in ("tests", "conftest")


def _in_folder(folder: Path) -> Iterator[Path]:
    if not folder.is_dir():
        raise PackError(f"{folder} is not a folder.")
    if (folder / "__init__.py").is_file() and folder != _BUILTIN:
        yield folder
        return
    for path in sorted(folder.iterdir()):
        is_module = path.suffix == ".py" or (path / "__init__.py").is_file()
        if is_module and not path.name.startswith(("_", ".")) and not _is_test(path):
            yield path


def _installed() -> Iterator[PackSource]:
    for entry in sorted(importlib.metadata.entry_points(group="seneschal.packs"), key=lambda entry: entry.name):
        spec = importlib.util.find_spec(entry.module)
        if spec is None or spec.origin is None:
            raise PackError(f"The installed pack {entry.name} names the module {entry.module}, which is missing.")
        origin = Path(spec.origin)
        yield PackSource(entry.name, entry.module, origin.parent if origin.name == "__init__.py" else origin)


_BUILTIN = Path(__file__).parent / "packs"


def find_packs(folders: Sequence[Path] = ()) -> list[PackSource]:
    """The built-in packs, the installed ones, and each `NAME.py` or `NAME/__init__.py` in the folders."""
    packs = [PackSource(path.stem, f"seneschal.packs.{path.stem}", path, builtin=True) for path in _in_folder(_BUILTIN)]
    packs += _installed()
    packs += [PackSource(path.stem, path.stem, path) for folder in folders for path in _in_folder(folder.resolve())]
    seen: dict[str, Path] = {}
    for pack in packs:
        if not (pack.name.isidentifier() and pack.name.isascii()):
            raise PackError(f"{pack.path}: name a pack with letters, digits and underscores only.")
        if pack.name in sys.stdlib_module_names or pack.name == "seneschal":
            raise PackError(f"{pack.path}: Python already has a module called {pack.name}. Rename the pack.")
        if seen.setdefault(pack.name, pack.path) != pack.path:
            raise PackError(f"There are two packs called {pack.name}: {seen[pack.name]} and {pack.path}.")
    return packs


def _roll(throw: Throw) -> list[int]:
    return [random.randint(1, throw.sides) for _ in range(throw.count)]


def rulebook(folders: Sequence[Path] = ()) -> Rulebook:
    packs = find_packs(folders)
    for pack in packs:
        if pack.module == pack.path.stem and str(pack.path.parent) not in sys.path:
            sys.path.append(str(pack.path.parent))
    return Rulebook([{"name": pack.name, "module": pack.module, "hash": pack.hash} for pack in packs], _roll)
