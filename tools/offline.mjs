// Packs a built site into one file that needs no server: node offline.mjs SITE
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const site = resolve(process.argv[2]);
const read = (/** @type {string} */ name) => readFileSync(join(site, name), 'utf8');

/**
 * An Emscripten module that is handed its WebAssembly, and so fetches nothing.
 * @param {string} name
 */
const withBinary = (name) => `
  import create from './${name}.mjs';
  import wasmBinary from './${name}.wasm';
  export default (options) => create({ ...options, wasmBinary, locateFile: (file) => file });`;

/**
 * @param {string} entry
 * @param {'esm' | 'iife'} format
 * @param {Record<string, string>} standIns the source to use in place of each of these imports
 */
async function bundle(entry, format, standIns) {
  /** @type {import('esbuild').Plugin} */
  const plugin = {
    name: 'stand-ins',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./ }, ({ path, importer }) =>
        Object.hasOwn(standIns, path) && importer !== path ? { path, namespace: 'stand-in' } : null,
      );
      onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({ contents: standIns[path], resolveDir: site }));
    },
  };
  const { outputFiles } = await build({
    entryPoints: [join(site, entry)],
    bundle: true,
    minify: true,
    write: false,
    format,
    // The core asks for these only under Node.
    external: ['module'],
    define: { 'import.meta.url': 'location.href' },
    loader: { '.wasm': 'binary' },
    target: 'es2022',
    plugins: [plugin],
  });
  return outputFiles[0].text;
}

/** A module that holds the bytes of these folders' files, by path. */
function packedFiles() {
  const paths = ['lessons', 'languages']
    .flatMap((folder) => readdirSync(join(site, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((file) => relative(site, join(file.parentPath, file.name)).replaceAll('\\', '/'));
  const imports = paths.map((path, i) => `import file${i} from ${JSON.stringify(`./${path}`)} with { type: 'bytes' };`);
  return `${imports.join('')} export const files = {${paths.map((path, i) => `${JSON.stringify(path)}: file${i}`)}};`;
}

const modules = readdirSync(site).flatMap((name) => /^loopnest-(?!ui\.)(\w+)\.wasm$/.exec(name)?.[1] ?? []);
const importers = modules.map((name) => `${name}: () => import('./loopnest-${name}.mjs')`);

// A page from file:// may start a worker from a script, but not from a module.
const worker = await bundle('worker.mjs', 'iife', {
  ...Object.fromEntries(modules.map((name) => [`./loopnest-${name}.mjs`, withBinary(`loopnest-${name}`)])),
  './import-module.mjs': `export const importModule = (name) => ({${importers}})[name]();`,
});
const script = await bundle('page.mjs', 'esm', {
  './loopnest-ui.mjs': withBinary('loopnest-ui'),
  './site.mjs': readFileSync(join(import.meta.dirname, '../web/platform/browser/offline/site.mjs'), 'utf8'),
  'loopnest:packed': `export const worker = ${JSON.stringify(worker)}; ${packedFiles()}`,
});

// esbuild escapes "</script" itself. "<!--" in a string would hide the closing tag too.
const inline = script.replaceAll('<!--', '\\x3C!--');
const html = read('index.html')
  .replace(/^ *<link rel="(module)?preload".*\n/gm, '')
  .replaceAll('icon.svg', `data:image/svg+xml,${encodeURIComponent(read('icon.svg'))}`)
  .replace('<link rel="stylesheet" href="page.css" />', () => `<style>${read('page.css')}</style>`)
  .replace('<script type="module" src="page.mjs">', () => `<script type="module">${inline}`);
writeFileSync(join(site, 'loopnest-offline.html'), html);
