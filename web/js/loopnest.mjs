// The model and the search for JavaScript, in a browser or in Node.
import createCore from './loopnest-core.mjs';
import { moduleFor } from './modules.mjs';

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
      return JSON.parse((await moduleFor(answer))?.run(text) ?? answer);
    },
  };
}
