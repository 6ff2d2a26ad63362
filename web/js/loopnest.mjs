// The model and the search for JavaScript, in a browser or in Node. Keep loopnest-core.mjs and .wasm beside this file.
import createCore from './loopnest-core.mjs';

/**
 * @typedef {object} Loopnest
 * @property {(request: object) => Promise<Record<string, any>>} run answers a request on the calling thread; a bad
 *   request gives `{error: {code, args, path, message}}`
 */

/** @returns {Promise<Loopnest>} */
export async function load() {
  const core = await createCore();
  return { run: async (request) => JSON.parse(core.run(JSON.stringify(request) ?? '')) };
}
