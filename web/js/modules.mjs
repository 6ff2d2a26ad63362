// Tasks that need a large library have a module of their own, loaded on first use. The core answers such a task with an
// error that names the module, and that error stands if the module cannot be loaded.
import { importModule } from './import-module.mjs';

/** @import { Core } from './loopnest-core.mjs' */
/** @import { ReadBytes } from './loopnest.mjs' */

/** @type {Map<string, Promise<Core | undefined>>} */
const loading = new Map();

/**
 * The module that can give a better answer than this one of the core's, if there is one.
 * @param {string} json
 * @returns {Promise<Core | undefined> | undefined} nothing in the end if it cannot be loaded; the next call tries again
 */
export function moduleFor(json) {
  /** @type {string | undefined} */
  const name = json.includes('"code":"module_unavailable"') ? JSON.parse(json).error?.args.module : undefined;
  if (!name) return undefined;
  if (!loading.has(name)) {
    const loaded = importModule(name).then((module) => module.default());
    loading.set(
      name,
      loaded.catch(() => void loading.delete(name)),
    );
  }
  return loading.get(name);
}

/**
 * As JSON, an ONNX file without its weights, or the error.
 * @param {Core} core
 * @param {string} name
 * @param {ReadBytes} read
 */
export async function outline(core, name, read) {
  // The core's refusal of any such import names the module, and is the error to give if that cannot be loaded.
  const refusal = core.run('{"task": "import", "files": [{"onnx": ""}]}');
  return (await moduleFor(refusal))?.outline?.(name, read) ?? refusal;
}
