export const $B = __BRYTHON__;
export const builtins = $B.builtins;
export const { dict, list, str, tuple, None } = builtins;
