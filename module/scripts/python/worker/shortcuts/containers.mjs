/** Indexes, slices, `in` and loops. */

import { $B, builtins, dict, list, None, tuple } from "../brython.mjs";
import { find } from "../corrections/core/dict-keys.mjs";
import { isDict, isSequence, isSmall, like, shortcut } from "./shortcut.mjs";

shortcut($B, "$getitem", (container, key) => {
  if (isSmall(key) && isSequence(container)) return container[key < 0 ? container.length + key : key];
  return isDict(container) ? find(container, key) : undefined;
});

shortcut($B, "$setitem", (container, key, value) => {
  if (isDict(container)) return dict.$setitem(container, key, value);
  if (container?.ob_type !== list || !isSmall(key) || container[key] === undefined) return undefined;
  container[key] = value;
  return None;
});

/** @type {(end: unknown) => boolean} */
const isEnd = (end) => end === None || isSmall(end);

shortcut(builtins.slice, "$fast_slice", (start, stop, step) => {
  const isPlain = isEnd(start) && isEnd(stop) && (step === $B.NULL || isEnd(step));
  return isPlain ? { ob_type: builtins.slice, start, stop, step: step === $B.NULL ? None : step } : undefined;
});

shortcut($B, "getitem_slice", (items, { start, stop, step }) => {
  if (!isSequence(items) || !isEnd(start) || !isEnd(stop) || step !== None) return undefined;
  return like(items, items.slice(start === None ? 0 : start, stop === None ? items.length : stop));
});

shortcut($B, "$is_member", (item, container) => {
  if (isDict(container)) return find(container, item) !== undefined;
  const type = container?.ob_type;
  if (type === builtins.set || type === builtins.frozenset) return $B.set_has(container, item);
  const kind = typeof item;
  if (!isSequence(container) || (kind !== "string" && kind !== "number")) return undefined;
  for (const other of container) {
    if (other === item) return true;
    if (typeof other !== kind) return undefined;
  }
  return false;
});

const unpacker = $B.unpacker;
/** @type {(values: any, count: number, isStarred: boolean, ...rest: unknown[]) => unknown} */
$B.unpacker = (values, count, isStarred, ...rest) => {
  if (isStarred || values?.ob_type !== tuple || values.length !== count) {
    return unpacker(values, count, isStarred, ...rest);
  }
  let next = 0;
  return { read_one: () => values[next++] };
};

shortcut($B, "make_js_iterator", (iterable) => {
  if (isSequence(iterable)) return Array.prototype.values.call(iterable);
  if (isDict(iterable)) return eachEntry(iterable, (entry) => entry.key);
  switch (iterable?.ob_type) {
    case $B.dict_keys:
      return eachEntry(iterable.dict_obj, (entry) => entry.key);
    case $B.dict_values:
      return eachEntry(iterable.dict_obj, (entry) => entry.value);
    case $B.dict_items:
      return eachEntry(iterable.dict_obj, (entry) => $B.fast_tuple([entry.key, entry.value]));
    case $B.generator:
    case builtins.enumerate:
    case builtins.zip:
    case builtins.set:
    case builtins.frozenset:
      return eachStep($B.$iter(iterable));
  }
});

/**
 * @param {unknown} table
 * @param {(entry: {key: unknown, value: unknown}) => unknown} pick
 */
function* eachEntry(table, pick) {
  for (const entry of dict.$iter_items(table)) yield pick(entry);
}

/**
 * Brython's `tp_iternext` gives a JavaScript generator that is good for one step.
 * @param {any} iterator
 */
function* eachStep(iterator) {
  for (;;) {
    const { done, value } = iterator.ob_type.tp_iternext(iterator).next();
    if (done) return;
    yield value;
  }
}
