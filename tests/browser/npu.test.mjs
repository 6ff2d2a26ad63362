// The NPU page: a matrix multiply's type and tile are changed, and a vector kernel is stepped through.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, sizes } from './driver.mjs';
import { assertRounded, core } from './figures.mjs';
import { assertTidy } from './layout.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

async function assertTidyAtEverySize(explorer, half) {
  for (const size of ['wide', 'phone', 'small']) {
    await explorer.page.setViewportSize(sizes[size]);
    await explorer.settle();
    await assertTidy(explorer, `${half}, ${size}`);
  }
}

test('a type and a tile change the time, and a kernel is explained a step at a time', async () => {
  const request = { task: 'matmul', workload: { kind: 'gemm', dims: { M: 8192, N: 8192, K: 8192 } } };
  const explorer = await browser.open({ state: { page: 'npu', request }, viewport: sizes.small });
  const answer = async () => core.run((await explorer.state()).request);
  assert.equal(await explorer.text('headline.time'), '2.262 ms modelled');
  assert.match(await explorer.text('npu.model'), /not measured on hardware/);

  for (const id of ['npu.type.all', 'npu.type.all.fp8']) await explorer.click(id);
  assert.equal(await explorer.text('headline.time'), '1.131 ms modelled');
  await explorer.type('npu.tm', '32');
  const slow = await answer();
  assert.deepEqual([slow.plan.tm, slow.bound], [32, 'l2']);
  assertRounded(await explorer.text('headline.time'), slow.seconds.total * 1000);
  assert.match(await explorer.text('headline.bound'), /^L2/);
  await assertTidyAtEverySize(explorer, 'matmul');

  for (const id of ['npu.half.vector', 'vector.example', 'vector.example.transpose']) await explorer.click(id);
  const { steps } = await answer();
  await explorer.click('vector.step.1');
  for (let step = 1; step < steps.length; step++) {
    assert.equal((await explorer.get(`vector.step.${step}`)).selected, true);
    await explorer.click('vector.next');
    assert.ok((await explorer.text(`vector.step.${step + 1}`)).includes(steps[step].message));
  }
  await assertTidyAtEverySize(explorer, 'vector');
  await explorer.close();
});
