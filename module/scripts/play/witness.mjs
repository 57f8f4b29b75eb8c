/**
 * Foundry's interface may not edit or delete a player's roll. What is done from the console is put to Python, which
 * says whether the GM must hear of it. These hooks run before the seat's, so the original is still remembered.
 */

import { _ } from "../i18n.mjs";
import { ledgerChanges } from "./actors.mjs";
import { complain, warn } from "./failure.mjs";
import { press } from "./press.mjs";
import { ask } from "./seat.mjs";
import { cardOf, messageNow, writeMessage } from "./store.mjs";
import { memoryOf, saidBy, threadOf } from "./threads.mjs";

/**
 * @param {string} by
 * @param {{kind: string, [detail: string]: unknown}} deed As `seneschal.play.witness.report` takes it.
 * @param {string | null} [card]
 */
function report(by, deed, card) {
  if (by === game.user.id || game.users.get(by)?.isGM) return;
  const online = game.users.filter(({ active }) => active).map(({ id }) => id);
  ask("report", [{ ...deed, by }, online], [card])
    .then((draft) => draft && writeMessage(draft))
    .catch(complain);
}

/**
 * An update may name a key plainly, or delete or replace it with a prefix.
 * @param {ChatMessage} message
 * @param {object} changed
 */
function touchesRoll(message, changed) {
  const paths = Object.keys(foundry.utils.flattenObject(changed));
  return paths.some((path) => {
    const plain = path.replaceAll(/[-=]=/g, "");
    return /^(rolls|flags\.seneschal)(\.|$)|^flags$/.test(plain) || (message.blind && /^(blind|whisper)$/.test(plain));
  });
}

function veto() {
  warn(_("Only a GM can change or delete one of Seneschal’s rolls."));
  return false;
}

export function registerWitness() {
  Hooks.on("preUpdateChatMessage", (message, changed) =>
    cardOf(message) && !game.user.isGM && touchesRoll(message, changed) ? veto() : true,
  );
  Hooks.on("preDeleteChatMessage", (message) => {
    const card = cardOf(message);
    // A card that nobody has clicked may be withdrawn.
    const untouched = card && card === message.id && threadOf(card).length < 2 && !message.flags.seneschal?.books;
    return card && !game.user.isGM && (!untouched || message.blind) ? veto() : true;
  });

  Hooks.on("createChatMessage", (message, _options, userId) => {
    const card = cardOf(message);
    if (card) report(userId, { kind: "posted", message: messageNow(message) }, card);
  });
  Hooks.on("updateChatMessage", (message, _changed, _options, userId) => {
    const [before, card] = [memoryOf(message.id), cardOf(message)];
    const revealed = before?.blind && !message.blind;
    if (revealed && game.user.isGM && userId === game.user.id) {
      // Once the seat has taken in the change.
      queueMicrotask(() => press({ do: "unveil", card }).catch(complain));
    }
    if (!before) {
      if (card) report(userId, { kind: "edited", data: "{}" });
    } else if (revealed || JSON.stringify(before.said) !== JSON.stringify(saidBy(message))) {
      report(userId, { kind: "edited", data: before.data });
    }
  });
  Hooks.on("deleteChatMessage", ({ id }, _options, userId) => {
    const before = memoryOf(id);
    if (before) report(userId, { kind: "deleted", data: before.data });
  });
  Hooks.on("updateActor", (actor, _changed, _options, userId) => {
    if (userId === game.user.id || game.users.get(userId)?.isGM) return;
    // One note is enough for a ledger that is replaced whole.
    const changes = ledgerChanges(actor);
    const altered = changes.find(({ was }) => was !== null);
    if (altered) return report(userId, { kind: "unbooked", entry: { ...altered, text: altered.was } });
    if (changes.length) report(userId, { kind: "booked", entries: changes });
  });
}
