import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { load } from '../../build/site/loopnest.mjs';
import { asLines, jsonLines, loopnest } from '../cli/command.mjs';

function assertHolds(actual, expected, path) {
  if (typeof expected === 'object' && expected !== null) {
    for (const [key, value] of Object.entries(expected)) assertHolds(actual?.[key], value, `${path}.${key}`);
  } else if (typeof expected === 'number' && !(Number.isInteger(expected) && Number.isInteger(actual))) {
    assert.ok(Math.abs(actual - expected) <= 1e-9 * Math.abs(expected), `${path} is ${actual}, not ${expected}`);
  } else {
    assert.equal(actual, expected, `${path} is ${actual}, not ${expected}`);
  }
}

const wasm = await load();

for (const file of globSync('tests/cases/*.jsonl')) {
  test(`${file} matches, natively and in WebAssembly, with the same mappings and plans`, async () => {
    const cases = jsonLines(readFileSync(file, 'utf8'));
    const natively = jsonLines(loopnest(['run', '-'], asLines(cases.map(({ request }) => request))).stdout);
    assert.equal(natively.length, cases.length);
    for (const [i, { request, expect }] of cases.entries()) {
      const results = { native: natively[i], wasm: await wasm.run(request) };
      for (const [platform, result] of Object.entries(results)) {
        assert.ifError(result.error);
        assertHolds(result, expect, `line ${i + 1}, ${platform}: result`);
      }
      assert.deepEqual(results.wasm.best?.mapping, results.native.best?.mapping, `line ${i + 1}`);
      assert.deepEqual(results.wasm.plan, results.native.plan, `line ${i + 1}`);
    }
  });
}
