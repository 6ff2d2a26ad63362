// The command and the desktop window, for a Linux that has nothing of the build's environment.
import { execFileSync } from 'node:child_process';
import { cpSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { licenses } from './licenses.mjs';

const built = 'build/native';
// The window's. OpenGL and X11 are the system's, and the C++ runtime is linked in.
const libraries = ['libglfw.so.3', 'libpng16.so.16', 'libz.so.1'];

/** @param {string} folder */
export function writeNative(folder) {
  if (process.platform !== 'linux') throw new Error('The native archive is for Linux; elsewhere use cmake --install');
  const programs = ['loopnest', 'loopnest-desktop'];
  for (const name of [...programs, 'lessons', 'languages'])
    cpSync(join(built, name), join(folder, name), { recursive: true });
  for (const name of libraries) {
    cpSync(realpathSync(join(process.env.CONDA_PREFIX ?? '', 'lib', name)), join(folder, 'lib', name));
  }
  const script = join(folder, 'rpath.cmake');
  writeFileSync(script, programs.map((name) => `file(RPATH_SET FILE ${name} NEW_RPATH "$ORIGIN/lib")\n`).join(''));
  execFileSync('cmake', ['-P', 'rpath.cmake'], { cwd: folder });
  rmSync(script);
  writeFileSync(join(folder, 'LICENSES.txt'), licenses(built, 'core', 'explorer', 'native'));
}
