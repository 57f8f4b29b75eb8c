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

/**
 * @param {Actor} actor
 * @returns {Record<string, unknown>}
 */
export function ledgerOf(actor) {
  const ledger = actor.flags.seneschal?.ledger;
  return ledger && typeof ledger === "object" ? ledger : {};
}

/**
 * @param {Setting} setting
 * @returns {import("./types.mjs").StoredEntry[]} Its entry, if it is one of the world log's.
 */
export function logEntryIn(setting) {
  if (!setting.key.startsWith(LOG_KEY)) return [];
  const id = setting.key.slice(LOG_KEY.length);
  return [{ id, actor: null, text: String(setting.value), at: setting._stats.createdTime }];
}

export function worldLog() {
  return game.settings.storage.get("world")?.contents.flatMap(logEntryIn) ?? [];
}

/** @param {{id: string, actor?: string | null, text: string}} entry */
export async function writeEntry({ id, actor, text }) {
  // An open sheet must not be drawn again under its player's fingers.
  if (actor)
    return void (await actorAt(actor)?.update({ flags: { seneschal: { ledger: { [id]: text } } } }, { render: false }));
  game.settings.register("seneschal", `log-${id}`, { scope: "world", config: false, type: String, default: "" });
  await game.settings.set("seneschal", `log-${id}`, text);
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
    // `message.author` is null once that user is deleted.
    author: message._source.author ?? "",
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
