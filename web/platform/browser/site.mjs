// What the page loads from beside itself. The offline file has its own version of this module, offline/site.mjs.

/**
 * @param {string} path
 * @returns {Promise<string | Uint8Array>}
 */
export async function readSiteFile(path) {
  // A packaged site keeps the languages with the program, in a folder that never changes. The rest may at any time.
  const response = await (path.startsWith('languages/')
    ? fetch(new URL(path, import.meta.url))
    : fetch(path, { cache: 'no-cache' }));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function startWorker() {
  const script = new URL('worker.mjs', import.meta.url).href;
  // A sandboxed frame has no origin, so it may import a script but not start a worker from one.
  const importer = `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(script)}`)}`;
  return new Worker(origin === 'null' ? importer : script, { type: 'module' });
}
