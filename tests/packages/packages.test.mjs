// Each package, unpacked outside the checkout, finds the best mapping of the lecture's first case.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { serve } from '../../web/js/serve.mjs';
import { launch, withoutWebGl } from '../browser/driver.mjs';

const folder = mkdtempSync(join(tmpdir(), 'loopnest-'));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const run = (program, args, options) => execFileSync(program, args, { encoding: 'utf8', ...options });
const make = (kind) => run('node', ['tools/package/main.mjs', join(folder, 'made'), kind]).trim();
const request = { task: 'search', workload: { kind: 'gemm', dims: { M: 256, N: 512, K: 512 } }, dataflow: 'K|N' };
const transform = { task: 'transform', source: 'for (int i = 0; i < n; i++) a[i] = 0;', steps: [] };

function unpacked(kind, path) {
  const cwd = join(folder, path);
  mkdirSync(cwd, { recursive: true });
  run('cmake', ['-E', 'tar', 'xf', make(kind)], { cwd });
  return cwd;
}

function assertLicensed(text, ...more) {
  for (const words of ['the loopnest authors', 'LESSER GENERAL PUBLIC', 'Fromberger', 'Niels Lohmann', ...more]) {
    assert.ok(text.includes(words), words);
  }
}

test('the site works under a sub-path, and all of its program lies in one folder that is named by its content', async (t) => {
  const site = join(unpacked('site', 'www/course'), 'site');
  assertLicensed(readFileSync(join(site, 'LICENSES.txt'), 'utf8'), 'SIL OPEN FONT LICENSE', 'Omar Cornut');
  const server = await serve(join(folder, 'www'));
  t.after(server.close);
  const path = `${server.url}course/site/`;
  const asked = new Set();
  const prepare = async (page) => {
    await withoutWebGl(page);
    page.context().on('request', (each) => asked.add(each.url().replace(path, '')));
  };
  const explorer = await browser.open({ path, prepare });
  assert.match(await explorer.text('headline.energy'), /5\.13/);
  await explorer.setState({ page: 'lessons', view: { language: 'zh' } });
  assert.match(await explorer.page.textContent('#mirror'), /分块/);
  const answers = await explorer.page.evaluate(async (question) => {
    const core = await (await import('./loopnest.mjs')).load();
    await import('./embed.mjs');
    const embed = document.body.appendChild(document.createElement('loopnest-explorer'));
    return [(await core.run(question)).legal, (await embed.getState()).page];
  }, transform);
  assert.deepEqual(answers, [true, 'explore']);
  await explorer.close();

  const outside = new Set([...asked].map((name) => name.split('/')[0].replace(/^app-[0-9a-f]{12}$/, 'app')));
  assert.deepEqual([...outside].sort(), ['', 'app', 'embed.mjs', 'index.html', 'lessons', 'loopnest.mjs']);
});

test('the offline file runs from a disk, with its licences inside', async () => {
  const path = pathToFileURL(make('offline')).href;
  const explorer = await browser.open({ path, prepare: withoutWebGl, offline: true });
  assert.match(await explorer.text('headline.energy'), /5\.13/);
  assertLicensed(await explorer.page.textContent('#licenses'), 'SIL OPEN FONT LICENSE');
  await explorer.close();
});

test('the npm package installs, type-checks and runs', () => {
  const cwd = join(folder, 'project');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
  run('npm', ['install', '--offline', '--no-audit', '--no-fund', '--loglevel=error', make('npm')], { cwd });
  assertLicensed(readFileSync(join(cwd, 'node_modules/loopnest/LICENSES.txt'), 'utf8'), 'Emscripten authors');
  writeFileSync(
    join(cwd, 'main.ts'),
    `import { load } from 'loopnest';
    const core = await load();
    const { best } = await core.run(${JSON.stringify(request)});
    // @ts-expect-error: a request is an object
    const { error } = await core.run(7);
    console.log(best.pj_per_mac.toFixed(2), (await core.run(${JSON.stringify(transform)})).legal, !!error?.code);`,
  );
  run(resolve('node_modules/.bin/tsc'), ['--strict', '--module', 'nodenext', 'main.ts'], { cwd });
  assert.equal(run('node', ['main.js'], { cwd }), '5.13 true true\n');
});

test('the native archive needs no conda, and its command no display', { skip: process.platform !== 'linux' }, () => {
  const top = unpacked('native', 'opt');
  const cwd = join(top, run('ls', [top]).trim());
  const bare = { cwd, env: { PATH: '/usr/bin:/bin' } };
  assertLicensed(readFileSync(join(cwd, 'LICENSES.txt'), 'utf8'), 'SIL OPEN FONT LICENSE', 'CLI11', 'libpng');
  const { best } = JSON.parse(run('./loopnest', ['run', '-'], { ...bare, input: JSON.stringify(request) }));
  assert.equal(best.pj_per_mac.toFixed(2), '5.13');
  assert.doesNotMatch(run('ldd', ['loopnest'], bare), /libGL|libX|glfw|stdc\+\+/);
  assert.match(run('./loopnest-desktop', ['--help'], bare), /Usage/);
  assert.ok(!run('ldd', ['loopnest', 'loopnest-desktop'], bare).includes(process.env.CONDA_PREFIX));
});
