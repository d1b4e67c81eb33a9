import "../dist/node/host.js";
import assert from "node:assert/strict";
import { BACKENDS } from "../dist/backend.js";

/**
 * Returns or throws what `run(backend)` does, and fails unless both backends do the same.
 * @param {(backend: (typeof BACKENDS)[number]) => unknown} run
 */
export function onBothBackends(run) {
  const [native, reference] = BACKENDS.map((backend) => {
    try {
      return { value: run(backend) };
    } catch (error) {
      return { error: /** @type {Error} */ (error) };
    }
  });
  assert.equal(native.error?.message, reference.error?.message);
  assert.deepEqual(native.value, reference.value);
  if (native.error) throw native.error;
  return native.value;
}
