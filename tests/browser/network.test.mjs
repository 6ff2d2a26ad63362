// The Network page: each kind of file goes in, and the totals are read off.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { attention, attentionMacs, message } from '../cli/onnx-models.mjs';
import { launch, sizes, withoutWebGl } from './driver.mjs';
import { assertRounded, core } from './figures.mjs';
import { assertTidy } from './layout.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

const topology = `Layer name, IFMAP Height, IFMAP Width, Filter Height, Filter Width, Channels, Num Filter, Strides,
Conv1, 10, 10, 3, 3, 4, 8, 1,
Conv2, 8, 8, 1, 1, 8, 8, 1,
`;
const config = JSON.stringify({ model_type: 'gpt2', n_embd: 32, n_head: 2, n_layer: 2, vocab_size: 64 });
const problem = `{{include_text('../problem_base.yaml')}}
problem:
  <<<: *problem_base
  instance: {C: 4, K: 8, P: 6, Q: 6}
`;
const base = `problem_base_ignore: &problem_base
  version: 0.4
  shape: cnn_layer
  instance: {N: 1, R: 3, S: 3}
`;

/** The headline against the core's answer to the page's own request, and that against a count made here. */
async function assertTotals(explorer, macs) {
  const { total } = await core.run((await explorer.state()).request);
  assert.equal(total.macs, macs);
  assertRounded((await explorer.get('headline.energy')).value, total.pj_per_mac);
  assertRounded((await explorer.get('headline.cycles')).value, total.cycles);
}

test('each kind of file is dropped or pasted, and gives its totals', async () => {
  const explorer = await browser.open({ prepare: withoutWebGl });
  await explorer.drop({ 'net.csv': topology });
  await assertTotals(explorer, 8 * 8 * 9 * 4 * 8 + 8 * 8 * 8 * 8);

  await explorer.drop({ 'config.json': config });
  await assertTotals(explorer, 2 * (12 * 512 * 32 * 32 + 2 * 512 * 512 * 32) + 32 * 64);

  const before = await explorer.state();
  await explorer.drop({ 'layer.yaml': problem });
  assert.match(await explorer.text('network.base'), /problem_base\.yaml/);
  assert.deepEqual(await explorer.state(), before);
  await explorer.drop({ 'problem_base.yaml': base });
  await assertTotals(explorer, 4 * 8 * 6 * 6 * 9);

  await explorer.paste('Layer,M,N,K,\nbad,4,x,4,\n');
  assert.match(await explorer.text('notice'), /line 2/i);
  await assertTotals(explorer, 4 * 8 * 6 * 6 * 9);
  await explorer.close();
});

test('an ONNX model past the size of any other file is dropped, and its link still takes another pass', async () => {
  const explorer = await browser.open();
  const weights = message({ 7: message({ 5: message({ 9: Buffer.alloc(20 << 20) }) }) });
  await explorer.drop({ 'net.onnx': Buffer.concat([attention, weights]) });
  await assertTotals(explorer, attentionMacs(1, 512));
  assert.match(await explorer.text('network.own_bits'), /\b32\b/);
  await explorer.click('network.clear_elements');

  assert.ok(explorer.page.url().length < 4000);
  await explorer.page.reload();
  await explorer.settle();
  await explorer.type('network.tokens', '24');
  await assertTotals(explorer, attentionMacs(1, 24));
  assert.equal((await explorer.state()).request.layers[0].bits, undefined);

  await explorer.drop({ 'half.onnx': attention.subarray(0, 300) });
  assert.match(await explorer.text('notice'), /half\.onnx .* cut short/);
  await assertTotals(explorer, attentionMacs(1, 24));
  await explorer.close();
});

test('a built-in network is tidy at every size, and the paste box and a click on a layer work', async () => {
  const request = { task: 'network', network: 'alexnet', dataflow: 'C|K' };
  const explorer = await browser.open({ state: { page: 'network', request } });
  await assertTotals(explorer, 724_406_816);
  for (const size of ['phone', 'small', 'wide']) {
    await explorer.page.setViewportSize(sizes[size]);
    await explorer.settle();
    await assertTidy(explorer, size);
  }

  await explorer.click('network.paste');
  await explorer.click('network.pasted');
  await explorer.paste(topology);
  await explorer.click('network.read');
  await explorer.click('network.layer.2');
  const { page, request: layer } = await explorer.state();
  assert.deepEqual([page, layer.workload.dims.C, layer.dataflow], ['explore', 8, 'C|K']);
  await explorer.close();
});

test('fusing gives the gain on both pages, and a fused layer opens in Explore as the whole layer', async () => {
  const explorer = await browser.open({
    state: { page: 'network', request: { task: 'network', network: 'bert-base' } },
  });
  await explorer.click('network.fuse');
  const { request } = await explorer.state();
  const { fused, total } = await core.run(request);
  const gain = new RegExp(`gains ${fused.gain.toFixed(2)}×`);
  assertRounded((await explorer.get('headline.energy')).value, total.pj_per_mac);
  assert.match((await explorer.get('headline.fusion')).value, gain);
  assert.match((await explorer.get('network.layer.5')).hint, /Fused from scores to context/);
  await explorer.page.setViewportSize(sizes.phone);
  await explorer.settle();
  await assertTidy(explorer, 'phone');
  await explorer.page.setViewportSize(sizes.wide);
  await explorer.settle();

  await explorer.click('network.layer.5');
  assert.deepEqual((await explorer.state()).request.workload.dims, { G: 12, M: 512, N: 64, K: 512 });
  await explorer.click('page.hardware');
  await explorer.click('hardware.subject.network');
  assert.match((await explorer.get('headline.fusion')).value, gain);
  await explorer.click('network.fuse');
  assert.equal((await explorer.state()).request.fuse, undefined);
  await explorer.close();
});
