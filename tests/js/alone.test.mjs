import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

test("the core's three files search with no other beside them", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'loopnest-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const name of ['loopnest.mjs', 'loopnest-core.mjs', 'loopnest-core.wasm']) {
    copyFileSync(join('build/site', name), join(folder, name));
  }
  const { load } = await import(pathToFileURL(join(folder, 'loopnest.mjs')));
  const { best } = await (await load()).run({ task: 'search', workload: 'lecture-prefill', dataflow: 'K|N' });
  assert.equal(best.pj_per_mac.toFixed(2), '5.13');
});
