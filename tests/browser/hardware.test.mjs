// The Hardware page: sweeps, loading a machine from each chart, and the best machine.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, sizes } from './driver.mjs';
import { assertTidy } from './layout.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

const request = { workload: 'alexnet-conv3', dataflow: 'C|K' };

test('a sweep of CONV3 shows the known energies, and a click in any chart loads that machine', async () => {
  const explorer = await browser.open({ state: { request } });
  const sizesNow = async () => [
    (await explorer.get('level.GB.bytes')).value,
    (await explorer.get('level.RF.bytes')).value,
  ];
  await explorer.click('page.hardware');
  const curve = (await explorer.elements()).filter(({ id }) => id.startsWith('curve.0.'));
  assert.deepEqual(
    curve.map(({ value }) => parseFloat(value)),
    [3.11, 2.66, 2.96, 3.07, 3.88, 5.97],
  );

  await explorer.click(curve[5].id);
  assert.deepEqual(await sizesNow(), ['128 KB', '512 B']);
  assert.equal(await explorer.text('headline.energy'), '5.97 pJ/MAC');
  assert.match(await explorer.text('tune.gain'), /^2\.30× less energy/);
  await explorer.click('tune.load');
  assert.equal(await explorer.text('headline.energy'), '2.60 pJ/MAC');
  assert.equal((await explorer.get('level.RF1.bytes')).value, '128 B');
  await explorer.click('undo');

  await explorer.click('heat.9');
  assert.deepEqual(await sizesNow(), ['64 KB', '32 B']);
  await explorer.click('traffic.262144');
  assert.deepEqual(await sizesNow(), ['256 KB', '32 B']);

  // The smallest chip is the dot furthest to the left.
  const { box } = await explorer.get('front.points');
  await explorer.page.mouse.click(box.x + box.width * 0.07, box.y + box.height * 0.5);
  await explorer.settle();
  assert.deepEqual(await sizesNow(), ['16 KB', '16 B']);

  await explorer.type('sweep.0.values', '24, 48');
  await explorer.click('sweep.add');
  assert.equal(await explorer.text('sweep.count'), '98 machines');
  for (const [name, size] of Object.entries(sizes)) {
    await explorer.page.setViewportSize(size);
    await explorer.settle();
    await assertTidy(explorer, name);
  }
  await explorer.close();
});
