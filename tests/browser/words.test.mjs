// How the page speaks of a mapping depends on who chose it, and on what the reader may change.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, withoutWebGl } from './driver.mjs';

const browser = await launch();
after(() => browser.close());

test('homework advises no larger memory, and a mapping that a lesson chose is not called yours', async () => {
  const state = { page: 'lessons', view: { lesson: { id: 'stationarity' } } };
  const explorer = await browser.open({ state, prepare: withoutWebGl });
  assert.equal(await explorer.text('nest.title'), 'This mapping');

  const mapping = 'DRAM: M256 N32; GB: rows K16 cols N16; RF: K32';
  for (const homework of [false, true]) {
    await explorer.setState({ view: { tab: 'practice', practice: { mapping, homework } } });
    assert.match(await explorer.text('builder.fault.0'), /further out$/);
  }
  await explorer.close();
});
