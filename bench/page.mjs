// Drags every slider of Explore in Chromium, for each example on each preset, and times the frames and the answers.
// Nothing is painted, since a software rasteriser would take the cores that the searches need.
import { launch } from '../tests/browser/driver.mjs';

/**
 * @import { Page } from 'playwright-core'
 * @import { UiElement } from '../web/platform/browser/loopnest-ui.mjs'
 * @typedef {Awaited<ReturnType<Awaited<ReturnType<typeof launch>>['open']>>} Explorer
 * @typedef {{name: string, pid: number, tid: number, ts: number, dur?: number, tdur?: number, args: any}} TraceEvent
 */

// A drag goes from one end of its slider to the other in this many moves, one a frame, and waits for no answer on the way.
const moves = 12;
// What the main thread does for the page: its handlers, and the style and layout of the HTML that mirrors the canvas.
const pageWork = ['FireAnimationFrame', 'EventDispatch', 'FunctionCall', 'UpdateLayoutTree', 'Layout', 'PrePaint'];

/**
 * Runs in the page, and gives it `waits()`. Once the headline is fresh, that tells for each new value since the last call
 * the milliseconds from the mouse's move to the end of the first frame with a mapping for that value or a later one.
 */
function watchHeadline() {
  const headlinePriority = 0;
  /** @type {{ticket: number, movedAt: number, shownAt?: number}[]} */
  const searches = [];
  let movedAt = 0;
  // A frame edits the state, and the next one asks for the search.
  let editedFor = 0;
  let answered = 0;
  for (const type of ['pointermove', 'pointerdown']) addEventListener(type, (event) => (movedAt = event.timeStamp));
  window.Worker = class extends Worker {
    /** @param {ConstructorParameters<typeof Worker>} args */
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data }) => {
        const wanted = data.ticket === searches.at(-1)?.ticket;
        if (wanted && (data.done || data.json.includes('"best":'))) answered = data.ticket;
      });
    }

    /** @param {any} order */
    postMessage(order) {
      if (order.priority === headlinePriority) searches.push({ ticket: order.ticket, movedAt: editedFor });
      super.postMessage(order);
    }
  };
  const { requestAnimationFrame } = window;
  window.requestAnimationFrame = (draw) =>
    requestAnimationFrame((time) => {
      draw(time);
      editedFor = movedAt;
      for (const search of searches) if (search.ticket <= answered) search.shownAt ??= performance.now();
    });
  async function waits() {
    do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    while (searches.some(({ shownAt }) => !shownAt));
    return searches.splice(0).map(({ movedAt, shownAt = 0 }) => shownAt - movedAt);
  }
  Object.assign(window, { waits });
}

/**
 * @param {Page} page
 * @param {UiElement['box']} slider
 * @returns {Promise<number[]>} how long each new value waited for a mapping
 */
async function drag(page, { x, y, width, height }) {
  const moveTo = (/** @type {number} */ step) => page.mouse.move(x + 1 + ((width - 2) * step) / moves, y + height / 2);
  await moveTo(0);
  await page.evaluate('waits().then(() => console.timeStamp("press"))');
  await page.mouse.down();
  for (let step = 1; step <= moves; step++) await moveTo(step);
  await page.mouse.up();
  return page.evaluate('waits().finally(() => console.timeStamp("release"))');
}

/**
 * The main thread's CPU milliseconds from the start of each frame of a drag to the start of the next.
 * @param {TraceEvent[]} trace
 */
function frameWork(trace) {
  const main = trace.find(({ name }) => name === 'TimeStamp');
  const events = trace.filter(({ pid, tid }) => pid === main?.pid && tid === main.tid).sort((a, b) => a.ts - b.ts);
  /** @type {number[]} */
  const frames = [];
  let dragging = false;
  let inFrame = false;
  let countedUntil = 0;
  for (const { name, ts, dur = 0, tdur = 0, args } of events) {
    if (name === 'TimeStamp') [dragging, inFrame] = [args.data.message === 'press', false];
    if (dragging && name === 'FireAnimationFrame') inFrame = frames.push(0) > 0;
    if (!inFrame || !pageWork.includes(name) || ts < countedUntil) continue;
    frames[frames.length - 1] += tdur / 1000;
    countedUntil = ts + dur;
  }
  return frames;
}

/**
 * @param {Explorer} explorer
 * @param {RegExp} pattern
 * @returns {Promise<UiElement[]>}
 */
const matching = async (explorer, pattern) =>
  (await explorer.elements()).filter((/** @type {UiElement} */ { id }) => pattern.test(id));

/**
 * The names in one of the page's lists.
 * @param {Explorer} explorer
 * @param {string} list
 */
async function choices(explorer, list) {
  await explorer.click(list);
  const options = await matching(explorer, new RegExp(`^${list}\\.`));
  await explorer.press('Escape');
  return options.filter(({ role }) => role !== 'group').map(({ id }) => id.slice(list.length + 1));
}

/**
 * Drags each slider from the state in which the example opens.
 * @param {Explorer} explorer
 * @param {string} example
 */
async function dragEach(explorer, example) {
  const { page } = explorer;
  await explorer.click('example');
  await explorer.click(`example.${example}`);
  const opened = await explorer.state();
  const drags = [];
  for (const { id } of await matching(explorer, /^(size|level)\..*\.slider$/)) {
    drags.push(await drag(page, await explorer.reveal(id)));
    await page.evaluate(`loopnest.setState(${JSON.stringify(opened)})`);
  }
  return drags;
}

/** @type {(times: number[], ...ranks: number[]) => string[]} */
function percentiles(times, ...ranks) {
  const sorted = times.toSorted((a, b) => a - b);
  return ranks.map((rank) => `${sorted[Math.ceil((sorted.length * rank) / 100) - 1].toFixed(1)} ms`);
}

/** @returns {Promise<string[][]>} the heading, and a row for each preset */
export async function pageTable() {
  const rows = [['Preset', 'Drags', 'Frame, median', '99%', 'Worst', 'Fresh mapping, median', '90%', 'Worst']];
  const browser = await launch({ hurried: true });
  try {
    const explorer = await browser.open({ prepare: (/** @type {Page} */ page) => page.addInitScript(watchHeadline) });
    const chromium = explorer.page.context().browser();
    const examples = await choices(explorer, 'example');
    for (const preset of await choices(explorer, 'preset')) {
      await explorer.click('preset');
      await explorer.click(`preset.${preset}`);
      await chromium.startTracing(explorer.page, { categories: ['devtools.timeline'] });
      const drags = [];
      for (const example of examples) drags.push(...(await dragEach(explorer, example)));
      const frames = frameWork(JSON.parse(await chromium.stopTracing()).traceEvents);
      rows.push([
        preset,
        String(drags.length),
        ...percentiles(frames, 50, 99, 100),
        ...percentiles(drags.flat(), 50, 90, 100),
      ]);
    }
    await explorer.close();
  } finally {
    await browser.close();
  }
  return rows;
}
