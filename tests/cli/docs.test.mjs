import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { asLines, loopnest, output, program } from './command.mjs';

const manual = ['README.md', 'docs/cli.md'].map((file) => readFileSync(file, 'utf8')).join('\n');

test("the manual's commands run", () => {
  const commands = [...manual.matchAll(/^(?:build\/native\/)?loopnest ((?:search|evaluate|compare|pareto) .*)$/gm)];
  assert.ok(commands.length > 5);
  for (const [, args] of commands) assert.match(execSync(`${program} ${args}`, { encoding: 'utf8' }), /pJ\/MAC/);
});

test("the manual's commands for networks, machines, loops and the NPU run", () => {
  const commands = [
    ...manual.matchAll(
      /^(?:build\/native\/)?loopnest ((?:network|sweep|tune|traffic|export|transform|matmul|axes|chip)\b.*)$/gm,
    ),
  ];
  assert.ok(commands.length > 5);
  for (const [, args] of commands) assert.notEqual(execSync(`${program} ${args}`, { encoding: 'utf8' }), '');
});

test("the manual's requests run, and the manual names every field of a result", () => {
  const requests = [...manual.matchAll(/```json\n(.*?)```/gs)].map(([, text]) => JSON.parse(text));
  for (const task of ['network', 'tune', 'traffic']) requests.push({ task, network: 'bert-base', dataflow: 'K|N' });
  const { status, stdout } = loopnest(['run', '-'], asLines(requests));
  assert.equal(status, 0);
  for (const field of new Set(stdout.match(/(?<=")[a-z_]+(?=":)/g))) {
    assert.match(manual, new RegExp(`[\`.]${field}[\`.]`), `${field} is not documented`);
  }
});

test("the gains in the manual are today's", () => {
  const rows = readFileSync('docs/tuning.md', 'utf8').matchAll(/^\| `(--example .*?|docs.*?)` \| (.*) \|$/gm);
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
