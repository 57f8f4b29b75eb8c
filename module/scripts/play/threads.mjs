/** Our messages in chat: which card each belongs to, and what it said when this seat last saw it. */

import { cardOf } from "./store.mjs";

/** @typedef {{card: string, data: unknown, blind: boolean, said: unknown[]}} Memory */

/** @type {Map<string, Memory>} By message id. */
const memories = new Map();
/** @type {Map<string, Set<string>>} The ids of each card's messages. */
const threads = new Map();

/** @param {string} card */
export const threadOf = (card) => [...(threads.get(card) ?? [])];

/** @param {string | null} id */
export const memoryOf = (id) => memories.get(id ?? "");

/**
 * All that a message says of a card or a roll. Who may see it is not part of that.
 * @param {ChatMessage} message
 * @returns {unknown[]}
 */
export function saidBy({ _source: { flags, rolls } }) {
  const { card, data, books, rolls: hushed } = flags.seneschal ?? {};
  return [card, data, books, ...rolls, ...(Array.isArray(hushed) ? hushed : [])];
}

/** @param {ChatMessage} message */
export function remember(message) {
  const { id, blind, flags } = message;
  const card = cardOf(message);
  if (!card || !id) return;
  memories.set(id, { card, data: flags.seneschal?.data, blind, said: saidBy(message) });
  threads.set(card, (threads.get(card) ?? new Set()).add(id));
}

/**
 * @param {string} id
 * @returns {boolean} Whether it was one of ours.
 */
export function forget(id) {
  const card = memories.get(id)?.card ?? "";
  if (threads.get(card)?.delete(id) && !threads.get(card)?.size) threads.delete(card);
  return memories.delete(id);
}
