/**
 * Brython keeps a dict's text keys as properties of a JavaScript object. So "2" jumps to the front, "__proto__" is
 * lost, and "ob_type" changes what the dict is. This sends such keys to the hash table that it has for other keys.
 */

const { dict, str, KeyError, None } = __BRYTHON__.builtins;
const { $setitem, $getitem, $contains, $delitem } = dict;

const RESERVED = new Set(
  "__proto__ hasOwnProperty valueOf toString ob_type tp_name __hashvalue__ $kw $factory".split(" "),
);

/**
 * Whether a key can be a property of the dict's object.
 * @param {unknown} key
 * @returns {key is string}
 */
function isPlain(key) {
  return typeof key === "string" && !RESERVED.has(key) && !(key.charCodeAt(0) < 58 && /^-|^\d+$/.test(key));
}

/**
 * Brython takes a String object for a key like any other. It also uses one for text beyond U+FFFF, but not always, so
 * that text must be unwrapped if it is to be found again.
 * @param {any} key
 */
function safe(key) {
  const text = key instanceof String ? key.valueOf() : key;
  if (typeof text !== "string" || isPlain(text)) return text;
  return Object.assign(new String(text), { ob_type: str });
}

/** @type {(self: any, key: unknown, value: unknown, hash?: unknown, isNew?: boolean) => unknown} */
dict.$setitem = (self, key, value, hash, isNew) => $setitem(self, safe(key), value, hash, isNew);

/** @type {(self: any, key: unknown, ignoreMissing?: boolean) => unknown} */
dict.$getitem = (self, key, ignoreMissing) => $getitem(self, safe(key), ignoreMissing);

/** @type {(self: any, key: unknown, hash?: unknown) => boolean} */
dict.$contains = (self, key, hash) => (isPlain(key) ? Object.hasOwn(self, key) : $contains(self, safe(key), hash));

/** @type {(self: any, key: unknown, hash?: unknown) => unknown} */
dict.$delitem = __BRYTHON__.dict_delitem = (self, key, hash) => {
  if (!dict.$contains(self, key, hash)) __BRYTHON__.RAISE(KeyError, key);
  const stored = safe(key);
  $delitem(self, stored, hash);
  // In a dict with a hash table, Brython would leave the property behind.
  if (typeof stored === "string") delete self[stored];
  return None;
};

/**
 * Replace a method of `dict`, for calls by position only: any other gets Brython's own errors.
 * @param {string} name
 * @param {(self: any, key: unknown, fallback: unknown) => unknown} method
 */
function replaceMethod(name, method) {
  const original = dict.tp_funcs[name];
  /** @type {(self: any, key?: any, fallback?: any, extra?: unknown) => unknown} */
  const replacement = (...args) => {
    const [self, key, fallback = None] = args;
    return args.length < 2 || args.length > 3 || args.at(-1)?.$kw ? original(...args) : method(self, key, fallback);
  };
  dict.tp_funcs[name] = __BRYTHON__.get_from_dict(dict, name).method = Object.assign(replacement, original);
}

// Brython's own raises and catches a KeyError for each miss.
replaceMethod("get", (self, key, fallback) => (dict.$contains(self, key) ? dict.$getitem(self, key) : fallback));

replaceMethod("setdefault", (self, key, fallback) => {
  if (!dict.$contains(self, key)) dict.$setitem(self, key, fallback);
  return dict.$getitem(self, key);
});

export { dict };
