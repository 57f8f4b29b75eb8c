/**
 * Keeps Python's copy of the world in step with Foundry's. The books are sent whole. A card's messages are sent only
 * when it is needed, so a long chat log costs next to nothing.
 */

import { python } from "../python/bridge.mjs";
import { actorNow, cardOf, ledgerOf, logEntryIn, messageNow, usersNow, worldLog, writeEntry } from "./store.mjs";
import { complain } from "./failure.mjs";

/** @typedef {import("./types.mjs").StoredEntry} StoredEntry */
/** @typedef {{cards: string[], books: boolean, unwritten: boolean}} Change */

const WORKER = "seneschal.play.worker";
const ENTRIES_PER_CALL = 1000;
/** How long an entry is left to its own author's browser before another one writes it. */
const GRACE_MS = 3000;

const ready = new Promise((resolve) => Hooks.once("ready", () => resolve(null)));
const setUp = new Promise((resolve) => Hooks.once("setup", () => resolve(null)));
/** @type {Map<string, Set<string>>} The ids of each card's messages. */
const threads = new Map();
/** @type {Set<string>} The cards that Python has. */
const sent = new Set();
/** @type {Map<string, {about: string, ledger: Record<string, string>}>} What Python has of each actor. */
const actors = new Map();
/** @type {((change: Change) => void)[]} */
const listeners = [];
/** @type {Set<string>} */
const writing = new Set();
/** @type {string[]} */
let sheetPaths = [];
/** @type {string[]} */
let deleted = [];
/** @type {Promise<unknown> | null} */
let started = null;
/** Whether Python has been given the world, and so must hear of each change. */
let running = false;

/**
 * Call a method of `seneschal.play.worker.Worker`.
 * @param {string} method
 * @param {unknown[]} args
 * @param {(string | null | undefined)[]} [cards] Those that the call is about.
 */
export async function ask(method, args, cards = []) {
  await (started ??= start());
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
  const cards = messageIds.flatMap((id) => game.messages.get(id) ?? []).map(cardOf);
  return ask("standing_of", [messageIds], cards);
}

/** @param {(messageIds: string[]) => void} listener */
export function onStandingChange(listener) {
  onChange(({ cards }) => {
    const messageIds = cards.flatMap((card) => [...(threads.get(card) ?? [])]);
    if (messageIds.length) listener(messageIds);
  });
}

async function start() {
  await setUp;
  try {
    await sendWorld();
    sheetPaths = await python.call(WORKER, "call", "sheet_paths", game.system.id);
  } catch (error) {
    started = null;
    throw error;
  }
  if (sheetPaths.length) sendActors(game.actors.contents);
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
  sendCards(cards);
  tell({});
  return begun;
}

/** @param {{more?: boolean, [kind: string]: unknown}} news */
function tell(news) {
  if (!running) return;
  python.call(WORKER, "call", "update", news).then((/** @type {Change} */ change) => {
    if (news.more) return;
    for (const listener of listeners) listener(change);
    if (change.unwritten) writeMissing(false);
  }, complain);
}

/** @param {(string | null | undefined)[]} cards */
function sendCards(cards) {
  const ids = cards.flatMap((card) => {
    if (!running || !card || sent.has(card)) return [];
    sent.add(card);
    return [...(threads.get(card) ?? [])];
  });
  const messages = ids.flatMap((id) => game.messages.get(id) ?? []).map(messageNow);
  while (messages.length) tell({ messages: messages.splice(0, ENTRIES_PER_CALL) });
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
    const now = { about: JSON.stringify(about), ledger: gone ? {} : { ...ledgerOf(actor) } };
    const before = actors.get(uuid) ?? { about: "", ledger: {} };
    if (now.about !== before.about) news.push([uuid, about]);
    for (const id in now.ledger) {
      if (now.ledger[id] !== before.ledger[id]) entries.push({ id, actor: uuid, text: now.ledger[id] });
    }
    for (const id in before.ledger) if (!(id in now.ledger)) entries.push({ id, actor: uuid, text: null });
    actors.set(uuid, now);
  }
  return { news, entries };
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
  sendCards(entries.flatMap(({ id, text }) => (text === null ? (game.messages.get(id) ?? []) : [])).map(cardOf));
  if (news.length || entries.length) tell({ ...(news.length && { actors: news }), entries });
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let graceTimer;

/** @param {boolean} anyones Whether to write other authors' entries too. */
async function writeMissing(anyones) {
  await ready;
  /** @type {{id: string, actor: string | null, text: string, mine: boolean}[]} */
  const missing = await ask("unwritten", []).catch(() => []);
  for (const entry of missing) {
    if (!entry.mine && !anyones) {
      graceTimer ??= setTimeout(() => {
        graceTimer = undefined;
        writeMissing(true);
      }, GRACE_MS);
    } else if (!writing.has(entry.id)) {
      writing.add(entry.id);
      writeEntry(entry)
        .catch(complain)
        .finally(() => writing.delete(entry.id));
    }
  }
}

/** @param {ChatMessage} message */
function index(message) {
  const card = cardOf(message);
  if (card && message.id) threads.set(card, (threads.get(card) ?? new Set()).add(message.id));
  return card;
}

/** @param {ChatMessage} message */
function takeIn(message) {
  const card = index(message);
  if (!card) return;
  if (sent.has(card)) tell({ messages: [messageNow(message)] });
  else ask("standing_of", [[]], [card]).catch(complain);
}

export function registerSeat() {
  Hooks.once("setup", () => game.messages.forEach(index));
  // Soon after joining, so that the first click finds Python warm, but behind whatever a macro asks for at once.
  Hooks.once("ready", () => setTimeout(() => (started ??= start()).catch(complain), 1000));
  Hooks.once("init", () => python.onRestart(() => running && sendWorld().catch(complain)));

  Hooks.on("createChatMessage", takeIn);
  Hooks.on("updateChatMessage", takeIn);
  Hooks.on("deleteChatMessage", (message) => {
    if (!message.id || !threads.get(cardOf(message) ?? "")?.delete(message.id)) return;
    if (deleted.push(message.id) === 1) queueMicrotask(sendDeleted);
  });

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
}
