/**
 * Keeps Python's copy of the world in step with Foundry's. The books are sent whole. A card's messages are sent only
 * when it is needed, so a long chat log costs next to nothing.
 */

import { python } from "../python/bridge.mjs";
import { complain } from "./failure.mjs";
import { actorNow, cardOf, ledgerOf, logEntryIn, messageNow, usersNow, worldLog, writeEntry } from "./store.mjs";
import { forget, memoryOf, remember, threadOf } from "./threads.mjs";

/** @typedef {import("./types.mjs").StoredEntry} StoredEntry */
/** @typedef {{cards: string[], messages: string[], books: boolean, unwritten: boolean, number: number}} Change */

const WORKER = "seneschal.play.worker";
const ENTRIES_PER_CALL = 1000;
/** How long an entry is left to its own author's browser before any other writes it, and the longest between tries. */
const GRACE_MS = 3000;
const LONGEST_RETRY_MS = 60_000;

const ready = new Promise((resolve) => Hooks.once("ready", () => resolve(null)));
/** @type {Set<string>} The cards that Python has. */
const sent = new Set();
/** @type {Map<string, {about: string, ledger: Map<string, string>}>} What Python has of each actor. */
const actors = new Map();
/** @type {((change: Change) => void)[]} */
const listeners = [];
/** @type {string[]} */
let sheetPaths = [];
/** @type {string[]} */
let deleted = [];
/** @type {Promise<unknown> | null} */
let started = null;
/** Whether Python has been given the world, and so must hear of each change. */
let running = false;
/** Whether it has the sheets too, and so can be asked without delay. */
let settled = false;
/** How many pieces of news Python has been sent. A call that is made now already counts them all. */
export let newsSent = 0;

/**
 * Call a method of `seneschal.play.worker.Worker`. Once Python is up, the call goes ahead of any later change.
 * @param {string} method
 * @param {unknown[]} args
 * @param {(string | null | undefined)[]} [cards] Those that the call is about.
 */
export async function ask(method, args, cards = []) {
  if (!settled) await (started ??= start());
  sendDeleted();
  sendCards(cards);
  return python.call(WORKER, "call", method, ...args);
}

/** @param {(change: Change) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/**
 * @param {string[]} messageIds
 * @returns {Promise<("stands" | "void" | "undone")[]>}
 */
export function standingOf(messageIds) {
  const cards = messageIds.map((id) => memoryOf(id)?.card);
  return ask("standing_of", [messageIds], cards);
}

/** @param {(messageIds: string[]) => void} listener */
export function onStandingChange(listener) {
  onChange(({ cards, messages }) => {
    const messageIds = [...new Set([...cards.flatMap(threadOf), ...messages])];
    if (messageIds.length) listener(messageIds);
  });
}

async function start() {
  // Joining the world comes first. Until then a card shows its stored text.
  await ready;
  try {
    await sendWorld();
    sheetPaths = await python.call(WORKER, "call", "sheet_paths", game.system.id);
  } catch (error) {
    started = null;
    throw error;
  }
  if (sheetPaths.length) sendActors(game.actors.contents);
  settled = true;
}

function sendWorld() {
  running = true;
  actors.clear();
  const begun = python.call(WORKER, "start", game.user.id);
  const { news, entries } = actorNews(game.actors.contents);
  entries.push(...worldLog());
  const written = new Set(entries.map(({ id }) => id));
  tell({ users: usersNow(), actors: news, more: true });
  while (entries.length) tell({ entries: entries.splice(0, ENTRIES_PER_CALL), more: true });
  // Any card that may still owe the books an entry, or that may be waiting for the GM.
  const pending = game.messages.filter(({ id, flags }) => {
    const books = flags.seneschal?.books;
    return books === "request" || (books === "entry" && !written.has(id));
  });
  const cards = [...sent, ...pending.map(cardOf)];
  sent.clear();
  sendCards(cards, true);
  tell({});
  return begun;
}

/** @param {{more?: boolean, [kind: string]: unknown}} news */
function tell(news) {
  if (!running) return;
  const number = ++newsSent;
  python.call(WORKER, "call", "update", news).then((/** @type {Omit<Change, "number">} */ change) => {
    if (news.more) return;
    for (const listener of listeners) listener({ ...change, number });
    if (change.unwritten) writeMissing(false).catch(complain);
  }, complain);
}

/**
 * @param {(string | null | undefined)[]} cards
 * @param {boolean} [more] Whether more is to come, so that nothing is drawn again on their account.
 */
function sendCards(cards, more = false) {
  const ids = cards.flatMap((card) => {
    if (!running || !card || sent.has(card)) return [];
    sent.add(card);
    return threadOf(card);
  });
  const messages = ids.flatMap((id) => game.messages.get(id) ?? []).map(messageNow);
  while (messages.length) tell({ messages: messages.splice(0, ENTRIES_PER_CALL), more });
}

/** A flush deletes thousands at once, so deletions go in one batch. */
function sendDeleted() {
  if (deleted.length) tell({ deleted });
  deleted = [];
}

/**
 * What has changed about these actors since Python was last told.
 * @param {Actor[]} changed
 * @param {boolean} [gone]
 */
function actorNews(changed, gone = false) {
  /** @type {[string, unknown][]} */
  const news = [];
  /** @type {StoredEntry[]} */
  const entries = [];
  for (const actor of changed) {
    const { uuid } = actor;
    const about = gone ? null : actorNow(actor, sheetPaths);
    const before = actors.get(uuid) ?? { about: "", ledger: new Map() };
    const now = { about: JSON.stringify(about), ledger: before.ledger };
    if (now.about !== before.about) news.push([uuid, about]);
    for (const { id, text } of differences(before.ledger, gone ? {} : ledgerOf(actor))) {
      entries.push({ id, actor: uuid, text });
      if (text === null) now.ledger.delete(id);
      else now.ledger.set(id, text);
    }
    actors.set(uuid, now);
  }
  return { news, entries };
}

/**
 * @param {Map<string, string>} before
 * @param {Record<string, unknown>} ledger
 */
function differences(before, ledger) {
  /** @type {{id: string, text: string | null, was: string | null}[]} */
  const found = [];
  for (const id in ledger) {
    const stored = ledger[id];
    const text = typeof stored === "string" ? stored : "";
    if (text !== before.get(id)) found.push({ id, text, was: before.get(id) ?? null });
  }
  for (const [id, was] of before) if (!Object.hasOwn(ledger, id)) found.push({ id, text: null, was });
  return found;
}

/**
 * How an actor's ledger differs from the one that Python has.
 * @param {Actor} actor
 */
export function ledgerChanges(actor) {
  const before = actors.get(actor.uuid)?.ledger;
  return settled && before
    ? differences(before, ledgerOf(actor)).map((change) => ({ ...change, actor: actor.uuid }))
    : [];
}

/**
 * @param {Actor[]} changed
 * @param {boolean} [gone]
 */
function sendActors(changed, gone) {
  if (!running) return;
  // An unlinked token's actor, and one in a compendium, keep no books.
  const { news, entries } = actorNews(
    changed.filter(({ uuid }) => uuid.startsWith("Actor.")),
    gone,
  );
  // Chat may still hold an entry that has been removed, and then it is written again.
  sendCards(entries.map(({ id, text }) => (text === null ? memoryOf(id)?.card : null)));
  if (news.length || entries.length) tell({ ...(news.length && { actors: news }), entries });
}

/** @type {Set<string>} The entries that this seat has tried to write since it last looked again. */
const tried = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retryTimer;
let retryMs = GRACE_MS;

/**
 * A write can fail or be lost, and its author's tab can die. So while an entry is missing, this is called again.
 * @param {boolean} again Whether other authors' entries are written too.
 */
async function writeMissing(again) {
  /** @type {{id: string, actor: string | null, text: string, mine: boolean}[]} */
  const missing = await ask("unwritten", []);
  if (again) {
    tried.clear();
    retryMs = missing.length ? Math.min(retryMs * 2, LONGEST_RETRY_MS) : GRACE_MS;
  }
  if (!missing.length) return;
  retryTimer ??= setTimeout(() => {
    retryTimer = undefined;
    writeMissing(true).catch(complain);
  }, retryMs);
  const due = missing.filter(({ id, mine }) => (mine || again) && !tried.has(id));
  for (const { id } of due) tried.add(id);
  // The entry counts already, since chat has it. A failure costs nothing unless it lasts.
  await Promise.all(due.map((entry) => writeEntry(entry).catch(again ? complain : console.warn)));
}

/** @param {ChatMessage} message */
function takeIn(message) {
  const card = cardOf(message);
  if (memoryOf(message.id)?.card !== card) leaveOut(message);
  remember(message);
  if (!card) return;
  sendDeleted();
  if (sent.has(card)) tell({ messages: [messageNow(message)] });
  else if (running) sendCards([card]);
  else (started ??= start()).then(() => sendCards([card]), complain);
}

/** @param {ChatMessage} message */
function leaveOut({ id }) {
  if (id && forget(id) && deleted.push(id) === 1) queueMicrotask(sendDeleted);
}

export function registerSeat() {
  Hooks.once("setup", () => game.messages.forEach(remember));
  // Soon after joining, so that the first click finds Python warm, but behind whatever a macro asks for at once.
  Hooks.once("ready", () => setTimeout(() => (started ??= start()).catch(complain), 1000));
  Hooks.once("init", () => python.onRestart(() => running && sendWorld().catch(complain)));

  Hooks.on("createChatMessage", takeIn);
  Hooks.on("updateChatMessage", takeIn);
  Hooks.on("deleteChatMessage", leaveOut);

  Hooks.on("createActor", (actor) => sendActors([actor]));
  Hooks.on("updateActor", (actor) => sendActors([actor]));
  Hooks.on("deleteActor", (actor) => sendActors([actor], true));
  const itemChanged = (/** @type {Item} */ item) => sheetPaths.length && item.parent && sendActors([item.parent]);
  Hooks.on("createItem", itemChanged);
  Hooks.on("updateItem", itemChanged);
  Hooks.on("deleteItem", itemChanged);

  const usersChanged = () => {
    tell({ users: usersNow() });
    sendActors(game.actors.contents);
  };
  Hooks.on("createUser", usersChanged);
  Hooks.on("deleteUser", usersChanged);
  Hooks.on("updateUser", (_user, changed) => {
    if ("name" in changed || "role" in changed || "character" in changed) usersChanged();
  });

  const settingChanged = (/** @type {Setting} */ setting) => {
    const entries = running ? logEntryIn(setting) : [];
    if (entries.length) tell({ entries });
  };
  Hooks.on("createSetting", settingChanged);
  Hooks.on("updateSetting", settingChanged);
  Hooks.on("deleteSetting", (setting) => {
    // Two GMs who write one entry at once leave two settings, and the other one still stands.
    /** @type {StoredEntry[]} */
    const left = worldLog();
    const entries = logEntryIn(setting).map((gone) => left.find(({ id }) => id === gone.id) ?? { ...gone, text: null });
    if (entries.length) tell({ entries });
  });
}
