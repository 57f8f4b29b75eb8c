/** Where Seneschal's data lives in Foundry: reading it as plain data, and writing it. */

import { say } from "../i18n.mjs";

/** Each entry of the world log is a world setting of its own, so no write can overwrite another. */
const LOG_KEY = "seneschal.log-";

export function usersNow() {
  return game.users.map((user) => ({
    id: user.id,
    name: user.name,
    gm: user.isGM,
    character: user.character?.uuid ?? null,
  }));
}

/**
 * @param {Actor} actor
 * @param {string[]} sheetPaths What the packs read from each of its items.
 */
export function actorNow(actor, sheetPaths) {
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const read = (/** @type {Item} */ item) => ({
    name: item.name,
    type: item.type,
    ...Object.fromEntries(sheetPaths.map((path) => [path, foundry.utils.getProperty(item, path) ?? null])),
  });
  const sheet = sheetPaths.length && actor.isOwner ? JSON.stringify(actor.items.map(read)) : null;
  return { name: actor.name, owners: owners.map((user) => user.id), sheet };
}

/** @param {Actor} actor */
export function ledgerOf(actor) {
  return actor.flags.seneschal?.ledger ?? {};
}

/**
 * @param {Setting} setting
 * @returns {import("./types.mjs").StoredEntry[]} Its entry, if it is one of the world log's.
 */
export function logEntryIn(setting) {
  if (!setting.key.startsWith(LOG_KEY)) return [];
  const id = setting.key.slice(LOG_KEY.length);
  return [{ id, actor: null, text: game.settings.get("seneschal", logSetting(id)), at: setting._stats.createdTime }];
}

/** @param {string} id */
function logSetting(id) {
  game.settings.register("seneschal", `log-${id}`, { scope: "world", config: false, type: String, default: "" });
  return `log-${id}`;
}

export function worldLog() {
  return game.settings.storage.get("world")?.contents.flatMap(logEntryIn) ?? [];
}

/** @param {{id: string, actor?: string | null, text: string}} entry */
export async function writeEntry({ id, actor, text }) {
  if (actor) await actorAt(actor)?.setFlag("seneschal", "ledger", { [id]: text });
  else await game.settings.set("seneschal", logSetting(id), text);
}

/** @param {string} uuid */
function actorAt(uuid) {
  return game.actors.find((actor) => actor.uuid === uuid);
}

/**
 * The card that a message belongs to, if it is one of ours.
 * @param {ChatMessage} message
 */
export function cardOf(message) {
  const flags = message.flags.seneschal;
  return flags && message.id ? String(flags.card ?? message.id) : null;
}

/** @param {ChatMessage} message */
export function messageNow(message) {
  return {
    id: message.id,
    card: cardOf(message),
    at: message._stats.createdTime ?? 0,
    // `author` is null once that user is deleted.
    author: message.author?.id ?? "",
    whisper: message.whisper,
    blind: message.blind,
    data: message.flags.seneschal?.data,
  };
}

/**
 * @param {import("./types.mjs").Draft} draft
 * @param {Roll[]} [rolls]
 */
export function writeMessage({ card, data, books, whisper, blind, hush, speaker, content }, rolls = []) {
  const actor = speaker ? actorAt(speaker) : null;
  const hushed = hush && rolls.length ? rolls.map((roll) => JSON.stringify(roll)) : undefined;
  const paragraphs = content.map((line) => foundry.utils.escapeHTML(say(line)));
  return ChatMessage.create({
    // What chat shows when the module is off.
    content: paragraphs.map((line, index) => (index ? `<p>${line}</p>` : `<p><strong>${line}</strong></p>`)).join(""),
    speaker: actor ? { actor: actor.id, alias: actor.name } : { alias: game.user.name },
    whisper,
    blind,
    ...(rolls.length && !hush ? { rolls, sound: CONFIG.sounds.dice } : {}),
    flags: { seneschal: { data, ...(card && { card }), ...(books && { books }), ...(hushed && { rolls: hushed }) } },
  });
}
