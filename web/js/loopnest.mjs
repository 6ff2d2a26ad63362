// The model and the search for JavaScript, in a browser or in Node.
import createCore from './loopnest-core.mjs';
import { moduleFor, outline } from './modules.mjs';

/**
 * What the core says to a person.
 * @typedef {object} Message
 * @property {string} code the same in every release and language
 * @property {Record<string, string | number>} args
 * @property {string} path the field at fault, such as "workload.dims.M"; may be empty
 * @property {string} message in English
 */

/** @typedef {{version: number, error?: Message, [field: string]: any}} Result A bad request gives only `error`. */

/** @typedef {(offset: number, length: number) => Uint8Array} ReadBytes Gives a part of a file, shorter at its end. */
/** @typedef {{name?: string, onnx?: string, error?: Message}} Outline One of an import's `files`, or only `error`. */

/**
 * @typedef {object} Loopnest
 * @property {(request: object) => Promise<Result>} run answers a request, or a saved state, on the calling thread
 * @property {(name: string, source: Uint8Array | ReadBytes) => Promise<Outline>} outline drops an ONNX file's weights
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
    async outline(name, source) {
      /** @type {ReadBytes} */
      const read = typeof source === 'function' ? source : (offset, length) => source.subarray(offset, offset + length);
      return JSON.parse(await outline(core, name, read));
    },
  };
}
