// The model and the search for JavaScript, in a browser or in Node. Keep loopnest-core.mjs and .wasm beside this
// file and, for a task that the core lacks, the site's other modules.
import createCore from './loopnest-core.mjs';

/**
 * @typedef {object} Loopnest
 * @property {(request: object) => Promise<Record<string, any>>} run answers a request on the calling thread; a bad
 *   request gives `{error: {code, args, path, message}}`
 */

/** @returns {Promise<Loopnest>} */
export async function load() {
  const core = await createCore();
  return {
    async run(request) {
      const text = JSON.stringify(request) ?? '';
      const answer = core.run(text);
      const result = JSON.parse(answer);
      if (result.error?.code !== 'module_unavailable') return result;
      const { moduleFor } = await import('./modules.mjs');
      return JSON.parse((await moduleFor(answer))?.run(text) ?? answer);
    },
  };
}
