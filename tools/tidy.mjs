// Runs clang-tidy on the project's C++ files, or on those under the paths given. It takes seconds a file, so a file
// that has passed is skipped until it, a header that it includes, its flags or the checks change. Build first.
import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';

/** @typedef {{ file: string, output: string, command: string }} Compilation */

const root = process.cwd();
const tidy = process.env.CLANG_TIDY ?? 'clang-tidy';
const passed = join(process.env.LOOPNEST_CACHE ?? 'build', 'tidy');
const run = (/** @type {string} */ program, /** @type {string[]} */ ...args) =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });
const checks = run(tidy, '--version').split('\n', 2).join() + readFileSync('.clang-tidy', 'utf8');

/**
 * Copies a build's commands for clang-tidy, less the precompiled headers: it is another release of Clang, and without
 * them it also finds a missing #include.
 * @param {string} folder
 */
function plainCompilations(folder) {
  const database = join(folder, 'compile_commands.json');
  if (!existsSync(database)) return [];
  const text = readFileSync(database, 'utf8').replaceAll(/ -Xclang -include(-pch)? -Xclang \S+/g, '');
  mkdirSync(join(folder, 'tidy'), { recursive: true });
  writeFileSync(join(folder, 'tidy/compile_commands.json'), text);
  return /** @type {Compilation[]} */ (JSON.parse(text)).map((compilation) => ({ folder, ...compilation }));
}

const compilations = ['build/native', 'build/wasm'].flatMap(plainCompilations);

/**
 * The build that compiles a file: the native one, unless the file is for the browser alone.
 * @param {string} file
 */
function buildOf(file) {
  const found = compilations.find((compilation) => compilation.file === resolve(file));
  if (!found) throw new Error(`No build compiles ${file}`);
  return found;
}

/**
 * A digest of all that the verdict depends on, the same in every checkout; nothing for a file that is not built yet.
 * @param {ReturnType<typeof buildOf>} build
 */
function fingerprint({ folder, output, command }) {
  const listing = run('ninja', '-C', folder, '-t', 'deps', relative(folder, resolve(folder, output)));
  const inputs = [...listing.matchAll(/^ {4}(.+)$/gm)].map((match) => resolve(folder, match[1]));
  if (inputs.length === 0 || !inputs.every(existsSync)) return undefined;
  const hash = createHash('sha256').update(checks).update(command.replaceAll(root, ''));
  for (const input of inputs) hash.update(readFileSync(input));
  return hash.digest('hex');
}

/** @param {string} file */
async function check(file) {
  const build = buildOf(file);
  const digest = fingerprint(build);
  if (digest && existsSync(join(passed, digest))) return;
  // em++ is a wrapper, whose own flags clang-tidy must be told.
  const flags = build.folder.endsWith('wasm') ? run('em++', '-fwasm-exceptions', '--cflags').trim().split(/\s+/) : [];
  const args = ['--quiet', '-p', join(build.folder, 'tidy'), ...flags.map((flag) => `--extra-arg=${flag}`), file];
  try {
    await promisify(execFile)(tidy, args, { maxBuffer: Infinity });
    if (digest) writeFileSync(join(passed, digest), '');
  } catch (error) {
    const { stdout, message } = /** @type {Error & { stdout?: string }} */ (error);
    console.error(stdout || message);
    process.exitCode = 1;
  }
}

const paths = process.argv.length > 2 ? process.argv.slice(2) : ['core', 'web', 'tests', 'bench', 'fuzz'];
const queue = globSync(paths.map((path) => (path.endsWith('.cpp') ? path : `${path}/**/*.cpp`))).values();
mkdirSync(passed, { recursive: true });
await Promise.all(
  Array.from({ length: Number(process.env.LOOPNEST_JOBS ?? 1) }, async () => {
    for (const file of queue) await check(file);
  }),
);
