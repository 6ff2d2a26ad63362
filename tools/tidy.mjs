// Runs clang-tidy on the project's C++, or on the folders given.
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { checkUnits, read, root, run } from './units.mjs';

/** @import { Unit } from './units.mjs' */

const tidy = process.env.CLANG_TIDY ?? 'clang-tidy';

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

const checks = run(tidy, '--version').split('\n', 2).join() + read('.clang-tidy');
await checkUnits(['core', 'web', 'tests', 'bench', 'fuzz'], checks, async (unit) => {
  // em++ is a wrapper, whose own flags clang-tidy must be told.
  const flags = unit.directory.endsWith('wasm') ? run('em++', '-fwasm-exceptions', '--cflags').trim().split(/\s+/) : [];
  const flat = flatten(unit);
  const args = ['--quiet', '--config-file=.clang-tidy', '-p', dirname(flat), flat];
  try {
    await promisify(execFile)(tidy, [...flags.map((flag) => `--extra-arg=${flag}`), ...args], { maxBuffer: Infinity });
    return '';
  } catch (error) {
    const { stdout, message } = /** @type {Error & { stdout?: string }} */ (error);
    return (stdout || message).replaceAll(/\S+unit\.cpp:(\d+)/g, (_, line) => placeIn(unit.sources, +line));
  }
});
