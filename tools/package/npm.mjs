// The core for JavaScript, as npm installs it.
import { execFileSync } from 'node:child_process';
import { cpSync, globSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { licenses } from './licenses.mjs';

/**
 * @param {string} folder
 * @param {string} version
 */
export function writeNpm(folder, version) {
  const wanted = ['loopnest*.{mjs,wasm}', 'modules.mjs', 'import-module.mjs'];
  for (const name of globSync(wanted, { cwd: 'build/site', exclude: ['loopnest-ui.*'] })) {
    cpSync(join('build/site', name), join(folder, name));
  }
  const declare = ['--ignoreConfig', '--allowJs', '--declaration', '--emitDeclarationOnly', '--noCheck', '--noResolve'];
  execFileSync('node_modules/.bin/tsc', [...declare, '--outDir', folder, 'web/js/loopnest.mjs'], { stdio: 'inherit' });
  const manifest = {
    name: 'loopnest',
    version,
    description: 'An exact model and mapper for neural-network accelerators, in WebAssembly',
    license: 'MIT AND LGPL-2.1-or-later',
    type: 'module',
    exports: {
      '.': { types: './loopnest.d.mts', default: './loopnest.mjs' },
      './request.schema.json': './request.schema.json',
    },
    types: './loopnest.d.mts',
  };
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  writeFileSync(join(folder, 'LICENSES.txt'), licenses('build/wasm', 'core', 'wasm'));
}
