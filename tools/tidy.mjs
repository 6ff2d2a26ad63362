// Runs clang-tidy on the project's C++, or on the folders given, in the units that the build compiles. A unit that has
// passed is skipped until one of its files or headers, its flags or the checks change. Build first.
import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';

/** @typedef {{ file: string, output: string, command: string, directory: string }} Compilation */
/** @typedef {Compilation & { sources: string[] }} Unit */

const root = process.cwd();
const tidy = process.env.CLANG_TIDY ?? 'clang-tidy';
const passed = join(process.env.LOOPNEST_CACHE ?? 'build', 'tidy');
const read = (/** @type {string} */ file) => readFileSync(file, 'utf8');
const run = (/** @type {string} */ program, /** @type {string[]} */ ...args) =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });
const checks = run(tidy, '--version').split('\n', 2).join() + read('.clang-tidy');

/**
 * @param {string} build
 * @returns {Unit[]}
 */
function unitsOf(build) {
  const database = join(build, 'compile_commands.json');
  if (!existsSync(database)) return [];
  return /** @type {Compilation[]} */ (JSON.parse(read(database))).map((compilation) => {
    const { file } = compilation;
    if (basename(dirname(file)) !== 'Unity') return { ...compilation, sources: [file] };
    const sources = [...read(file).matchAll(/^#include "(.+)"$/gm)].map(([, name]) => resolve(name));
    return { ...compilation, sources };
  });
}

// The native build comes first, so the other serves only for files that are for the browser alone.
const units = ['build/native', 'build/wasm'].flatMap(unitsOf);

/** @param {string} file */
function unitOf(file) {
  const found = units.find(({ sources }) => sources.includes(resolve(file)));
  if (!found) throw new Error(`No build compiles ${file}`);
  return found;
}

/**
 * A digest of all that the verdict depends on, the same in every checkout; nothing for a unit that is not built yet.
 * @param {Unit} unit
 */
function fingerprint({ directory, output, command }) {
  const listing = run('ninja', '-C', directory, '-t', 'deps', relative(directory, resolve(directory, output)));
  const inputs = [...listing.matchAll(/^ {4}(.+)$/gm)].map((match) => resolve(directory, match[1]));
  if (inputs.length === 0 || !inputs.every(existsSync)) return undefined;
  const hash = createHash('sha256').update(checks).update(command.replaceAll(root, ''));
  for (const input of inputs) hash.update(readFileSync(input));
  return hash.digest('hex');
}

/**
 * Writes a unit's sources as one file, with its command beside it: several checks, such as those for unused constants,
 * pass over whatever is included.
 * @param {Unit} unit
 */
function flatten({ directory, file, command, sources }) {
  const folder = join(directory, 'tidy', relative(root, sources[0]));
  const flat = join(folder, 'unit.cpp');
  mkdirSync(folder, { recursive: true });
  writeFileSync(flat, sources.map(read).join(''));
  const flatCommand = `${command.replace(file, flat)} -iquote "${dirname(sources[0])}"`;
  writeFileSync(
    join(folder, 'compile_commands.json'),
    JSON.stringify([{ directory, file: flat, command: flatCommand }]),
  );
  return flat;
}

/**
 * @param {string[]} sources
 * @param {number} line of those sources end to end
 * @returns {string}
 */
function placeIn([first, ...rest], line) {
  const lines = read(first).split('\n').length - 1;
  return line <= lines || rest.length === 0 ? `${relative(root, first)}:${line}` : placeIn(rest, line - lines);
}

/** @param {Unit} unit */
async function check(unit) {
  const digest = fingerprint(unit);
  if (digest && existsSync(join(passed, digest))) return;
  // em++ is a wrapper, whose own flags clang-tidy must be told.
  const flags = unit.directory.endsWith('wasm') ? run('em++', '-fwasm-exceptions', '--cflags').trim().split(/\s+/) : [];
  const flat = flatten(unit);
  const args = ['--quiet', '--config-file=.clang-tidy', '-p', dirname(flat), flat];
  try {
    await promisify(execFile)(tidy, [...flags.map((flag) => `--extra-arg=${flag}`), ...args], { maxBuffer: Infinity });
    if (digest) writeFileSync(join(passed, digest), '');
  } catch (error) {
    const { stdout, message } = /** @type {Error & { stdout?: string }} */ (error);
    console.error((stdout || message).replaceAll(/\S+unit\.cpp:(\d+)/g, (_, line) => placeIn(unit.sources, +line)));
    process.exitCode = 1;
  }
}

const paths = process.argv.length > 2 ? process.argv.slice(2) : ['core', 'web', 'tests', 'bench', 'fuzz'];
const files = globSync(paths.map((path) => (path.endsWith('.cpp') ? path : `${path}/**/*.cpp`)));
const queue = new Set(files.map(unitOf)).values();
mkdirSync(passed, { recursive: true });
await Promise.all(
  Array.from({ length: Number(process.env.LOOPNEST_JOBS ?? 1) }, async () => {
    for (const unit of queue) await check(unit);
  }),
);
