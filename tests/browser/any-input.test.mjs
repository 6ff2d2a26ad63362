// 2,000 seeded clicks, drags and keys over all pages. SEED picks another run.
// Files start in the order of their names, and this is by far the longest, so its name must stay near the front.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, sizes } from './driver.mjs';
import { RandomReader } from './random-reader.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

const seed = Number(process.env.SEED ?? 1);
const pages = ['explore', 'lessons', 'fusion', 'hardware', 'network', 'npu', 'transform'];
const rounds = [sizes.wide, sizes.phone, sizes.small];
const actionsPerVisit = Math.ceil(2000 / (pages.length * (rounds.length + 1)));
// These tell of what the reader did, which no link holds.
const passing = /^(notice|explanation|builder\.refit|progress)|\.error$|\.done$/;

/** In the page, before it loads: frames come at once after input. */
function instrument() {
  const { requestAnimationFrame, setTimeout } = window;
  let quickFrames = 0;
  for (const type of ['pointerup', 'keydown', 'wheel']) addEventListener(type, () => (quickFrames = 8), true);
  window.requestAnimationFrame = (frame) => (quickFrames-- > 0 ? setTimeout(frame) : requestAnimationFrame(frame));
  window.twoFrames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}

// Stands in for a module of tasks. A job of more than a few slices ends with its best so far, as it would at its budget.
const briefJobs = (module) => `
  import create from '${module}?whole';
  const refusal = JSON.stringify({ error: { code: 'too_long', args: {}, path: '', message: 'Too long for a test' } });
  export default async (options) => {
    const core = await create(options);
    const { advance, json } = core.Job.prototype;
    Object.assign(core.Job.prototype, {
      slices: 0,
      advance() { return advance.call(this) || ++this.slices > 6; },
      json() { return json.call(this) || (this.slices > 6 ? refusal : ''); },
    });
    return core;
  };`;
const shortenJobs = (page) =>
  page
    .context()
    .route(/loopnest-(core|study|npu)\.mjs$/, (route) =>
      route.fulfill({ contentType: 'text/javascript', body: briefJobs(route.request().url()) }),
    );

async function memoryOf(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const inPage = await page.evaluate(() => ({ heap: window.loopnest.heapBytes(), elements: document.all.length }));
  return { ...inPage, script: usedSize, nodes, listeners: jsEventListeners, workers: page.workers().length };
}

/** What a page that has only ever seen this state says otherwise; nothing to compare if the state is at fault. */
async function staleIn(explorer) {
  await explorer.page.mouse.move(1, 1);
  await explorer.press('Escape');
  const shown = new Map((await explorer.elements()).map(({ id, value }) => [id, value]));
  const fresh = await browser.open({
    state: await explorer.state(),
    viewport: explorer.page.viewportSize(),
    prepare: shortenJobs,
  });
  const elements = await fresh.elements();
  await fresh.close();
  // After an error, the page keeps the last result on purpose.
  if (elements.some(({ role }) => role === 'alert')) return undefined;
  return elements
    .filter(({ id, role, value }) => role !== 'field' && !passing.test(id) && shown.get(id) !== value)
    .map(({ id, value }) => `${id} says "${shown.get(id)}", and afresh "${value}"`);
}

test('random input ends with no error, no stale result and no growth in memory, and Undo and Back retrace it', async (t) => {
  const prepare = (page) => Promise.all([page.addInitScript(instrument), shortenJobs(page)]);
  const explorer = await browser.open({ prepare });
  const { page } = explorer;
  page.on('filechooser', (chooser) => chooser.element().dispose());
  page.on('popup', (popup) => popup.close());
  const totals = { actions: 0, edits: 0, moves: 0, compared: 0 };

  async function round(index) {
    const reader = new RandomReader(page, seed * rounds.length + index);
    await page.setViewportSize(rounds[index]);
    for (const name of pages) {
      await explorer.press('Escape');
      await explorer.setState({ page: name });
      const faults = await reader.wander(actionsPerVisit);
      const stale = await staleIn(explorer);
      const context = `after ${reader.actions.slice(-5).join('; ')}, in ${JSON.stringify(await explorer.state())}`;
      assert.deepEqual([...faults, ...(stale ?? []), ...explorer.errors], [], context);
      if (stale) totals.compared++;
    }
    totals.actions += reader.actions.length;
    totals.edits += reader.edits;
    totals.moves += reader.moves;
  }
  async function memoryAtStart() {
    await page.setViewportSize(sizes.wide);
    await explorer.press('Escape');
    await explorer.setState({});
    return memoryOf(page);
  }

  for (const index of rounds.keys()) await round(index);
  // Whatever the page keeps is bounded, so the first round takes no more memory when it is gone through again.
  const before = await memoryAtStart();
  await round(0);
  const end = await memoryAtStart();
  await explorer.close();
  t.diagnostic(JSON.stringify({ ...totals, before, end }));

  assert.ok(
    totals.actions >= 2000 && totals.edits > 400 && totals.moves > 20 && totals.compared >= 12,
    JSON.stringify(totals),
  );
  // The heap is mostly kept results, and which those are depends a little on whether an answer beats its cancellation.
  const slack = { heap: before.heap / 8, elements: 0, script: 256 * 1024, nodes: 20, listeners: 20, workers: 0 };
  for (const [kind, room] of Object.entries(slack)) assert.ok(end[kind] <= before[kind] + room, `${kind} grew`);
});
