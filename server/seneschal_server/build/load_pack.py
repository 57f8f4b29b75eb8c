"""Run as a script, loads one pack and prints its title, or the file, line and cause of its mistake, as JSON."""

import json
import os
import sys
import threading
import traceback
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from seneschal.engine import Pack
from seneschal.engine.text import in_english


class NotAPack(Exception):
    pass


def pack_title(name: str, module: str) -> str:
    pack = getattr(import_module(module), "pack", None)
    if not isinstance(pack, Pack):
        raise NotAPack(f'The pack needs a line such as: pack = Pack("{name}", "Its title")')
    if pack.name != name:
        raise NotAPack(f'The pack calls itself "{pack.name}", but must have the name it is found by: "{name}".')
    return in_english(pack.title)


def main(name: str, module: str, path: Path, seconds: float) -> NoReturn:
    # Whatever the pack prints must not mix with the report.
    report_to = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def finish(**report: object) -> NoReturn:
        print(json.dumps(report), file=report_to, flush=True)
        os._exit(0)

    def blame(frames: traceback.StackSummary, message: str) -> NoReturn:
        own = [(frame.filename, frame.lineno) for frame in frames if Path(frame.filename).is_relative_to(path)]
        file, line = own[-1] if own else (str(path), None)
        finish(file=file, line=line, message=message)

    def give_up(thread: int) -> None:
        frames = traceback.extract_stack(sys._current_frames()[thread])
        blame(frames, f"The pack was still loading after {seconds:g} seconds. Does this loop for ever?")

    threading.Timer(seconds, give_up, [threading.get_ident()]).start()
    sys.path.append(str(path.parent))
    # Stale bytecode can pass for a file that was saved twice in one second.
    sys.pycache_prefix = str(path / "no-bytecode")
    try:
        spec = find_spec(module)
        if not (spec and spec.origin and Path(spec.origin).is_relative_to(path)):
            raise NotAPack(f"Python already has a module called {module}. Rename the pack.")
        title = pack_title(name, module)
        if (path / "campaign.py").is_file() or (path / "campaign").is_dir():
            import_module(f"{module}.campaign")
    except BaseException as error:
        message = str(error) if isinstance(error, NotAPack) else f"{type(error).__name__}: {error}"
        blame(traceback.extract_tb(error.__traceback__), message)
    finish(title=title)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]), float(sys.argv[4]))
