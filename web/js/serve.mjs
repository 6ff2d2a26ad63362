// Serves a folder on the loopback address: node serve.mjs FOLDER [PORT]
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, posix } from 'node:path';

const host = '127.0.0.1';
const usualPort = 8000;

/** @type {Record<string, string | undefined>} */
const typeByExtension = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * @param {string} folder
 * @param {number} port 0 for any that is free
 */
export async function serve(folder, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      const asked = decodeURIComponent(new URL(request.url ?? '/', `http://${host}`).pathname);
      // Normalised from the root, a path cannot climb out of the folder.
      const path = posix.normalize(asked.replaceAll('\\', '/')).replace(/\/$/, '/index.html');
      const body = await readFile(join(folder, path));
      response.writeHead(200, {
        'Content-Type': typeByExtension[extname(path)] ?? 'application/octet-stream',
        'Cache-Control': 'no-cache',
        // As static hosts do; a sandboxed frame needs it to load modules.
        'Access-Control-Allow-Origin': '*',
      });
      response.end(body);
    } catch {
      response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found\n');
    }
  });
  await once(server.listen(port, host), 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://${host}:${address.port}/`, close: () => server.close().closeAllConnections() };
}

if (import.meta.main) {
  const [folder, port] = process.argv.slice(2);
  try {
    const { url } = await (port ? serve(folder, Number(port)) : serve(folder, usualPort).catch(() => serve(folder)));
    console.log(`The explorer is at ${url} (Ctrl+C stops it)`);
  } catch (error) {
    console.error(`Cannot serve on port ${port}: ${/** @type {Error} */ (error).message}. Choose another port.`);
    process.exitCode = 1;
  }
}
