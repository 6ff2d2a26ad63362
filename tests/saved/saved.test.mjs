// Files and links from the first release, which are never rewritten. tests/app/saved_test.cpp opens each whole; this
// holds what they mean, which a changed default or preset would alter.
import assert from 'node:assert/strict';
import { globSync } from 'node:fs';
import { test } from 'node:test';
import { output } from '../cli/command.mjs';

const figures = {
  explore: ['best.energy_pj.total', 5211079.04],
  practice: ['best.energy_pj.total', 86956.9],
  homework: ['best.energy_pj.total', 1578534.4],
  embed: ['best.energy_pj.total', 1987110.4],
  lesson: ['best.energy_pj.total', 344079728.64000005],
  network: ['total.energy_pj', 11225266.210522402],
  hardware: ['points.3.energy_pj', 29066615450.92],
  'npu-matmul': ['seconds.total', 2.6819607014878126e-6],
  'npu-vector': ['cores.pieces', 768],
  transform: ['dependences.length', 5],
};

test('each saved file still has the answer that it had', () => {
  assert.equal(globSync('tests/saved/*.json').length, Object.keys(figures).length);
  for (const [name, [path, expected]] of Object.entries(figures)) {
    const result = JSON.parse(output('run', `tests/saved/${name}.json`));
    const actual = path.split('.').reduce((value, key) => value[key], result);
    assert.ok(Math.abs(actual / expected - 1) < 1e-9, `${name}: ${path} is ${actual}, not ${expected}`);
  }
});
