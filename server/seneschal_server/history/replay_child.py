"""The process that replays: a question per line in, an answer per line out, until the server closes the pipe or dies.

Only this version's built-in packs run on CPython. Any other rule runs in a closed V8, on the code that its browser ran.
"""

import faulthandler
import json
import logging
import os
import sys
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

from seneschal.engine.guard import PackInfo
from seneschal.engine.rulebook import Replayable
from seneschal.pack_tools import replay
from seneschal.pack_tools.on_disk import find_packs
from seneschal_build.compiling.world_packs import with_world_pack
from seneschal_build.v8.program import ClosedV8, Raised, Stopped
from seneschal_server.history.programs import Code, Programs

SECONDS_PER_RUN = 5
SECONDS_TO_LOAD = 30
MOST_OPEN_PACKS = 3
# V8's own limit leaves out buffers, which are not on its heap.
PROCESS_MEGABYTES = 2048

log = logging.getLogger(__name__)


class Compiled:
    """One pack of one build. It has a V8 to itself, so that it cannot sway the verdicts on another."""

    def __init__(self, programs: Programs, code: Code) -> None:
        self._programs, self._code = programs, code
        self._open: tuple[ClosedV8, str, PackInfo] | None = None

    def ask(self, function: str, *arguments: object) -> Any:
        try:
            v8, module, pack = self._open or self._load()
            return v8.call(module, function, pack, *arguments, seconds=SECONDS_PER_RUN)
        except Stopped:
            self.close()
            raise

    def close(self) -> None:
        if self._open:
            self._open[0].close()
        self._open = None

    def _load(self) -> tuple[ClosedV8, str, PackInfo]:
        code = self._code
        program = self._programs.read(code.kept_as)
        if code.source is not None:
            program = with_world_pack(program, code.name, code.source, code.hash)
        pack = {each["name"]: each for each in program.packs}[code.name]
        v8 = ClosedV8(program)
        self._open = v8, program.replay, pack
        v8.load(pack["module"], SECONDS_TO_LOAD)
        return self._open


class Judge:
    def __init__(self, programs: Programs | None) -> None:
        self._programs = programs
        self._built_in = {Code(pack.name, pack.hash, None): pack.info for pack in find_packs() if pack.builtin}
        self._compiled: dict[Code, Compiled] = {}  # the least recently used first
        self._slow_odds: set[tuple[Code, str]] = set()
        self._odds = lru_cache(maxsize=1024)(self._find_odds)

    def answer(self, code: Code, run: Replayable | None) -> object:
        """The finding on a run, or with none, the pack's labels. None if the pack had to be stopped."""
        name = run["rule"] if run else code.name
        try:
            return self._finding(code, run) if run else self._ask(code, "labels") or {}
        except Stopped as cause:
            log.warning("The rule %r was stopped: %s.", name, cause)
            return None
        except Exception as error:
            log.warning("The rule %r could not be replayed, so its roll is unchecked. %r", name, _cause(error))
            return ("unchecked", None) if run else {}

    def _finding(self, code: Code, run: Replayable) -> tuple[str, dict[str, float] | None]:
        verdict = self._ask(code, "verdict", run) or "unchecked"
        if verdict != "ok" or (code, run["rule"]) in self._slow_odds:
            return verdict, None
        # Without a choice the dice play no part, so many runs share an answer.
        question = ["odds_were", run] if run["taken"] else ["exact_odds", run["rule"], run["input"]]
        return verdict, self._odds(code, run["rule"], json.dumps(question))

    def _find_odds(self, code: Code, rule: str, question: str) -> dict[str, float] | None:
        exact = None
        try:
            exact = self._ask(code, *json.loads(question))
        except Stopped:
            self._slow_odds.add((code, rule))
        except Raised as error:
            log.warning("The rule %r has no odds. %r", rule, _cause(error))
        return {outcome: round(float(Fraction(chance)), 9) for outcome, chance in exact.items()} if exact else None

    def _ask(self, code: Code, function: str, *arguments: object) -> Any:
        """None if the server does not have that code."""
        if code in self._built_in:
            return getattr(replay, function)(self._built_in[code], *arguments)
        if not (self._programs and self._programs.has(code.kept_as)):
            return None
        self._compiled[code] = self._compiled.pop(code, Compiled(self._programs, code))
        if len(self._compiled) > MOST_OPEN_PACKS:
            self._compiled.pop(next(iter(self._compiled))).close()
        return self._compiled[code].ask(function, *arguments)


def _cause(error: Exception) -> str:
    """A pack words its own errors, and must not fill the log."""
    return (str(error).rpartition("\n")[2] if isinstance(error, Raised) else repr(error))[:500]


def main(data: str = "") -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The host's own limit is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (PROCESS_MEGABYTES * 2**20,) * 2)
    judge = Judge(Programs(Path(data)) if data else None)
    for line in sys.stdin.buffer:
        # V8 cannot stop every long step. The child ends itself, so that it cannot spin on if the server is killed.
        faulthandler.dump_traceback_later(SECONDS_TO_LOAD + 2 * SECONDS_PER_RUN, exit=True)
        code, run = json.loads(line)
        answer = judge.answer(Code(*code), run)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        main(*sys.argv[1:])
    # An open V8's threads would keep the process alive.
    os._exit(0)
