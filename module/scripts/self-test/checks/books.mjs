/** Actors and settings, which hold the ledgers and the world log. */

import { _ } from "../../i18n.mjs";
import {
  actor,
  aPlayer,
  AWKWARD_TEXT,
  during,
  NotApplicable,
  present,
  same,
  SETTING,
  storedSetting,
} from "../bench.mjs";

/**
 * @param {Actor} owner
 * @param {Record<string, string>} seneschalEntries
 */
const enter = (owner, seneschalEntries) => owner.update({ flags: { world: { seneschalEntries } } });

/** @param {string} text */
function writeSetting(text) {
  game.settings.register("seneschal", SETTING, { scope: "world", config: false, type: String, default: "" });
  return game.settings.set("seneschal", SETTING, text);
}

/** @type {import("../bench.mjs").Check[]} */
export const bookChecks = [
  {
    claim: _("Flags written to an actor at the same moment are all kept, exactly"),
    async run() {
      const owner = await actor();
      await Promise.all([enter(owner, { a: AWKWARD_TEXT }), enter(owner, { b: "2" })]);
      const { a, b } = present(owner.flags.world?.seneschalEntries);
      same([a, b], [AWKWARD_TEXT, "2"]);
    },
  },
  {
    claim: _("An actor's update hook gives the flag that changed"),
    async run(signal) {
      const owner = await actor();
      await enter(owner, { a: "1" });
      /** @type {unknown[]} */
      const heard = [];
      during(signal, "updateActor", (doc, { flags }) => void (doc === owner && heard.push(flags?.world)));
      await enter(owner, { b: "2" });
      same(heard[0], { seneschalEntries: { b: "2" } });
    },
  },
  {
    claim: _("An actor is found by its UUID, and a copy of it has another"),
    async run() {
      const original = await actor();
      const copy = await actor(original.toObject());
      /** @type {typeof fromUuidSync<Actor>} */
      const resolve = fromUuidSync;
      same([resolve(original.uuid) === original, copy.uuid === original.uuid], [true, false]);
    },
  },
  {
    claim: _("A player may write to an actor only as its owner"),
    async run() {
      const player = aPlayer();
      const { OBSERVER, OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
      for (const level of [OBSERVER, OWNER]) {
        const theirs = await actor({ ownership: { [player.id]: level } });
        const rights = [theirs.testUserPermission(player, "OWNER"), theirs.canUserModify(player, "update")];
        same(rights, [level === OWNER, level === OWNER]);
      }
    },
  },
  {
    claim: _("A world setting can be registered late, and is a stamped document that fires hooks"),
    async run(signal) {
      /** @type {string[]} */
      const heard = [];
      during(signal, "createSetting", ({ key }) => void heard.push(`create ${key}`));
      during(signal, "updateSetting", ({ key }) => void heard.push(`update ${key}`));
      await writeSetting("1");
      await writeSetting(AWKWARD_TEXT);
      const { key, value, _stats } = present(storedSetting());
      same([game.settings.get("seneschal", SETTING), value], [AWKWARD_TEXT, AWKWARD_TEXT]);
      same([typeof _stats.createdTime, _stats.lastModifiedBy], ["number", game.user.id]);
      same(
        heard.filter((event) => event.endsWith(key)),
        [`create ${key}`, `update ${key}`],
      );
    },
  },
  {
    claim: _("No player may write world settings"),
    async run() {
      aPlayer();
      await writeSetting("2");
      const setting = present(storedSetting());
      same(game.users.filter((user) => !user.isGM && setting.canUserModify(user, "update")).length, 0);
    },
  },
  {
    claim: _("Pendragon's skills, traits and passions have totals"),
    run() {
      const items = game.system.id === "Pendragon" ? game.actors.contents.flatMap(({ items }) => items.contents) : [];
      const rated = items.filter(({ type }) => ["skill", "trait", "passion"].includes(type));
      if (!rated.length) throw new NotApplicable(_("This world has no Pendragon sheets."));
      same([...new Set(rated.map((item) => typeof foundry.utils.getProperty(item.system, "total")))], ["number"]);
    },
  },
];
