/** Built-in functions and methods. Each gives undefined, having done nothing, for a call that it leaves to Brython. */

import { $B, builtins, dict, list, None, tuple } from "../brython.mjs";
import { find } from "../corrections/core/dict-keys.mjs";
import { isDict, isSequence, isSmall } from "./shortcut.mjs";

/**
 * Each is under its name and the number of arguments that it takes, with `self`. None is given keywords.
 * @typedef {Record<string, (...args: any[]) => unknown>} Quick
 */

const { tp_getattro: plainGet } = builtins.object;

/** @type {(value: unknown) => value is string} Python counts any other text by character, and JavaScript does not. */
const isPlainText = (value) => typeof value === "string" && !/[\ud800-\udfff]/.test(value);

/** @type {(items: any) => any[] | undefined} The items, if reading them twice would do no harm. */
function copyOf(items) {
  if (isSequence(items)) return items.slice();
  const isView = items.ob_type === $B.dict_keys || items.ob_type === $B.dict_values || items.ob_type === $B.dict_items;
  const isShortRange = items.ob_type === builtins.range && items.$safe && Math.abs(items.stop - items.start) < 10_000;
  return isView || isShortRange || isDict(items) ? [...$B.make_js_iterator(items)] : undefined;
}

/** @type {(items: unknown, use: (copy: any[]) => unknown) => unknown} */
function withCopy(items, use) {
  const copy = copyOf(items);
  return copy && use(copy);
}

/** @type {(value: any, type: any) => boolean | undefined} */
function isInstance(value, type) {
  // A rolled number and a row's text are left to `apparent-classes.mjs`.
  const hasStandIns = type === builtins.int || type === builtins.str;
  if (hasStandIns && value?.ob_type?.tp_flags & $B.TPFLAGS.HEAPTYPE) return undefined;
  if (type.ob_type === builtins.type) return $B.get_class(value).tp_mro?.includes(type);
  if (type.ob_type !== tuple) return undefined;
  for (const each of type) {
    const answer = isInstance(value, each);
    if (answer !== false) return answer;
  }
  return false;
}

/** @type {(name: "min" | "max") => Quick} */
const extremes = (name) => ({
  [`${name}/2`]: (a, b) => (isSmall(a) && isSmall(b) ? Math[name](a, b) : undefined),
  [`${name}/1`]: (items) =>
    withCopy(items, (all) => (all.length && all.every(isSmall) ? all.reduce((a, b) => Math[name](a, b)) : undefined)),
});

/** @type {(...ends: unknown[]) => unknown} */
const range = (...ends) => (ends.every(isSmall) ? builtins.range.tp_new(builtins.range, ends) : undefined);

/** @type {(text: unknown, separator: unknown, search: "indexOf" | "lastIndexOf", whole: string[]) => unknown} */
function partition(text, separator, search, whole) {
  if (!(isPlainText(text) && isPlainText(separator) && separator)) return undefined;
  const at = text[search](separator);
  return $B.fast_tuple(at < 0 ? whole : [text.slice(0, at), separator, text.slice(at + separator.length)]);
}

/** @type {(kind: unknown, keys: unknown, value?: unknown) => unknown} */
const fromKeys = (kind, keys, value = None) =>
  kind === dict ? withCopy(keys, (all) => dict.$literal(all.map((key) => [key, value]))) : undefined;

/** @type {Quick} */
const FUNCTIONS = {
  "callable/1"(value) {
    if (typeof value !== "object") return typeof value === "function";
    return value === None || isSequence(value) || isDict(value) ? false : undefined;
  },
  "hasattr/2"(value, name) {
    const type = $B.get_class(value);
    const runsNoCode = isPlainText(name) && type.$getattribute === plainGet && !$B.search_in_mro(type, name);
    return runsNoCode ? $B.$getattr(value, name, $B.NULL) !== $B.NULL : undefined;
  },
  "isinstance/2": isInstance,
  "len/1"(value) {
    return isSequence(value) || isPlainText(value) ? value.length : isDict(value) ? dict.mp_length(value) : undefined;
  },
  "list/1": (items) => withCopy(items, $B.$list),
  "next/2"(items, fallback) {
    const step = items.ob_type === $B.generator ? $B.generator.tp_iternext(items).next() : undefined;
    return step?.done ? fallback : step?.value;
  },
  "tuple/1": (items) => (items.ob_type === tuple ? items : withCopy(items, $B.fast_tuple)),
  ...extremes("min"),
  ...extremes("max"),
  "range/1": range,
  "range/2": range,
  "sorted/1": (items) =>
    withCopy(items, (all) => {
      if (all.every(isSmall)) return $B.$list(all.sort((a, b) => a - b));
      return all.every(isPlainText) ? $B.$list(all.sort()) : undefined;
    }),
  "sum/1": (items) =>
    withCopy(items, (all) => {
      if (all.some((item) => typeof item === "object")) return undefined;
      return all.reduce((total, item) => $B.rich_op("__add__", total, item), 0);
    }),
};

/** @type {Record<string, Quick>} */
const METHODS = {
  list: {
    "append/2": (self, item) => self.push(item) && None,
    "pop/1": (self) => self.pop(),
  },
  dict: {
    "get/2": (self, key) => find(self, key) ?? None,
    "get/3": (self, key, fallback) => find(self, key) ?? fallback,
    "pop/3": (self, key, fallback) => (find(self, key) === undefined ? fallback : undefined),
    "items/1": (self) => ({ ob_type: $B.dict_items, dict_obj: self }),
    "values/1": (self) => ({ ob_type: $B.dict_values, dict_obj: self }),
  },
  type: { "fromkeys/2": fromKeys, "fromkeys/3": fromKeys },
  str: {
    "join/2": (self, items) =>
      withCopy(items, (all) => ([self, ...all].every(isPlainText) ? all.join(self) : undefined)),
    "startswith/2": (self, prefix) => (isPlainText(self) && isPlainText(prefix) ? self.startsWith(prefix) : undefined),
    "partition/2": (self, separator) => partition(self, separator, "indexOf", [self, "", ""]),
    "rpartition/2": (self, separator) => partition(self, separator, "lastIndexOf", ["", "", self]),
  },
};

for (const [signature, quick] of Object.entries(FUNCTIONS)) {
  const [name, count] = signature.split("/");
  (builtins[name].$quick ??= [])[count] = quick;
}

for (const [type, methods] of Object.entries(METHODS)) {
  const byName = (builtins[type].$quickMethods = Object.create(null));
  for (const [signature, quick] of Object.entries(methods)) {
    const [name, count] = signature.split("/");
    (byName[name] ??= [])[count] = quick;
  }
}

// `[*items]` calls this directly.
const makeList = list.$factory;
/** @type {(...args: unknown[]) => unknown} */
list.$factory = (...args) => (args.length === 1 && isSequence(args[0]) ? $B.$list(copyOf(args[0])) : makeList(...args));
