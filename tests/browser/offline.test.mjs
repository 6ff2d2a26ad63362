// What the explorer downloads: nothing as one file, and little as a site.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { attention } from '../cli/onnx-models.mjs';
import { launch, site, sizes } from './driver.mjs';
import { assertHeadline } from './figures.mjs';

const browser = await launch();
after(() => browser.close());

test('the offline file searches, teaches in Chinese, reads a network and transforms from file://, and asks for nothing', async () => {
  const path = pathToFileURL(join(site, 'loopnest-offline.html')).href;
  const asked = [];
  const prepare = (page) => page.context().on('request', (request) => asked.push(request.url()));
  const explorer = await browser.open({ path, prepare, viewport: sizes.small, offline: true });
  await explorer.type('size.K', '3');
  await assertHeadline(explorer);
  await explorer.page.reload();
  await explorer.settle();
  assert.equal((await explorer.state()).request.workload.dims.K, 3);

  await explorer.setState({ page: 'lessons', view: { lesson: { id: 'blocking' }, language: 'zh' } });
  const { title } = JSON.parse(readFileSync(join(site, 'lessons/blocking.json'), 'utf8'));
  assert.ok((await explorer.page.textContent('#mirror')).includes(title.zh));
  await explorer.drop({ 'net.csv': 'Layer,M,N,K\nfc,2,3,4\n' });
  assert.equal((await explorer.state()).request.layers[0].name, 'fc');
  await explorer.drop({ 'net.onnx': attention });
  assert.equal((await explorer.state()).request.layers[1].name, 'scores');
  await explorer.setState({ page: 'transform' });
  assert.match(await explorer.page.textContent('#mirror'), /36 of 36 instances/);
  assert.deepEqual(
    asked.filter((url) => url !== path && !/^(blob|data):/.test(url)),
    [],
  );
  await explorer.close();
});

test("the Explore page's first load is at most 1.35 MB gzipped", async (t) => {
  const asked = new Set();
  const prepare = (page) => page.context().on('request', (request) => asked.add(new URL(request.url()).pathname));
  const explorer = await browser.open({ prepare });
  await explorer.close();
  assert.ok(asked.has('/loopnest-core.wasm'), "the workers' requests should be counted");
  assert.ok(![...asked].some((path) => /loopnest-(files|onnx|transform)/.test(path)), 'libraries load on first use');
  const gzipped = (path) => gzipSync(readFileSync(join(site, path === '/' ? 'index.html' : path))).length;
  const bytes = [...asked].reduce((sum, path) => sum + gzipped(path), 0);
  t.diagnostic(`${bytes} bytes in ${asked.size} files`);
  assert.ok(bytes <= 1_350_000, `${bytes} bytes`);
});
