// <loopnest-explorer> in someone's notes, which come from another origin than the explorer.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { serve } from '../../web/js/serve.mjs';
import { launch, sizes, swipe, withoutWebGl } from './driver.mjs';
import { core } from './figures.mjs';

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), 'loopnest-notes-'));
const notes = await serve(folder);
after(async () => {
  await browser.close();
  notes.close();
  rmSync(folder, { recursive: true });
});

const problem = (M) => ({ request: { workload: { kind: 'gemm', dims: { M, N: 16, K: 16 } }, dataflow: 'K|N' } });
const embed = (M, more = '') =>
  `<loopnest-explorer panels="workload" state='${JSON.stringify(problem(M))}' ${more}></loopnest-explorer>`;
const spacer = '<div style="height: 3000px"></div>';

async function openNotes(body, { prepare, ...options } = {}) {
  writeFileSync(
    join(folder, 'index.html'),
    `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
     <script type="module" src="${browser.url}embed.mjs"></script>${body}`,
  );
  const page = await browser.newPage({ viewport: { width: 360, height: 480 }, ...options });
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => /too many.*contexts/i.test(message.text()) && complaints.push(message.text()));
  await prepare?.(page);
  await page.goto(notes.url);
  const close = async () => {
    await page.context().close();
    assert.deepEqual(complaints, []);
  };
  return { page, embeds: page.locator('loopnest-explorer'), close };
}

/** The element's frame, once it has drawn and the element has taken its height. */
async function started(element) {
  const frame = await (await element.locator('iframe').elementHandle()).contentFrame();
  await frame.waitForFunction(() => window.loopnest?.frames() > 0 && window.loopnest.settled(), null, { polling: 50 });
  return frame;
}

async function clickIn(element, id) {
  const frame = await started(element);
  const { box } = await frame.evaluate((wanted) => window.loopnest.elements().find((e) => e.id === wanted), id);
  await element.click({ position: { x: box.x + box.width / 2, y: box.y + box.height / 2 } });
  return frame;
}

async function typeIn(element, id, text) {
  const frame = await clickIn(element, id);
  await frame.locator('input:focus').waitFor();
  await element.page().keyboard.type(`${text}\n`);
  await started(element);
}

const sizeM = (element) => element.evaluate(async (node) => (await node.getState()).request.workload.dims.M);
const scrolled = (page) => page.evaluate(() => scrollY);
const scrolledPast = (page, y) => page.waitForFunction((least) => scrollY > least, y);

test('twenty embeds scroll as any page does, and each keeps its own state', async () => {
  const sizesOfM = Array.from({ length: 20 }, (_, i) => 21 + i);
  const { page, embeds, close } = await openNotes(
    sizesOfM.map((M, i) => embed(M, i === 1 ? 'sandbox="allow-scripts"' : '')).join('') + spacer,
  );
  const visits = await page.evaluate(() => history.length);
  await typeIn(embeds.nth(0), 'size.M', '100');
  assert.equal(await (await started(embeds.nth(1))).evaluate(() => origin), 'null');
  await typeIn(embeds.nth(1), 'size.M', '101');
  assert.equal(await embeds.last().locator('iframe').count(), 0);

  await page.mouse.move(180, 240);
  for (const element of await embeds.all()) {
    const [from, { y }] = [await scrolled(page), await element.boundingBox()];
    if (y > 240) {
      await page.mouse.wheel(0, y - 120);
      await scrolledPast(page, from + y - 125);
    }
    await started(element);
    assert.ok(page.frames().length - 1 <= 6 && page.workers().length <= 6);
  }
  assert.equal(await embeds.first().locator('iframe').count(), 0);
  const kept = [];
  for (const element of await embeds.all()) kept.push(await sizeM(element));
  assert.deepEqual(kept, [100, 101, ...sizesOfM.slice(2)]);

  await page.mouse.wheel(0, -1e5);
  for (const [i, typed] of ['100', '101'].entries()) {
    assert.equal(await (await started(embeds.nth(i))).inputValue('[data-id="size.M"] input'), typed);
  }
  assert.equal(await page.evaluate(() => history.length), visits);
  await close();
});

test('on a touch screen an embed fits its content, a swipe over it scrolls the notes, and a tap presses', async () => {
  const phone = { viewport: sizes.phone, hasTouch: true, isMobile: true };
  const { page, embeds, close } = await openNotes(`<p style="height: 200px"></p>${embed(64)}${spacer}`, phone);
  const frame = await started(embeds);
  const elements = await frame.evaluate(() => window.loopnest.elements());
  const spare = (await embeds.boundingBox()).height - Math.max(...elements.map(({ box }) => box.y + box.height));
  assert.ok(spare >= 0 && spare < 80, `${spare} px are left below the content`);

  const { box } = elements.find(({ id }) => id === 'size.M');
  await embeds.tap({ position: { x: box.x + box.width / 2, y: box.y + box.height / 2 } });
  await frame.locator('[data-id="size.M"] input:focus').waitFor();
  const { y } = await embeds.boundingBox();
  await swipe(page, { x: 150, y: y + box.y + 10 }, -150);
  await scrolledPast(page, 80);
  assert.equal(await sizeM(embeds), 64);
  await close();
});

test('on a phone, the next step of an embedded lesson comes into view', async () => {
  const phone = { viewport: { width: 390, height: 600 }, hasTouch: true, isMobile: true };
  const body = `<p style="height: 200px"></p><loopnest-explorer lesson="loop-nest"></loopnest-explorer>${spacer}`;
  const { page, embeds, close } = await openNotes(body, phone);
  const frame = await started(embeds);
  const { box } = await frame.evaluate(() => window.loopnest.elements().find(({ id }) => id === 'lesson.next'));
  await page.evaluate((y) => scrollTo(0, y), (await embeds.boundingBox()).y + box.y - 100);
  const { x, y } = await embeds.boundingBox();
  assert.ok(y < -300);
  await page.touchscreen.tap(x + box.x + box.width / 2, y + box.y + box.height / 2);
  await page.waitForFunction(
    () => Math.abs(document.querySelector('loopnest-explorer').getBoundingClientRect().top) < 2,
  );
  await close();
});

test("the Share dialog's element is a link where its script cannot be loaded, and only there", async () => {
  const explorer = await browser.open({ prepare: withoutWebGl });
  await explorer.page.locator('[data-id="share"]').click();
  await explorer.settle();
  const [snippet, link] = [(await explorer.get('share.element')).value, (await explorer.get('share.link')).value];
  await explorer.close();
  const refused = await openNotes(snippet, { prepare: (page) => page.route('**/embed.mjs', (route) => route.abort()) });
  assert.equal(await refused.page.getByRole('link').getAttribute('href'), link);
  assert.ok((await refused.embeds.boundingBox()).height > 0);
  await refused.close();
  const { embeds, close } = await openNotes(snippet, { prepare: withoutWebGl });
  await started(embeds);
  assert.equal(await embeds.locator('a').isVisible(), false);
  await close();
});

test('the notes set and read the state, also out of sight, and hear only of what the reader changes', async () => {
  const { page, embeds, close } = await openNotes(embed(8) + spacer + embed(9), { prepare: withoutWebGl });
  const far = embeds.last();
  await page.evaluate(() => {
    window.heard = [];
    addEventListener('loopnest-change', ({ detail }) => window.heard.push(detail.request.workload.dims.M));
  });
  assert.equal(await sizeM(far), 9);
  await far.evaluate((node, state) => node.setState(state), problem(48));
  const refused = await far.evaluate((node, state) => node.setState(state).catch((error) => error.cause), problem(0));
  assert.equal(refused.path, 'workload.dims.M');
  await far.evaluate((node) => Object.assign(node, { lang: 'zh-CN' }).setAttribute('theme', 'dark'));
  const { request, view } = await far.evaluate((node) => node.getState());
  assert.deepEqual([request.workload.dims.M, view.language, view.theme], [48, 'zh', 'dark']);
  assert.deepEqual(view.embed, { panels: ['workload'] });

  // Only the element's own frame may hand it a port.
  await page.evaluate(() => postMessage('loopnest-ready', '*', [new MessageChannel().port2]));
  const near = await started(embeds.first());
  await near.fill('[data-id="size.M"] input', '12');
  await page.keyboard.press('Enter');
  await page.waitForFunction(() => window.heard.length > 0);
  assert.deepEqual([await page.evaluate(() => window.heard), await sizeM(far)], [[12], 48]);
  await close();
});

test('an embed opens a link, and says so if it is damaged', async () => {
  const explorer = await browser.open({ prepare: withoutWebGl, state: problem(77) });
  const link = explorer.page.url();
  await explorer.close();
  const body = [link, link.slice(0, -9)].map((text) => `<loopnest-explorer panels="headline" link="${text}">`);
  const { embeds, close } = await openNotes(body.join('</loopnest-explorer>'), { prepare: withoutWebGl });
  assert.equal(await sizeM(embeds.first()), 77);
  assert.match(await (await started(embeds.last())).innerText('#mirror'), /damaged/);
  await close();
});

test('an embed whose WebGL context is lost draws again, with its state', async () => {
  const { embeds, close } = await openNotes(embed(64));
  const frame = await started(embeds);
  const before = await embeds.screenshot();
  await frame.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const switcher = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const heard = (type) => new Promise((done) => canvas.addEventListener(type, () => setTimeout(done)));
    switcher.loseContext();
    await heard('webglcontextlost');
    switcher.restoreContext();
    await heard('webglcontextrestored');
  });
  await started(embeds);
  assert.ok(before.equals(await embeds.screenshot()));
  await close();
});

test('the example notes quote the core, and every figure in them opens', async () => {
  const page = await browser.newPage({ viewport: sizes.small });
  await withoutWebGl(page);
  await page.goto(`${browser.url}notes.html`);
  await page.getByRole('button', { name: 'K = 24' }).click();
  await page.waitForFunction(() => !['…', '19%'].includes(document.querySelector('output').value));
  const { request } = await page.locator('#utilization').evaluate((node) => node.getState());
  assert.equal(request.workload.dims.K, 24);
  assert.equal(await page.innerText('output'), `${Math.round(100 * (await core.run(request)).best.utilization)}%`);
  for (const element of await page.locator('loopnest-explorer').all()) {
    await element.scrollIntoViewIfNeeded();
    assert.deepEqual(await (await started(element)).locator('[role="alert"]').allInnerTexts(), []);
  }
  await page.close();
});
