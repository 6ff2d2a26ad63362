// Makes packages of what has been built, and prints their paths: node main.mjs FOLDER KIND...
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { writeNative } from './native.mjs';
import { writeNpm } from './npm.mjs';
import { offlineFile, writeSite } from './site.mjs';

const [output, ...asked] = process.argv.slice(2);
const version = /project\(loopnest VERSION ([\d.]+)/.exec(readFileSync('CMakeLists.txt', 'utf8'))?.[1] ?? '';

/**
 * @param {string} name the archive's
 * @param {string} top the folder in it, which also stays beside it
 * @param {(folder: string) => void} write
 */
function archive(name, top, write) {
  rmSync(join(output, top), { recursive: true, force: true });
  write(join(output, top));
  cpSync('schema/request.schema.json', join(output, top, 'request.schema.json'));
  const format = name.endsWith('.zip') ? ['cf', name, '--format=zip'] : ['czf', name];
  execFileSync('cmake', ['-E', 'tar', ...format, top], { cwd: output });
  return name;
}

const native = `loopnest-${version}-linux-${machine()}`;
/** @type {Record<string, () => string>} Each gives the name of its file. */
const makers = {
  site: () => archive(`loopnest-${version}-site.zip`, 'site', writeSite),
  offline() {
    const name = `loopnest-${version}-offline.html`;
    writeFileSync(join(output, name), offlineFile());
    return name;
  },
  npm: () => archive(`loopnest-${version}.tgz`, 'package', (folder) => writeNpm(folder, version)),
  native: () => archive(`${native}.tar.gz`, native, writeNative),
};

mkdirSync(output, { recursive: true });
for (const kind of asked) console.log(join(output, makers[kind]()));
