import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { serve } from '../../web/js/serve.mjs';

const root = mkdtempSync(join(tmpdir(), 'loopnest-'));
mkdirSync(join(root, 'site'));
writeFileSync(join(root, 'site/index.html'), 'page');
writeFileSync(join(root, 'site/core.wasm'), 'code');
writeFileSync(join(root, 'outside.txt'), 'outside');
const server = await serve(join(root, 'site'));
after(() => {
  server.close();
  rmSync(root, { recursive: true });
});

test('it serves the folder on loopback, with the types that browsers insist on', async () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal(await (await fetch(`${server.url}?query`)).text(), 'page');
  assert.equal((await fetch(`${server.url}core.wasm`)).headers.get('content-type'), 'application/wasm');
});

test('anything else is not found', async () => {
  for (const path of ['missing', '..%2Foutside.txt', '..%5Coutside.txt', '%zz']) {
    assert.equal((await fetch(server.url + path)).status, 404, path);
  }
});
