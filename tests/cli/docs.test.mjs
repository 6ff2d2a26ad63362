import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { test } from 'node:test';
import { asLines, jsonLines, loopnest, output, program } from './command.mjs';
import { blocks, documents } from './manual.mjs';

const env = { ...process.env, PATH: dirname(resolve(program)) + delimiter + process.env.PATH };
const verbs = [
  ...output('--help')
    .split('SUBCOMMANDS')[1]
    .matchAll(/^ {2}(\w+) /gm),
].map(([, verb]) => verb);

test("each verb's help ends with an example of its own, which runs", () => {
  for (const verb of verbs) {
    const [, command] = output(verb, '--help').match(new RegExp(`^Try: (loopnest ${verb} .*)\\s*$`, 'm'));
    const { status, stdout, stderr } = spawnSync('sh', ['-c', command], {
      cwd: 'docs/examples',
      env,
      encoding: 'utf8',
    });
    assert.equal(status, 0, `${command}\n${stderr}`);
    assert.doesNotMatch(stdout, /Does not fit|illegal/, command);
  }
});

test('every loopnest command in the manual runs, and every verb has one', (context) => {
  // Some write files, so they run in a folder that only looks like the checkout.
  const cwd = mkdtempSync(join(tmpdir(), 'loopnest-'));
  context.after(() => rmSync(cwd, { recursive: true }));
  for (const folder of ['build', 'docs']) symlinkSync(resolve(folder), join(cwd, folder));
  const shown = new Set();
  for (const { file, code } of blocks('sh')) {
    for (const [command, verb] of code.matchAll(/^(?:.*\| |build\/native\/)?loopnest (\S+).*$/gm)) {
      const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { cwd, env, encoding: 'utf8' });
      assert.equal(status, 0, `${file}: ${command}\n${stderr}`);
      assert.ok(stdout !== '' || command.includes(' > '), `${file}: ${command}`);
      shown.add(verb);
    }
  }
  assert.deepEqual([...shown].sort(), verbs.toSorted());
});

test('every request and saved state in the manual runs', () => {
  assert.ok(documents.length > 10);
  const results = jsonLines(loopnest(['run', '-'], asLines(documents.map(({ document }) => document))).stdout);
  documents.forEach(({ file }, i) => assert.equal(results[i].error, undefined, file));
});

test('the reference names every field of its results', () => {
  const manual = readFileSync('docs/api.md', 'utf8');
  const requests = documents.filter(({ file }) => file === 'docs/api.md').map(({ request }) => request);
  for (const task of ['network', 'tune', 'traffic']) requests.push({ task, network: 'bert-base', dataflow: 'K|N' });
  const { status, stdout } = loopnest(['run', '-'], asLines(requests));
  assert.equal(status, 0);
  for (const field of new Set(stdout.match(/(?<=")[a-z_]+(?=":)/g))) {
    assert.match(manual, new RegExp(`[\`.]${field}[\`.]`), `${field} is not documented`);
  }
});

test("the gains in the manual are today's", () => {
  const rows = readFileSync('docs/validation.md', 'utf8').matchAll(/^\| `(--example .*?|docs.*?)` \| (.*) \|$/gm);
  let checked = 0;
  for (const [, work, cells] of rows) {
    const tune = (...more) => JSON.parse(output(`tune ${work} --arch lecture-512 --dataflow C|K --json`, ...more));
    const gains = ({ gain, by_rf_levels: [one, two] }) => [
      `${gain.toFixed(2)}×`,
      `${(100 * (one.energy_pj / two.energy_pj - 1)).toFixed(0)}%`,
    ];
    const [same, larger] = [tune(), tune('--max-on-chip-bytes', '4MB')];
    assert.deepEqual(cells.split(' | ').slice(0, 5), [
      same.current.pj_per_mac.toFixed(3),
      ...gains(same),
      ...gains(larger),
    ]);
    ++checked;
  }
  assert.equal(checked, 3);
});
