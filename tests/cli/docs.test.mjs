import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { asLines, loopnest, program } from './command.mjs';

const manual = ['README.md', 'docs/cli.md'].map((file) => readFileSync(file, 'utf8')).join('\n');

test("the manual's commands run", () => {
  const commands = [...manual.matchAll(/^(?:build\/native\/)?loopnest ((?:search|evaluate|compare|pareto) .*)$/gm)];
  assert.ok(commands.length > 5);
  for (const [, args] of commands) assert.match(execSync(`${program} ${args}`, { encoding: 'utf8' }), /pJ\/MAC/);
});

test("the manual's commands for networks and machines run", () => {
  const commands = [...manual.matchAll(/^(?:build\/native\/)?loopnest ((?:network|sweep|tune|traffic|export) .*)$/gm)];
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
