// The model and the search for JavaScript, in a browser or in Node. Keep loopnest-core.mjs and .wasm beside this
// file and, for a task that the core lacks, the site's other modules.
import createCore from './loopnest-core.mjs';

/**
 * What the core says to a person.
 * @typedef {object} Message
 * @property {string} code the same in every release and language
 * @property {Record<string, string | number>} args
 * @property {string} path the field at fault, such as "workload.dims.M"; may be empty
 * @property {string} message in English
 */

/** @typedef {{version: number, error?: Message, [field: string]: any}} Result A bad request gives only `error`. */

/**
 * @typedef {object} Loopnest
 * @property {(request: object) => Promise<Result>} run answers a request, or a saved state, on the calling thread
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
      // Only now, so that the core's three files work when they are copied alone.
      const { moduleFor } = await import('./modules.mjs');
      return JSON.parse((await moduleFor(answer))?.run(text) ?? answer);
    },
  };
}
