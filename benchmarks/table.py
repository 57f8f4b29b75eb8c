"""What a player waits for on the practice table, each beside its floor on the same table."""

import random
import statistics
import tempfile
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import Row, same_answer
from support.fixtures import launch_chromium
from support.server import Server
from support.table import Table

NewTable = Callable[[], Any]

# Pages share no clock but this one.
NOW = "performance.timeOrigin + performance.now()"
# Resolves when the first match is in the page. Frames are no use here: a tab at the back gets one a second.
WATCH = f"""(selector) => {{ globalThis.seen = new Promise((resolve) => {{
    const observer = new MutationObserver(() => {{
        if (!document.querySelector(selector)) return;
        resolve({NOW});
        observer.disconnect();
    }});
    observer.observe(document.body, {{ subtree: true, childList: true }});
}}); }}"""
PLAIN_ROLL = f"""const start = {NOW};
    const roll = await new Roll("2d10 + 7").evaluate();
    await ChatMessage.create({{ rolls: [roll], content: `<p class="plain-${{arg}}">${{roll.total}}</p>` }});
    return start;"""
CLICK = f"""const start = {NOW};
    document.querySelector(`#sidebar [data-seneschal-card="${{arg}}"] [data-seneschal-action=roll]`).click();
    return start;"""
EIGHT_HEROES = """const { type } = game.actors.contents[0];
    const heroes = [..."ABCDEFGH"].map((name) => Actor.create({ name, type, ownership: { [arg]: 3 } }));
    return (await Promise.all(heroes)).map(({ uuid }) => uuid);"""
TWENTY_GOBLINS = """const system = { hp: { value: 999, max: 999 } };
    const actor = await Actor.create({ name: "Goblin", type: "npc", system });
    const tokens = Array.from({ length: 20 }, () => ({ name: "Goblin", actorId: actor.id, displayName: 30 }));
    return (await game.scenes.current.createEmbeddedDocuments("Token", tokens)).map(({ uuid }) => uuid);"""
# Copies one finished card, and fills the rest of the log with talk and plain rolls.
FILL_CHAT = """const [opening, closing] = game.messages.contents.map((message) => message.toObject())
        .sort((a, b) => a._stats.createdTime - b._stats.createdTime);
    const plain = JSON.stringify(await new Roll("1d20 + 3").evaluate());
    const messages = [];
    while (messages.length < arg) {
        const card = foundry.utils.randomID();
        const flags = { seneschal: { ...closing.flags.seneschal, card } };
        messages.push({ ...opening, _id: card }, { ...closing, _id: foundry.utils.randomID(), flags });
        for (let n = 0; n < 8; n++) messages.push(n % 2 ? { content: "Well met." } : { rolls: [plain] });
    }
    const start = Date.now() - messages.length;
    await practice.bulkLoad(messages.map((message, n) => ({ ...message, timestamp: start + n })));"""
FILL_LEDGER = """const actor = game.user.character;
    const entry = JSON.parse(Object.values(actor.flags.seneschal.ledger)[0]);
    const ledger = {};
    for (let n = 1; n < arg; n++) {
        const id = foundry.utils.randomID();
        ledger[id] = JSON.stringify({ ...entry, id, card: id, at: entry.at - n, claims: [`${actor.uuid}/old/${n}`] });
    }
    await actor.setFlag("seneschal", "ledger", ledger);"""
TYPE = f"""const [label, text] = arg;
    const root = document.querySelector("#seneschal-window");
    const input = [...root.querySelectorAll("label")].find((each) => each.textContent.startsWith(label)).control;
    const drawn = new Promise((resolve) => new MutationObserver(resolve).observe(root, {{
        subtree: true, childList: true, attributes: true, characterData: true }}));
    const start = {NOW};
    input.value = text;
    input.dispatchEvent(new Event("input", {{ bubbles: true }}));
    await drawn;
    return {NOW} - start;"""


def _time(actor: Any, watcher: Any, script: str, argument: object, selector: str) -> float:
    """From the start of a script on one seat until another shows the selector."""
    actor.page.wait_for_timeout(300)
    watcher.js(WATCH, f"#sidebar {selector}")
    start = actor.do(script, argument)
    return float(watcher.js("seen") - start)


def _time_click(player: Any, watcher: Any, actor: str | None = None) -> float:
    given = {"tn": random.randint(10, 25)} | ({} if actor else {"missions": random.randint(0, 90)})
    card = player.ask("kreuzritter.resource", given, actor)
    player.card(card).locator("[data-seneschal-action=roll]").wait_for()
    watcher.card(card).wait_for()
    taken = _time(player, watcher, CLICK, card, f'[data-seneschal-card="{card}"] .seneschal-outcome')
    same_answer({"the player": player.result(card), "the GM": watcher.result(card)})
    return taken


def clicks(new_table: NewTable, rounds: int) -> Iterator[Row]:
    for delay, where, goal in ((0, "on one machine", "within 1.5×"), (25, "25 ms from the server", "within 1.2×")):
        table = new_table()
        gm, player = table.seats("gm", "player1", delay=delay)
        times = [(_time_click(player, gm), _time(player, gm, PLAIN_ROLL, n, f".plain-{n}")) for n in range(rounds)]
        ours, plain = map(statistics.median, zip(*times, strict=True))
        yield Row(f"Click to result on another seat, {where}", ours, "ms", "a plain roll", plain, goal)
        table.close()


def party_clicks(new_table: NewTable, rounds: int) -> Iterator[Row]:
    """Each round is another row of the card, so the rows go from all waiting to all finished."""
    table = new_table()
    gm, player = table.seats("gm", "player1", delay=25)
    actors = gm.do(EIGHT_HEROES, player.user_id)
    times: list[tuple[float, float, float]] = []
    while len(times) < rounds:
        inputs = {actor: {"skill": random.randint(5, 18)} for actor in actors}
        card = gm.api("request", {"rule": "pendragon.assist", "actors": actors, "inputs": inputs})
        player.card(card).locator("[data-seneschal-action=roll]").first.wait_for()
        for index in range(len(actors)):
            shown = f'[data-seneschal-card="{card}"] [data-key="{card}_{index}"] .seneschal-outcome'
            party = _time(player, gm, CLICK, card, shown)
            alone = gm.ask("pendragon.assist", inputs[actors[index]], actors[index])
            player.card(alone).locator("[data-seneschal-action=roll]").wait_for()
            ordinary = _time(player, gm, CLICK, alone, f'[data-seneschal-card="{alone}"] .seneschal-outcome')
            times.append((party, ordinary, _time(player, gm, PLAIN_ROLL, len(times), f".plain-{len(times)}")))
        same_answer({"the player": player.result(card), "the GM": gm.result(card)})
    party, ordinary, plain = map(statistics.median, zip(*times, strict=True))
    what = "Click to result on a party card of eight, 25 ms from the server"
    yield Row(what, party, "ms", "a plain roll", plain, "within 1.25×")
    yield Row("The same click", party, "ms", "an ordinary card", ordinary)
    table.close()


def target_clicks(new_table: NewTable, rounds: int) -> Iterator[Row]:
    """The same roll changes the roller's own record, or the linked hit points of unlinked tokens."""
    table = new_table()
    gm, player = table.seats("gm", "player1")
    goblins = gm.do(TWENTY_GOBLINS)
    table.sync()

    def click(move: str, given: dict[str, object]) -> float:
        card = player.ask(f"volley.{move}", given, player.actor)
        player.card(card).locator("[data-seneschal-action=roll]").wait_for()
        gm.card(card).wait_for()
        taken = _time(player, gm, CLICK, card, f'[data-seneschal-card="{card}"] .seneschal-outcome')
        same_answer({"the player": player.result(card), "the GM": gm.result(card)})
        expect(gm.card(card)).not_to_contain_text("On its way")
        table.sync()
        return taken

    cards: list[tuple[str, dict[str, object]]] = [("stumble", {}), *[("shoot", {"foes": goblins[:n]}) for n in (1, 20)]]
    cards.append(("spray", {"foes": goblins}))
    times: list[list[float]] = [[] for _card in cards]
    # What one click leaves to be done may slow the next, so their order varies.
    for kind in random.sample(range(len(cards)), len(cards) * rounds, counts=[rounds] * len(cards)):
        times[kind].append(click(*cards[kind]))
    none, one, twenty, each = map(statistics.median, times)
    yield Row("Click to result on a card with one target", one, "ms", "with none", none, "within 1.2×")
    yield Row("The same, with 20 targets", twenty, "ms", "with none", none, "within 2×")
    yield Row("The same, with a roll for each of the 20", each, "ms", "with none", none)
    table.close()


def _with_ledger(table: Any, entries: int) -> tuple[Any, Any]:
    gm, player = table.seats("gm", "player1")
    card = player.ask("kreuzritter.money", {"guilders": 50}, player.actor)
    player.click(card)
    player.wait("game.user.character.flags.seneschal?.ledger")
    player.do(FILL_LEDGER, entries)
    table.sync()
    for seat in (gm, player):
        assert seat.api("record", player.actor)["kreuzritter"]["guilders"] == 50 * entries
    return player, gm


def ledgers(new_table: NewTable, rounds: int, entries: int) -> Iterator[Row]:
    tables = [new_table(), new_table()]
    seats = [_with_ledger(table, size) for table, size in zip(tables, (entries, 50), strict=True)]
    times = [[_time_click(player, gm, player.actor) for player, gm in seats] for _ in range(rounds)]
    long, short = map(statistics.median, zip(*times, strict=True))
    yield Row(f"A click with {entries:,} ledger entries", long, "ms", "with 50", short, "within 2×")
    tables[1].close()
    player = seats[0][0]

    def open_record() -> None:
        player.reload()
        player.api("open")
        player.page.locator("#seneschal-window").get_by_role("button", name="Record").click()
        player.page.get_by_text("Show older").wait_for()

    longest = _longest_stretch(player, open_record)
    yield Row(f"Our longest task on the page, opening a record of {entries:,} entries", longest, "ms", target="50 ms")
    tables[0].close()


def _longest_stretch(seat: Any, action: Callable[[], object]) -> float:
    """The longest that the page's thread spends in the module's code without a break, by Chromium's profiler."""
    session = seat.page.context.new_cdp_session(seat.page)
    session.send("Profiler.enable")
    session.send("Profiler.start")
    action()
    profile = session.send("Profiler.stop")["profile"]
    ours: set[int] = set()
    for node in profile["nodes"]:  # Parents come first.
        if node["id"] in ours or "/modules/seneschal/" in node["callFrame"]["url"]:
            ours |= {node["id"], *node.get("children", ())}
    collector = {node["id"] for node in profile["nodes"] if node["callFrame"]["functionName"] == "(garbage collector)"}
    samples = [
        each for each in zip(profile["samples"], profile["timeDeltas"][1:], strict=False) if each[0] not in collector
    ]
    stretches = groupby(samples, key=lambda sample: sample[0] in ours)
    return float(max(sum(micros for _node, micros in stretch) for is_ours, stretch in stretches if is_ours) / 1000)


def joining(new_table: NewTable, rounds: int, messages: int) -> Iterator[Row]:
    table = new_table()
    gm = table.seat("gm")
    card = gm.ask("kloane.buy_razor", {"pre": 2})
    gm.click(card)
    gm.result(card)
    gm.do(FILL_CHAT, messages)
    gm.close()
    table.context.add_init_script(
        """(function look() {
            if (globalThis.game?.ready) globalThis.joined ??= performance.now();
            const outcomes = document.querySelectorAll("#sidebar .seneschal-outcome");
            if (outcomes.length >= 20) globalThis.drawn = performance.now();
            else setTimeout(look, 4);
        })();"""
    )

    def join(module: str) -> tuple[float, float]:
        seat = table.tab("player2", module=module)
        times = seat.wait("globalThis.joined"), seat.wait("globalThis.drawn") if module == "on" else 0
        seat.close()
        return times

    times = [(*join("on"), join("off")[0]) for _ in range(rounds)]
    on, drawn, off = map(statistics.median, zip(*times, strict=True))
    world = f"a world with {messages:,} messages, {messages // 5:,} of them ours"
    yield Row(f"Joining {world}", on, "ms", "the module off", off, "within 1.1×")
    yield Row("The same, until its cards are drawn", drawn, "ms", "the module off", off, "within 1.25×")
    seat = table.seat("player2")
    longest = _longest_stretch(
        seat, lambda: seat.reload().wait("globalThis.drawn") and seat.page.wait_for_timeout(3000)
    )
    yield Row("Our longest task on the page, joining that world", longest, "ms", target="50 ms")
    table.close()


def typing(new_table: NewTable, rounds: int) -> Iterator[Row]:
    table = new_table()
    gm = table.seat("gm")

    def skills(count: int) -> str:
        return ", ".join(str(random.randint(1, 24)) for _ in range(count))

    forms: list[tuple[str, str, tuple[str, str], str, Callable[[int], str], str]] = [
        ("money", "kreuzritter.money", ("Guilders", "250"), "Successful", lambda n: str(n * 3), "16 ms"),
        ("3 helpers", "pendragon.assist", ("Leader’s skill", "12"), "Helpers’ skills", lambda n: skills(3), "16 ms"),
        ("20 helpers", "pendragon.assist", ("Leader’s skill", "9"), "Helpers’ skills", lambda n: skills(20), "100 ms"),
    ]
    for what, rule, (label, value), typed_in, text, target in forms:
        gm.api("open", rule)
        gm.page.locator("#seneschal-window").get_by_label(label).fill(value)
        gm.page.wait_for_timeout(300)
        taken = statistics.median(gm.do(TYPE, [typed_in, text(n)]) for n in range(rounds))
        yield Row(f"Odds and advice in the form, after a keystroke: {what}", taken, "ms", target=target)
    table.close()


def run(quick: bool) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, server = launch_chromium(playwright), Server(Path(folder)).start()

        def new_table() -> Any:
            return Table(browser, server)

        try:
            yield from clicks(new_table, 5 if quick else 31)
            yield from party_clicks(new_table, 8 if quick else 32)
            yield from ledgers(new_table, 5 if quick else 21, 500 if quick else 5000)
            yield from joining(new_table, 1 if quick else 9, 1000 if quick else 10_000)
            yield from typing(new_table, 7 if quick else 31)
            server.kill()
            server = Server(Path(folder), "--packs", Path(__file__).parent / "packs").start()
            yield from target_clicks(new_table, 5 if quick else 45)
        finally:
            server.kill()
