// The model and the search for JavaScript, in a browser or in Node. It needs the site's other files beside it.
import createCore from './loopnest-core.mjs';
import { moduleFor } from './modules.mjs';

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
      return JSON.parse((await moduleFor(answer))?.run(text) ?? answer);
    },
  };
}
