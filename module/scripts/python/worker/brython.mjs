export const $B = __BRYTHON__;
export const builtins = $B.builtins;
export const { dict, list, str, tuple, None } = builtins;

const SURROGATE = /[\ud800-\udbff]/;

/**
 * Brython counts by code point only in a text that it has wrapped, and methods such as `strip` forget to wrap.
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function wrapped(value) {
  return typeof value === "string" && SURROGATE.test(value) ? $B.String(value) : value;
}
