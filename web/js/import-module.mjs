// How a module of tasks is found. The offline file has its own version of this, which tools/offline.mjs writes.

let failures = 0;

/**
 * A browser remembers that an address failed to import, so each new try has another.
 * @param {string} name
 * @returns {Promise<typeof import('./loopnest-core.mjs')>}
 */
export async function importModule(name) {
  try {
    return await import(`./loopnest-${name}.mjs${failures > 0 ? `?try=${failures}` : ''}`);
  } catch (error) {
    failures++;
    throw error;
  }
}
