"""The history replays a house rule on the code that its browser ran, in a closed V8."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from seneschal.history.roll import Run
from seneschal_build import compile_module, contents
from seneschal_build.v8.program import ClosedV8, Program, Raised, Stopped
from seneschal_server.history.programs import Programs
from seneschal_server.history.replay import Replayer
from support.history import Campaign, petition, roll, until

pytestmark = pytest.mark.slow

# `unruly` behaves on all the words that the build tries.
PACK = """
import re
from seneschal.engine import *
pack = Pack("house", "House")

@pack.rule("Coin")
def coin(table):
    return Result("heads" if table.roll(Dice(1, 2), "Coin") == 1 else "tails")

@pack.rule("Hoard")
def hoard(table):
    return Result("heads", gold=[3**40 * table.roll(Dice(1, 2), "Coin")])

@pack.rule("Unruly", {"how": Words("How", ""), "path": Words("Path", "")})
def unruly(table, how, path):
    table.roll(Dice(1, 2), "Coin")
    kept = []
    while how == "loop" or how == "grow":
        kept = [kept, list(range(100_000))] if how == "grow" else kept
    if how == "match":
        re.fullmatch("(a|aa)+b", "a" * 80)
    if how == "write":
        open(path, "w").write("Escaped")
    if how == "read":
        open(path).read()
    return Result("heads" if how != "raise" else 1 // 0)
"""
HEADS = {"outcome": "heads", "dice": [1]}


def build(folder, source):
    (folder / "house.py").write_text(source)
    return compile_module([folder]).program


def run_of(program, rule, reply=HEADS, **inputs):
    played = {"rule": f"house.{rule}", "hash": program.packs[-1]["hash"], "input": inputs}
    return {**played, "dice": [1], "taken": [], "reply": reply}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return build(tmp_path_factory.mktemp("packs"), PACK)


@pytest.fixture
def check(tmp_path, program):
    Programs(tmp_path).keep(program)
    replayer = Replayer(tmp_path)
    yield lambda run: replayer.check(Run(**run))
    replayer.reset()


def test_verdicts(check, program, tmp_path):
    honest = run_of(program, "coin")
    assert check(honest) == ("ok", {"heads": 0.5, "tails": 0.5})
    assert check(honest | {"reply": HEADS | {"outcome": "tails"}}) == ("wrong", None)
    assert check(honest | {"dice": [3]}) == ("wrong", None)
    for unknown in ({"hash": "0" * 16}, {"hash": f"../builds/{honest['hash']}"}, {"rule": "other.coin"}):
        assert check(honest | unknown) == ("unchecked", None)

    # JavaScript rounds a large number on its way.
    assert check(run_of(program, "hoard", HEADS | {"gold": [12157665459056929000]}))[0] == "ok"
    assert check(run_of(program, "hoard", HEADS | {"gold": [12157665459056999000]}))[0] == "wrong"

    (tmp_path / "secret").write_text("A key")
    for how, path in (("raise", ""), ("read", "secret"), ("write", "escaped")):
        assert check(run_of(program, "unruly", how=how, path=str(tmp_path / path))) == ("unchecked", None)
    assert not (tmp_path / "escaped").exists()
    assert check(honest)[0] == "ok"


@pytest.mark.parametrize(
    ("how", "seconds", "cause"), [("loop", 0.2, "0.2 seconds"), ("match", 0.2, "0.2 seconds"), ("grow", 60, "256 MB")]
)
def test_each_limit_stops_a_rule(program, how, seconds, cause):
    run = run_of(program, "unruly", how=how)
    with ClosedV8(program) as v8:
        v8.load("house", 60)
        with pytest.raises(Stopped, match=cause):
            v8.call(program.replay, "verdict", program.packs[-1], run, seconds=seconds)


def with_script(program, script):
    """A pack can reach JavaScript, so the limits must hold for that too."""
    module = f'seneschal.define("house", false, () => {{ {script} }});'
    return replace(program, start=[*program.start, module])


def test_javascript_finds_no_way_out(program):
    ways = "fetch XMLHttpRequest WebSocket require process read load os readbuffer Worker"
    script = f"throw new Error('Found: ' + JSON.stringify('{ways}'.split(' ').filter((way) => way in globalThis)))"
    with ClosedV8(with_script(program, script)) as v8, pytest.raises(Raised, match=r"Found: \[\]"):
        v8.load("house", 60)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's buffers.")
def test_buffers_outside_the_heap_are_limited_too(check, program, tmp_path, capfd):
    greedy = with_script(program, "Array.from({ length: 40 }, () => new ArrayBuffer(2 ** 27));")
    Programs(tmp_path).keep(greedy)
    assert check(run_of(program, "coin")) == ("unchecked", None)
    assert "allocation failed" in capfd.readouterr().err


def test_a_pack_that_arrives_as_source_needs_only_one_more_script(check, program, tmp_path):
    source = PACK.replace('"house"', '"world"')
    pack = {"name": "world", "module": "world", "hash": "a" * 16}
    script = f'seneschal.defineSource("world", false, {source!r}, "pack");'
    Programs(tmp_path).keep(Program([*program.start, script], program.files, [pack]))
    assert check(run_of(program, "coin") | {"rule": "world.coin", "hash": pack["hash"]})[0] == "ok"


def test_a_damaged_script_gives_no_verdict(check, program, tmp_path):
    for file in (tmp_path / "builds").glob("*.js"):
        file.write_bytes(file.read_bytes().replace(b"heads", b"tails"))
    assert check(run_of(program, "coin")) == ("unchecked", None)


def test_a_built_in_pack_of_an_earlier_version_is_replayed_on_its_own_code(check, program, tmp_path):
    earlier = [pack | {"hash": "b" * 16} for pack in program.packs]
    Programs(tmp_path).keep(replace(program, packs=earlier))
    assert check(petition()["run"] | {"hash": "b" * 16}) == ("ok", {"granted": 0.79, "refused": 0.21})


def test_the_hash_covers_the_runtime(program, tmp_path, monkeypatch):
    assert build(tmp_path, PACK).packs == program.packs
    runtime = contents.runtime_script()
    monkeypatch.setattr(contents, "runtime_script", lambda: f"{runtime};")
    assert build(tmp_path, PACK).packs[-1]["hash"] != program.packs[-1]["hash"]


def test_the_server_checks_each_roll_by_the_build_that_made_it(start_server, program, tmp_path):
    (tmp_path / "house.py").write_text(PACK)
    server = start_server("--packs", tmp_path)
    first = server.request("/module.json")["version"]
    changed = build(tmp_path, PACK.replace("== 1 else", "== 2 else"))
    until(lambda: server.request("/module.json")["version"] != first)
    players = Campaign(server.restart()).table
    players.add(*(roll(name, [1], 2, run=run_of(each, "coin")) for name, each in (("old", program), ("new", changed))))
    assert (players.ids(verdict="ok"), players.ids(verdict="wrong")) == (["old"], ["new"])

    looping = [roll(f"loops{n}", [1], 2, run=run_of(program, "unruly", how="loop")) for n in range(100)]
    with ThreadPoolExecutor() as pool:
        stuck = pool.submit(players.add, *looping, petition("after"))
        # The slow batch must be first in line.
        time.sleep(0.3)
        players.add(roll("meanwhile"))
        assert players.ids() == ["old", "new", "meanwhile"]
        stuck.result()
    assert players.ids(verdict="ok") == ["old", "after"]
    assert len(players.ids(verdict="unchecked", limit=500)) == 100
