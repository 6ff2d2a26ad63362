// The places where a page drawn on a canvas usually fails.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, sizes, swipe, withoutWebGl } from './driver.mjs';
import { assertHeadline } from './figures.mjs';

const browser = await launch();
after(() => browser.close());

const phone = { viewport: sizes.phone, hasTouch: true, isMobile: true };
const sizeM = async (explorer) => (await explorer.state()).request.workload.dims.M;
const focusedId = ({ page }) => page.evaluate(() => document.activeElement.closest('[data-id]')?.dataset.id);

test('the canvas has a pixel for each of the screen, and the pointer still lands', async () => {
  const explorer = await browser.open({ viewport: { width: 801, height: 601 }, deviceScaleFactor: 1.5 });
  const drawn = () =>
    explorer.page.evaluate(() => {
      const gl = document.querySelector('canvas').getContext('webgl2');
      return [gl.drawingBufferWidth, gl.drawingBufferHeight];
    });
  assert.deepEqual(await drawn(), [1202, 902]);
  await explorer.click('dataflow.M|N');
  assert.equal((await explorer.state()).request.dataflow, 'M|N');
  await explorer.page.setViewportSize({ width: 600, height: 400 });
  await explorer.settle();
  assert.deepEqual(await drawn(), [900, 600]);
  await explorer.close();
});

test('the first tap presses, and a swipe scrolls without pressing', async () => {
  const explorer = await browser.open(phone);
  await explorer.tap('theme');
  const state = await explorer.state();
  assert.equal(state.view.theme, 'dark');

  const before = (await explorer.get('panel.nest')).box.y;
  await swipe(explorer.page, { x: 200, y: 700 }, -250);
  await explorer.settle();
  assert.ok((await explorer.get('panel.nest')).box.y <= before - 150);
  assert.deepEqual(await explorer.state(), state);
  await explorer.close();
});

test('a tapped field is a real input, which takes paste and an input method', async () => {
  const explorer = await browser.open({ hasTouch: true });
  await explorer.tap('size.M');
  const input = explorer.page.locator('input:focus');
  const [over, { box }] = [await input.boundingBox(), await explorer.get('size.M')];
  for (const side in box) assert.ok(Math.abs(over[side] - box[side]) < 1, side);
  await explorer.page.keyboard.insertText('96');
  await explorer.press('ControlOrMeta+a');
  await explorer.press('ControlOrMeta+c');
  await explorer.tap('size.N');
  await explorer.press('ControlOrMeta+v');
  await explorer.press('Enter');
  assert.deepEqual((await explorer.state()).request.workload.dims, { M: 96, N: 96, K: 512 });
  await explorer.close();
});

test('the keyboard works every control, Tab leaves at the end, and shortcuts stay with the browser', async () => {
  const explorer = await browser.open();
  await explorer.click('size.M');
  await explorer.press('ArrowUp');
  assert.ok((await sizeM(explorer)) > 256);
  await explorer.page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('a'), { href: '#', id: 'after', text: 'after' }));
    window.taken = [];
    addEventListener('keydown', (event) => event.defaultPrevented && window.taken.push(event.key));
  });
  for (let presses = 0; await focusedId(explorer); presses++) {
    assert.ok(presses < 200, 'Tab should leave the explorer');
    if ((await focusedId(explorer)) === 'dataflow.M|K') await explorer.page.keyboard.press('Space');
    await explorer.page.keyboard.press('Tab');
  }
  assert.equal(await explorer.page.evaluate(() => document.activeElement.id), 'after');
  for (const key of ['Control+f', 'Control+PageDown', 'F6', 'Backspace']) await explorer.press(key);
  assert.deepEqual(await explorer.page.evaluate(() => window.taken), []);
  assert.equal((await explorer.state()).request.dataflow, 'M|K');
  await explorer.close();
});

test('no frame is drawn while nothing happens, even in a field', async () => {
  const explorer = await browser.open({ viewport: sizes.small });
  await explorer.click('size.M');
  const drawn = await explorer.page.evaluate(async () => {
    const before = window.loopnest.frames();
    for (let i = 0; i < 60; i++) await new Promise(requestAnimationFrame);
    return window.loopnest.frames() - before;
  });
  assert.equal(drawn, 0);
  await explorer.close();
});

test('without WebGL the page says so, and works as HTML', async () => {
  const explorer = await browser.open({ prepare: withoutWebGl });
  const { page } = explorer;
  assert.match(await page.innerText('#stage'), /WebGL[^]*5\.13 pJ\/MAC/);
  await page.locator('[data-id="size.K"] input').fill('3');
  await page.locator('[data-id="dataflow.M|K"]').click();
  await page.locator('[data-id="size.M.slider"] button').last().click();
  await explorer.settle();
  const { workload, dataflow } = (await explorer.state()).request;
  assert.deepEqual([workload.dims.K, workload.dims.M > 256, dataflow], [3, true, 'M|K']);
  await assertHeadline(explorer);
  assert.ok((await page.innerText('#mirror')).includes((await explorer.get('headline.energy')).value));
  await explorer.close();
});

test('a lost WebGL context is drawn again when it is restored', async () => {
  const explorer = await browser.open({ viewport: sizes.small });
  const before = await explorer.picture();
  const cause = (method, event) =>
    explorer.page.evaluate(
      ([name, type]) => {
        const canvas = document.querySelector('canvas');
        window.switcher ??= canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        window.switcher[name]();
        return new Promise((done) => canvas.addEventListener(type, () => done()));
      },
      [method, event],
    );
  await cause('loseContext', 'webglcontextlost');
  assert.ok(!before.equals(await explorer.picture()));
  await cause('restoreContext', 'webglcontextrestored');
  assert.ok(before.equals(await explorer.picture()));
  await explorer.close();
});

test('it says that it is loading, and that it could not', async () => {
  const page = await browser.newPage();
  const { promise: held, resolve: hold } = Promise.withResolvers();
  await page.route('**/loopnest-ui.wasm', hold);
  await page.goto(browser.url, { waitUntil: 'commit' });
  await page.getByText('Loading').waitFor();
  await page.route('**/loopnest-ui.wasm', (route) => route.abort());
  await (await held).abort();
  await page.getByText('could not start').waitFor();
  assert.equal(await page.evaluate(() => window.loopnest), undefined);
  await page.close();
});

test('it runs under a strict content security policy', async () => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const prepare = (page) =>
    page.route(browser.url, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': policy } });
    });
  const explorer = await browser.open({ prepare, viewport: sizes.small });
  await assertHeadline(explorer);
  await explorer.close();
});

test('it runs in a sandboxed frame, which has no origin, history or storage', async () => {
  const page = await browser.newPage();
  await page.goto(`${browser.url}missing`);
  await page.setContent(`<iframe sandbox="allow-scripts" src="${browser.url}" width="900" height="600"></iframe>`);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const frame = page.frameLocator('iframe');
  await frame.locator('#live', { hasText: '5.13' }).waitFor({ state: 'attached' });
  await frame.locator('[data-id="size.K"] input').fill('3');
  await page.keyboard.press('Enter');
  await frame.locator('#live', { hasText: '19%' }).waitFor({ state: 'attached' });
  await page.frames()[1].waitForFunction(() => window.loopnest.settled());
  assert.deepEqual(errors, []);
  await page.close();
});

test('a worker that cannot run is reported, and Try again gets a new one, with the state intact', async () => {
  const page = await browser.newPage();
  await page.context().route('**/worker.mjs', (route) => route.fulfill({ contentType: 'text/javascript', body: '(' }));
  await page.goto(browser.url);
  await page.locator('[data-id="mishap"]', { hasText: 'stopped' }).waitFor({ state: 'attached' });
  await page.waitForFunction(() => window.loopnest.settled());
  await page.locator('[data-id="size.K"] input').fill('3');
  await page.keyboard.press('Enter');
  await page.waitForFunction(() => window.loopnest.state().request.workload.dims.K === 3 && window.loopnest.settled());
  await page.context().unrouteAll();
  await page.locator('[data-id="mishap.action"]').press('Enter');
  await page.locator('[data-id="mishap"]').waitFor({ state: 'detached' });
  await page.locator('#live', { hasText: '19%' }).waitFor({ state: 'attached' });
  await page.waitForFunction(() => window.loopnest.settled());
  assert.match(await page.textContent('#live'), /19%/);
  await page.close();
});

test('a worker that runs out of memory is reported and replaced, with the state intact', async () => {
  const workload = { kind: 'gemm', dims: { M: 8, N: 8, K: 8 } };
  const network = (count) => ({
    page: 'network',
    request: { task: 'network', layers: Array(count).fill({ name: 'n'.repeat(200), workload }), dataflow: 'K|N' },
  });
  const prepare = (page) =>
    page.context().route('**/worker.mjs', async (route) => {
      const stunt = 'WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); };';
      await route.fulfill({ contentType: 'text/javascript', body: stunt + (await (await route.fetch()).text()) });
    });
  const explorer = await browser.open({ prepare, state: network(1) });
  const replaced = Promise.any(explorer.page.workers().map((worker) => worker.waitForEvent('close')));
  await explorer.setState(network(10_000));
  // It says so or, if there is no room even for that, dies.
  const report = (await explorer.find('network.error')) ?? (await explorer.get('mishap'));
  assert.match(report.value, /not enough memory|stopped unexpectedly/);
  await replaced;
  assert.equal(await explorer.page.evaluate(() => window.loopnest.state().request.layers.length), 10_000);

  await explorer.setState(network(2));
  assert.match(await explorer.text('headline.energy.note'), /1,024 MACs/);
  await explorer.page.context().close();
});

test('Chinese is fetched only when chosen; if that fails the page says so, and the next try works', async () => {
  const asked = [];
  const prepare = async (page) => {
    await withoutWebGl(page);
    page.on('request', (request) => asked.push(request.url()));
    await page.route('**/zh-bold.ttf', (route) => route.abort(), { times: 1 });
  };
  const explorer = await browser.open({ prepare });
  const choose = async () => {
    await explorer.page.locator('[data-id="language"]').click();
    await explorer.settle();
    return explorer.page.getAttribute('html', 'lang');
  };
  assert.ok(!asked.some((url) => url.includes('languages/')));
  assert.equal(await choose(), 'en');
  assert.match(await explorer.text('notice'), /zh-bold\.ttf/);
  assert.match(explorer.errors.pop(), /ERR_FAILED/);
  assert.match(await choose(), /^zh/);
  assert.equal(await explorer.find('notice'), undefined);
  await explorer.close();
});

test("a task's module that fails to come is reported, and fetched again on the next use", async () => {
  const explorer = await browser.open({ prepare: withoutWebGl });
  const context = explorer.page.context();
  const files = { 'net.csv': 'Layer,M,N,K\nfc,2,3,4\n' };
  for (const part of ['mjs', 'wasm']) {
    await context.route(`**/loopnest-files.${part}*`, (route) => route.abort());
    await explorer.drop(files);
    assert.match(await explorer.text('notice'), /loopnest-files/);
    await context.unrouteAll();
  }
  await explorer.drop(files);
  assert.equal((await explorer.state()).request.layers[0].name, 'fc');
  await context.close();
});

test('"Show as code" fetches isl, and a click in the source puts the caret there', async () => {
  const asked = [];
  const prepare = (page) => page.context().on('request', (request) => asked.push(request.url()));
  const explorer = await browser.open({ prepare });
  const hasIsl = () => asked.some((url) => url.endsWith('loopnest-transform.wasm'));
  assert.equal(hasIsl(), false);
  await explorer.click('nest.code');
  assert.equal(hasIsl(), true);
  assert.match(await explorer.page.textContent('#mirror'), /for \(int m_t = 0/);

  const { box } = (await explorer.elements()).find(({ role }) => role === 'text_area');
  await explorer.page.mouse.click(box.x + box.width - 20, box.y + 7 + 17 * 1.5);
  await explorer.settle();
  await explorer.page.keyboard.type('\n// here');
  await explorer.settle();
  assert.equal((await explorer.state()).request.source.split('\n')[2], '           // here');
  await explorer.close();
});
