// The Explore page, used as in a lecture.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from './driver.mjs';
import { assertHeadline, numberIn } from './figures.mjs';

const browser = await launch();
after(() => browser.close());

test('a slider, a typed size and a dataflow each change the answer, and the link brings it back', async () => {
  const explorer = await browser.open();
  const request = async () => (await explorer.state()).request;
  assert.match(await explorer.text('headline.energy'), /5\.13 pJ\/MAC/);
  assert.equal(numberIn((await explorer.get('headline.cycles')).value), 262144);
  assert.match(await explorer.text('mappings.summary'), /113,796/);

  const opening = await explorer.picture();
  let picture = opening;
  const assertNewAnswer = async () => {
    await assertHeadline(explorer);
    const before = picture;
    picture = await explorer.picture();
    assert.ok(!picture.equals(before), 'the canvas should change');
  };

  await explorer.drag('size.M.slider', 0.5, 0.2);
  assert.ok((await request()).workload.dims.M < 256);
  await assertNewAnswer();

  await explorer.type('size.K', '3');
  assert.equal((await request()).workload.dims.K, 3);
  await assertNewAnswer();
  assert.match(await explorer.text('headline.utilization'), /19%/);

  await explorer.click('dataflow.M|N');
  assert.equal((await request()).dataflow, 'M|N');
  await assertNewAnswer();
  assert.ok((await explorer.page.textContent('#live')).includes((await explorer.get('headline.energy')).value));

  const state = await explorer.state();
  await explorer.page.reload();
  await explorer.settle();
  assert.deepEqual(await explorer.state(), state);
  picture = opening;
  await assertNewAnswer();
  await explorer.close();
});

test('a bad size is explained, and the page keeps its answer and what was typed', async () => {
  const explorer = await browser.open();
  const state = await explorer.state();
  for (const typed of ['0', '-4', '2.5', '99999999999999999999', '<b>many</b>']) {
    await explorer.type('size.M', typed);
    const { value, invalid } = await explorer.get('size.M');
    assert.deepEqual([value, invalid], [typed, true]);
    assert.match(await explorer.text('size.M.error'), /M.*whole number|M.*between/);
    assert.match(await explorer.text('headline.energy'), /5\.13/);
    assert.deepEqual(await explorer.state(), state);
  }
  assert.equal(await explorer.page.locator('#mirror b').count(), 0);
  await explorer.type('size.M', '128');
  assert.equal(await explorer.find('size.M.error'), undefined);
  await explorer.close();
});

test('an unknown dimension and a memory too small are explained too', async () => {
  const explorer = await browser.open();
  await explorer.type('dataflow.text', 'Z|N');
  assert.match(await explorer.text('dataflow.text.error'), /Z/);
  await explorer.type('level.RF.bytes', '2');
  assert.match(await explorer.text('search.error'), /RF/);
  assert.match(await explorer.text('headline.energy'), /5\.13/);
  await explorer.close();
});

test('a new address is heard, and a damaged one is explained and changes nothing', async () => {
  const explorer = await browser.open();
  await explorer.type('size.M', '96');
  const link = explorer.page.url();
  await explorer.type('size.M', '48');
  const sizeAt = async (address) => {
    await explorer.page.goto(address);
    await explorer.settle();
    return (await explorer.state()).request.workload.dims.M;
  };
  assert.equal(await sizeAt(link.slice(0, -20)), 48);
  assert.match(await explorer.text('notice'), /link/);
  assert.equal(await sizeAt(link), 96);
  assert.equal(await explorer.find('notice'), undefined);
  await explorer.close();

  const fresh = await browser.open({ path: '#v1.%E0%zz' });
  assert.match(await fresh.text('notice'), /link/);
  await assertHeadline(fresh);
  await fresh.close();
});

test('setState fills in defaults, and throws for a state that cannot be read', async () => {
  const workload = { kind: 'gemm', dims: { M: 960, N: 64, K: 3 } };
  const explorer = await browser.open({ state: { request: { workload, dataflow: 'KM|N' } } });
  assert.match(await explorer.text('headline.utilization'), /94%/);
  await assert.rejects(explorer.setState({ request: { workload, dataflw: 'K|N' } }), /dataflow/);
  assert.equal((await explorer.state()).request.dataflow, 'KM|N');
  await explorer.close();
});
