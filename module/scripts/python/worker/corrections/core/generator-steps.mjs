/**
 * In Brython a StopIteration that is raised inside a generator ends it quietly. Here `tp_iternext` tells of the true
 * end without raising one, as that of other iterators does.
 */

import { $B, builtins, None } from "../../brython.mjs";

/** @type {(self: any, sent: unknown) => IteratorResult<unknown>} */
function resume({ js_gen: body, $frame: frame }, sent) {
  if (body.gi_running) $B.RAISE(builtins.ValueError, "generator already executing");
  const caller = $B.frame_obj;
  body.gi_running = true;
  if (frame) $B.frame_obj = $B.push_frame(frame);
  try {
    const step = body.next(sent);
    if (frame && $B.frame_obj?.frame === frame) $B.leave_frame();
    return step;
  } catch (error) {
    $B.frame_obj = caller;
    if (!$B.$isinstance(error, builtins.StopIteration)) throw error;
    return $B.RAISE(builtins.RuntimeError, "generator raised StopIteration");
  } finally {
    body.gi_running = false;
    $B.frame_obj = caller;
  }
}

/** @type {(self: unknown, sent: unknown) => unknown} */
function send(self, sent) {
  const { done, value } = resume(self, sent);
  return done ? $B.RAISE(builtins.StopIteration, value) : value;
}

const { generator } = $B;
generator.tp_funcs.send = $B.get_from_dict(generator, "send").method = Object.assign(send, generator.tp_funcs.send);
/** @param {unknown} self */
generator.tp_iternext = (self) => ({ next: () => resume(self, None) });
