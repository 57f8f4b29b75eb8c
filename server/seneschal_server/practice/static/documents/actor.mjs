/** Actors, their Items, and the copies that unlinked tokens carry. */

import { system } from "../host/options.mjs";
import { strict } from "../host/strict.mjs";
import { deepClone } from "../host/utils.mjs";
import { Collection } from "./collection.mjs";
import { Document, OWNERSHIP } from "./document.mjs";

export const SCENE_ID = "practiceScene001";

export class Item extends Document {
  static documentName = "Item";

  static defaults() {
    return { name: "", type: "base", system: {} };
  }

  static {
    this.expose("name", "type");
  }

  constructor(data, context) {
    super(data, context);
    this.prepareData();
  }

  get actor() {
    return this.parent;
  }

  getUserLevel(user) {
    return this.parent.getUserLevel(user);
  }

  /** Pendragon's totals are derived, so they are on the live Item and not in its source. */
  prepareData() {
    this.system = deepClone(this._source.system);
    if (system.id !== "Pendragon") return;
    this.system.total = this.system.value;
    if (this.type === "trait" && this.parent.type === "character") this.system.oppvalue = 20 - this.system.total;
  }
}

export class Actor extends Document {
  static documentName = "Actor";
  static collection = new Collection();
  /** Unlinked tokens' actors, by UUID. Each has the same `id` as the actor that it was made from. */
  static synthetic = new Collection();

  static defaults() {
    return { name: "", type: "character", img: "", system: {}, ownership: { default: OWNERSHIP.NONE } };
  }

  static {
    this.expose("name", "type", "img", "system", "ownership");
  }

  items = new Collection();
  token = null;
  #sheet = null;

  constructor(data, { tokenId } = {}) {
    super(data);
    for (const source of data.items ?? []) {
      const item = new Item(source, { parent: this });
      this.items.set(item.id, item);
    }
    if (tokenId) {
      const uuid = `Scene.${SCENE_ID}.Token.${tokenId}`;
      this.parent = this.token = strict("TokenDocument", { id: tokenId, uuid, name: this.name, actorLink: false });
    }
  }

  get isToken() {
    return this.token !== null;
  }

  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get sheet() {
    return (this.#sheet ??= new Actor.Sheet({ document: this }));
  }

  /** Set by the interface, which knows what a sheet looks like. */
  static Sheet = null;

  getUserLevel(user) {
    return this.ownership[user.id] ?? this.ownership.default;
  }

  canUserModify(user, action, changes = {}) {
    return user.isGM || (action === "update" && !("ownership" in changes) && super.canUserModify(user));
  }

  toObject() {
    return { ...super.toObject(), items: this.items.map((item) => item.toObject()) };
  }

  createEmbeddedDocuments(_type, list, options) {
    return Item.createDocuments(list, { ...options, parent: this });
  }

  deleteEmbeddedDocuments(_type, ids, options) {
    return Item.deleteDocuments(ids, { ...options, parent: this });
  }

  changed(action) {
    if (action === "delete") this.#sheet?.close();
    else this.#sheet?.render();
  }
}
