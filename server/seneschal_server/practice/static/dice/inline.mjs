/** Foundry rolls a `[[1d6]]` as its message is made, and stores it as a link that holds the roll. */

import { randomFace } from "./faces.mjs";
import { Roll } from "./roll.mjs";

export function rollInline(content) {
  return content.replace(/\[\[(.+?)\]\]/g, (written, formula) => {
    if (!Roll.validate(formula)) return written;
    const roll = new Roll(formula).settle(randomFace);
    return `<a class="inline-roll inline-result" data-roll="${escape(JSON.stringify(roll))}">${roll.total}</a>`;
  });
}
