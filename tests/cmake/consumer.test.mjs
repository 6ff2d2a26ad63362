// Builds the program in docs/packages.md as another project would, outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';

const folder = mkdtempSync(join(tmpdir(), 'loopnest-consumer-'));
const env = {
  ...process.env,
  CC: 'clang',
  CXX: 'clang++',
  CMAKE_C_COMPILER_LAUNCHER: 'ccache',
  CCACHE_BASEDIR: folder,
};
const run = (program, ...args) =>
  execFileSync(program, args, { cwd: folder, env, encoding: 'utf8', maxBuffer: 2 ** 26 });

before(() => {
  cpSync('tests/cmake/consumer', join(folder, 'project'), { recursive: true });
  writeFileSync(
    join(folder, 'project/main.cpp'),
    readFileSync('docs/packages.md', 'utf8').match(/```cpp\n(.*?)```/s)[1],
  );
});
after(() => rmSync(folder, { recursive: true }));

function buildAndRun(build, ...settings) {
  run('cmake', '-S', 'project', '-B', build, '-G', 'Ninja', ...settings);
  run('cmake', '--build', build, '--parallel', process.env.LOOPNEST_JOBS ?? String(availableParallelism()));
  const [energy, transformed] = run(join(folder, build, 'consumer')).split('\n');
  assert.equal(Number(energy).toFixed(2), '5.13');
  assert.deepEqual(JSON.parse(transformed).loops, ['i']);
  const command = readFileSync(join(folder, build, 'command.txt'), 'utf8');
  assert.ok(command.includes(folder));
  assert.match(run(command, 'search', '--gemm', '256x512x512', '--dataflow', 'K|N'), /5\.13 pJ\/MAC/);
}

test('cmake --install gives loopnest::core and the command, in a prefix that may move', () => {
  run('cmake', '--install', join(process.cwd(), 'build/native'), '--prefix', join(folder, 'first'));
  renameSync(join(folder, 'first'), join(folder, 'prefix'));
  buildAndRun('installed', `-DCMAKE_PREFIX_PATH=${join(folder, 'prefix')}`);
});

test('FetchContent gives them from a git URL', () => {
  // A repository of the working files, so that the test also sees what is not committed yet.
  const git = (...args) => run('git', '--git-dir', 'origin.git', '--work-tree', process.cwd(), ...args);
  run('git', 'init', '--quiet', '--bare', 'origin.git');
  git('add', '--all', process.cwd());
  git(
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '--quiet',
    '--message',
    'Test',
  );
  buildAndRun(
    'fetched',
    `-DREPOSITORY=${pathToFileURL(join(folder, 'origin.git'))}`,
    `-DCOMMIT=${git('rev-parse', 'HEAD').trim()}`,
  );
});
