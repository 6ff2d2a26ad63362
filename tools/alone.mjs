// Compiles each file of core and web, or of the folders given, by itself. The build joins a folder's files into one unit,
// where a file could lean on what its neighbour includes.
import { exec } from 'node:child_process';
import { globSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { checkUnits, read } from './units.mjs';

await checkUnits(['core', 'web'], read('tools/alone.mjs'), async ({ command, directory, sources }) => {
  // A file includes its own header first, so that one needs no run of its own.
  const headers = globSync([...new Set(sources.map((source) => `${dirname(source)}/*.hpp`))]);
  const lone = headers.filter((header) => !sources.includes(header.replace(/hpp$/, 'cpp')));
  const compiler = `${command.slice(0, command.lastIndexOf(' -o '))} -O0 -w -fsyntax-only -x c++`;
  let faults = '';
  for (const file of [...lone, ...sources]) {
    await promisify(exec)(`${compiler} "${file}"`, { cwd: directory }).catch(({ stderr }) => (faults += stderr));
  }
  return faults;
});
