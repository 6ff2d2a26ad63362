// Back, Forward and reload.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from './driver.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

async function travel(explorer, way) {
  await explorer.page[way]();
  await explorer.settle();
  return explorer.state();
}

test('Back returns from a page with what it replaced, and Forward with what it brought', async () => {
  const source = 'for (int i = 0; i < 8; i++) a[i] = i;';
  const explorer = await browser.open({ state: { page: 'transform', request: { source } } });
  await explorer.click('page.explore');
  await explorer.type('size.M', '96');
  await explorer.click('nest.code');
  const code = await explorer.state();
  assert.equal((await travel(explorer, 'goBack')).page, 'explore');
  assert.deepEqual(await travel(explorer, 'goForward'), code);
  await travel(explorer, 'goBack');
  const { request, view } = await travel(explorer, 'goBack');
  assert.equal(request.source, source);
  assert.equal(view.work.layer.workload.dims.M, 96);
  await explorer.close();
});

test("Back goes through a lesson's steps, and then to the reader's own work", async () => {
  const explorer = await browser.open();
  await explorer.type('size.M', '96');
  await explorer.click('page.lessons');
  await explorer.click('lesson.open.loop-nest');
  const { step } = (await explorer.state()).view.lesson;
  await explorer.click('lesson.next');
  assert.equal((await travel(explorer, 'goBack')).view.lesson.step, step);
  assert.equal((await travel(explorer, 'goBack')).view.lesson?.id, undefined);
  const { page, request } = await travel(explorer, 'goBack');
  assert.deepEqual([page, request.workload.dims.M], ['explore', 96]);
  await explorer.close();
});

test('a reload of Hardware keeps a network too long for an address', async () => {
  const workload = { kind: 'gemm', dims: { M: 4, N: 4, K: 4 } };
  const layers = Array.from({ length: 10_000 }, (_, i) => ({ name: `model.encoder.block.${i}.dense`, workload }));
  const request = { task: 'sweep', layers, dataflow: 'K|N', vary: { 'RF.bytes': [64] } };
  const explorer = await browser.open();
  await explorer.setState({ page: 'hardware', request });
  assert.equal((await travel(explorer, 'reload')).request.layers.length, layers.length);
  await explorer.close();
});
