// The site to upload, and the offline file.
import { createHash } from 'node:crypto';
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { licenses } from './licenses.mjs';

const built = 'build/site';
const read = (/** @type {string} */ name) => readFileSync(join(built, name), 'utf8');
const notices = () => licenses('build/wasm', 'core', 'explorer', 'wasm');

// More servers know the type of a .js file than of a .mjs file.
const asJs = (/** @type {string} */ text) => text.replace(/\.mjs\b/g, '.js');

/** In an element, so that a copy saved from the Share dialog has them too. */
export function offlineFile() {
  const html = read('loopnest-offline.html');
  const end = html.lastIndexOf('</body>');
  const text = notices().replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `${html.slice(0, end)}<pre id="licenses" hidden>${text}</pre>\n${html.slice(end)}`;
}

/**
 * The program goes into a folder named after its content, so that a browser never joins cached files of one release
 * with those of another. Each file that keeps its address stands alone, or leads to one such folder.
 * @param {string} folder
 */
export function writeSite(folder) {
  const program = globSync(['*.{mjs,wasm,css,svg}', 'languages/*'], { cwd: built, exclude: ['embed*'] }).sort();
  const hash = createHash('sha256');
  for (const name of program) hash.update(name).update(readFileSync(join(built, name)));
  const app = `app-${hash.digest('hex').slice(0, 12)}`;
  for (const name of program) {
    const path = join(folder, app, asJs(name));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, name.endsWith('.mjs') ? asJs(read(name)) : readFileSync(join(built, name)));
  }

  const write = (/** @type {string} */ name, /** @type {string} */ text) => writeFileSync(join(folder, name), text);
  write('index.html', asJs(read('index.html')).replace(/ (href|src)="/g, `$&${app}/`));
  write('loopnest.mjs', `export * from './${app}/loopnest.js';\n`);
  write('loopnest-offline.html', offlineFile());
  write('LICENSES.txt', notices());
  buildSync({
    entryPoints: [join(built, 'embed.mjs')],
    bundle: true,
    format: 'esm',
    outfile: join(folder, 'embed.mjs'),
  });
  for (const name of ['lessons', 'notes.html']) cpSync(join(built, name), join(folder, name), { recursive: true });
}
