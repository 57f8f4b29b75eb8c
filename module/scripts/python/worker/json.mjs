/** JSON text to Python values and back, as CPython's `json` does it. */

import { $B, builtins, dict, None, wrapped } from "./brython.mjs";

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s,:[\]{}]+/g;

/** @param {string} token */
function readScalar(token) {
  switch (token[0]) {
    case '"':
      return wrapped(token.includes("\\") ? JSON.parse(token) : token.slice(1, -1));
    case "t":
      return true;
    case "f":
      return false;
    case "n":
      return None;
  }
  const number = Number(token);
  if (/[.eE]/.test(token)) return $B.fast_float(number);
  return Number.isSafeInteger(number) ? number || 0 : BigInt(token);
}

/**
 * JSON.parse only checks the text, for its values lose 4.0, integers past 2**53 and the order of keys like "2".
 * @param {string} text
 * @returns {any}
 */
export function loads(text) {
  try {
    JSON.parse(text);
  } catch (error) {
    $B.RAISE(builtins.ValueError, String(error));
  }
  const tokens = text.match(TOKEN) ?? [];
  let next = 0;

  /** @returns {unknown} */
  function read() {
    const token = tokens[next++];
    if (token !== "[" && token !== "{") return readScalar(token);
    const value = token === "[" ? $B.$list([]) : $B.empty_dict();
    if (token === "[") while (tokens[next] !== "]") value.push(read());
    else while (tokens[next] !== "}") dict.$setitem(value, read(), read());
    next++;
    return value;
  }
  return read();
}

/**
 * @param {any} value
 * @returns {string}
 */
export function dumps(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" && typeof value !== "function") return String(value);
  if (value === None) return "null";
  if (Array.isArray(value)) return `[${Array.from(value, dumps).join(",")}]`;
  if ($B.is_dict(value)) {
    const entries = [];
    for (const { key, value: item } of dict.$iter_items(value)) {
      entries.push(`${$B.is_str(key) ? dumps(key) : dumpKey(key)}:${dumps(item)}`);
    }
    return `{${entries.join(",")}}`;
  }
  if ($B.is_str(value)) return JSON.stringify(value.$brython_value ?? value);
  if ($B.is_int(value)) return String($B.int_value(value));
  if ($B.$isinstance(value, builtins.float)) {
    if (!Number.isFinite(value.value)) $B.RAISE(builtins.ValueError, "Out of range float values are not JSON");
    return builtins.float.tp_repr(value);
  }
  return $B.RAISE(builtins.TypeError, `Object of type ${$B.class_name(value)} is not JSON serializable`);
}

/** @param {unknown} key */
function dumpKey(key) {
  if (Array.isArray(key)) $B.RAISE(builtins.TypeError, "keys must be str, int, float, bool or None, not tuple");
  return `"${dumps(key)}"`;
}
