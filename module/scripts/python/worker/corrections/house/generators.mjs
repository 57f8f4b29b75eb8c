/** In Brython a generator's `close` returns no value. */

import { $B, None } from "../../brython.mjs";
import { replaceMethods } from "../patching.mjs";

const { close } = $B.generator.tp_funcs;

replaceMethods($B.generator, { "close()": (self) => close(self) ?? None });
