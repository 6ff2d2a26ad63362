// The search's choices on the page: the best dataflow, the objective, padding, and long work.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from './driver.mjs';
import { assertHeadline, assertRounded, core, numberIn } from './figures.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

const gemm = (M, N, K) => ({ kind: 'gemm', dims: { M, N, K } });
const thin = { workload: gemm(960, 64, 3), dataflow: 'K|N' };

test('the best dataflow is proven, and beats the named one', async () => {
  const explorer = await browser.open({ state: { request: thin } });
  const named = await assertHeadline(explorer);
  await explorer.click('dataflow.any');
  const any = await assertHeadline(explorer);
  assert.ok(any.best.pj_per_mac < named.best.pj_per_mac);
  assert.match(await explorer.text('headline.proof'), /proven/i);
  await explorer.click('objective.cycles');
  assert.equal((await assertHeadline(explorer)).best.utilization, 1);
  await explorer.close();
});

test("awkward sizes are padded and marked, and the lecture's rule is one choice", async () => {
  const explorer = await browser.open();
  assert.equal(await explorer.find('nest.padding'), undefined);
  for (const [dim, size] of Object.entries(gemm('1009', '1013', '1019').dims)) await explorer.type(`size.${dim}`, size);
  assert.ok((await assertHeadline(explorer)).best.pj_per_mac < 6);
  assert.equal((await explorer.get('headline.proof.note')).value, 'the fastest within 1% of the least energy');
  assert.match((await explorer.get('nest.padded.K')).value, /from 1,019 to 1,024/);
  assert.ok(await explorer.find('array.GB.padding'));
  assert.equal(await explorer.find('padding.offer'), undefined);

  await explorer.click('padding');
  await explorer.click('padding.lecture');
  assert.deepEqual((await explorer.state()).request.search, { padding: false, slack: 0 });
  assert.ok((await assertHeadline(explorer)).best.pj_per_mac > 200);
  assert.equal(await explorer.find('array.GB.padding'), undefined);
  await explorer.click('padding.offer.action');
  assert.ok((await assertHeadline(explorer)).best.pj_per_mac < 6);
  await explorer.close();
});

test('the grid has the best of every pair, by energy or utilization, and a click picks one', async () => {
  const explorer = await browser.open({ state: { request: thin } });
  await explorer.click('tab.dataflows');
  const dataflows = [...'MNK'].flatMap((row) => [...'MNK'].map((col) => `${row}|${col}`));
  const { rows } = await core.run({ task: 'compare', workload: thin.workload, dataflows });
  assert.equal(rows.length, 9);
  for (const { dataflow, best } of rows)
    assertRounded((await explorer.get(`pairs.${dataflow}`)).value, best.pj_per_mac);
  assert.ok(explorer.page.workers().length > 1);

  await explorer.click('pairs.utilization');
  assert.equal((await explorer.get('pairs.K|N')).value, '19%');
  await explorer.click('pairs.N|M');
  assert.equal((await explorer.state()).request.dataflow, 'N|M');
  await explorer.page.reload();
  await explorer.settle();
  const { value, selected } = await explorer.get('pairs.N|M');
  assert.deepEqual([value, selected], ['100%', true]);
  await explorer.close();
});

test('the front runs from the least energy to the fewest cycles', async () => {
  const explorer = await browser.open({ state: { request: { ...thin, dataflow: 'any' } } });
  await explorer.click('tab.time');
  const { request } = await explorer.state();
  const best = async (objective) => (await core.run({ ...request, search: { objective, slack: 0 } })).best;
  const [frugal, fast] = [await best('energy'), await best('cycles')];
  assert.ok(fast.cycles < frugal.cycles);
  const [, leastPj, mostCycles, mostPj, leastCycles] = (await explorer.get('pareto.chart')).value.split(
    /From | in | to /,
  );
  assertRounded(leastPj, frugal.pj_per_mac);
  assertRounded(mostPj, fast.pj_per_mac);
  assert.deepEqual([numberIn(mostCycles), numberIn(leastCycles)], [frugal.cycles, fast.cycles]);
  await explorer.close();
});

// Hours of work, so the tests end only if it is dropped.
const level = (name, kind, bytes, side = 1) => ({ name, kind, bytes, rows: side, cols: side });
const endless = {
  workload: { kind: 'conv', dims: { N: 60, K: 720, C: 360, P: 180, Q: 180, R: 12, S: 12 } },
  arch: {
    levels: [
      { name: 'DRAM', kind: 'dram' },
      level('L3', 'sram', 2 ** 21, 4),
      level('L2', 'sram', 2 ** 18, 4),
      level('GB', 'sram', 2 ** 15, 16),
      level('RF1', 'rf', 512),
      level('RF', 'rf', 32),
    ],
  },
  dataflow: 'any',
  search: { padding: true, objective: 'edp', budget: 1e12 },
};

async function startEndless() {
  const explorer = await browser.open();
  await explorer.page.evaluate((request) => window.loopnest.setState({ request }), endless);
  await explorer.page.locator('[data-id="progress"]', { hasText: /\d+%/ }).waitFor({ state: 'attached' });
  return explorer;
}

test('a long search shows its progress, and an edit drops it', async () => {
  const explorer = await startEndless();
  await explorer.click('demo.2');
  assert.equal(await explorer.find('progress'), undefined);
  assert.match(await explorer.text('headline.energy'), /5\.13/);
  await explorer.close();
});

test('a long search that is stopped keeps its best so far, and says how near it is', async () => {
  const explorer = await startEndless();
  await explorer.page.locator('[data-id="headline.proof"]', { hasText: /optim/ }).waitFor({ state: 'attached' });
  await explorer.click('progress.stop');
  assert.match(await explorer.text('headline.proof'), /Within .* of optimal|≤ .*× the optimum/);
  await explorer.get('progress.resume');
  await explorer.close();
});
