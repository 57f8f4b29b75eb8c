/** Foundry's interface may not edit or delete a player's roll. Done from the console, it is reported to the GM. */

import { _ } from "../i18n.mjs";
import { ask } from "./seat.mjs";
import { cardOf, ledgerOf, writeMessage } from "./store.mjs";
import { complain, warn } from "./failure.mjs";

/** @type {Map<string, {data?: string, card: string}>} Each of our messages, as this seat last saw it. */
const messages = new Map();
/** @type {Map<string, Record<string, string>>} */
const ledgers = new Map();

/**
 * @param {string} culprit
 * @param {"edited" | "deleted" | "ledger"} deed
 * @param {string | undefined} original
 */
async function report(culprit, deed, original) {
  const online = game.users.filter(({ active }) => active).map(({ id }) => id);
  const draft = await ask("report", [culprit, deed, original ?? null, online]);
  if (draft) await writeMessage(draft);
}

/** @param {ChatMessage} message */
function remember(message) {
  const card = cardOf(message);
  if (card && message.id) messages.set(message.id, { data: message.flags.seneschal?.data, card });
}

/** @param {Actor} actor */
const rememberLedger = (actor) => ledgers.set(actor.uuid, { ...ledgerOf(actor) });

/** @param {object} changed */
const touchesRoll = (changed) =>
  Object.keys(foundry.utils.flattenObject(changed)).some((path) => /^rolls|^flags\.(-=)?seneschal(\.|$)/.test(path));

function veto() {
  warn(_("Only a GM can change or delete one of Seneschal’s rolls."));
  return false;
}

export function registerWitness() {
  Hooks.once("setup", () => {
    game.messages.forEach(remember);
    game.actors.forEach(rememberLedger);
  });
  Hooks.on("createChatMessage", remember);
  Hooks.on("createActor", rememberLedger);

  Hooks.on("preUpdateChatMessage", (message, changed) =>
    cardOf(message) && !game.user.isGM && touchesRoll(changed) ? veto() : true,
  );
  Hooks.on("preDeleteChatMessage", (message) => {
    const card = cardOf(message);
    // A card that nobody has clicked may be withdrawn.
    const thread = [...messages.values()].filter((other) => other.card === card);
    const untouched = card === message.id && thread.length === 1 && !message.flags.seneschal?.books;
    return card && !game.user.isGM && !untouched ? veto() : true;
  });

  Hooks.on("updateChatMessage", (message, changed, _options, userId) => {
    const before = messages.get(message.id ?? "");
    if (before && touchesRoll(changed)) report(userId, "edited", before.data).catch(complain);
    remember(message);
  });
  Hooks.on("deleteChatMessage", ({ id }, _options, userId) => {
    const before = messages.get(id ?? "");
    if (before && !game.users.get(userId)?.isGM) report(userId, "deleted", before.data).catch(complain);
    messages.delete(id ?? "");
  });
  Hooks.on("updateActor", (actor, changed, _options, userId) => {
    if (!("flags" in changed)) return;
    const [before, now] = [ledgers.get(actor.uuid) ?? {}, ledgerOf(actor)];
    const altered = Object.keys(before).find((id) => before[id] !== now[id]);
    if (altered) report(userId, "ledger", before[altered]).catch(complain);
    rememberLedger(actor);
  });
}
