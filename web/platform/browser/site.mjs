// What the page loads from beside itself. The offline file has its own version of this module, offline/site.mjs.

/**
 * @param {string} path
 * @returns {Promise<string | Uint8Array>}
 */
export async function readSiteFile(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function startWorker() {
  const script = new URL('worker.mjs', import.meta.url).href;
  // A sandboxed frame has no origin, so it may import a script but not start a worker from one.
  const importer = `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(script)}`)}`;
  return new Worker(origin === 'null' ? importer : script, { type: 'module' });
}
