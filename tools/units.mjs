// The units that the build compiles, for checks that go over them. A unit that has passed a check is skipped until one
// of its files or headers, its flags or the check changes. Build first.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';

/** @typedef {{ file: string, output: string, command: string, directory: string }} Compilation */
/** @typedef {Compilation & { sources: string[] }} Unit */

export const root = process.cwd();
export const read = (/** @type {string} */ file) => readFileSync(file, 'utf8');
export const run = (/** @type {string} */ program, /** @type {string[]} */ ...args) =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });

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
 * @param {string} checks
 */
function fingerprint({ directory, output, command }, checks) {
  const listing = run('ninja', '-C', directory, '-t', 'deps', relative(directory, resolve(directory, output)));
  const inputs = [...listing.matchAll(/^ {4}(.+)$/gm)].map((match) => resolve(directory, match[1]));
  if (inputs.length === 0 || !inputs.every(existsSync)) return undefined;
  const hash = createHash('sha256').update(checks).update(command.replaceAll(root, ''));
  for (const input of inputs) hash.update(readFileSync(input));
  return hash.digest('hex');
}

/**
 * Checks the units in the folders that the command line names, or else in the usual ones, and sets the exit status.
 * @param {string[]} usual
 * @param {string} checks a text that changes whenever the check does
 * @param {(unit: Unit) => Promise<string>} faultsIn gives nothing if it passes
 */
export async function checkUnits(usual, checks, faultsIn) {
  const passed = join(process.env.LOOPNEST_CACHE ?? 'build', 'passed');
  const paths = process.argv.length > 2 ? process.argv.slice(2) : usual;
  const files = globSync(paths.map((path) => (path.endsWith('.cpp') ? path : `${path}/**/*.cpp`)));
  const queue = new Set(files.map(unitOf)).values();
  mkdirSync(passed, { recursive: true });
  const work = async () => {
    for (const unit of queue) {
      const digest = fingerprint(unit, checks);
      if (digest && existsSync(join(passed, digest))) continue;
      const faults = await faultsIn(unit);
      if (faults) {
        console.error(faults);
        process.exitCode = 1;
      } else if (digest) writeFileSync(join(passed, digest), '');
    }
  };
  await Promise.all(Array.from({ length: Number(process.env.LOOPNEST_JOBS ?? 1) }, work));
}
