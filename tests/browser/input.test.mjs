// Keys, clicks, taps and the clipboard each act once, on what is on show.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, sizes, swipe, withoutWebGl } from './driver.mjs';
import { assertTidy } from './layout.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

const phone = { viewport: sizes.phone, hasTouch: true, isMobile: true };
const focusedId = ({ page }) => page.evaluate(() => document.activeElement.closest('[data-id]')?.dataset.id);
const value = async (explorer, id) => (await explorer.get(id)).value;

async function centreOf(explorer, id) {
  const { x, y, width, height } = await explorer.reveal(id);
  return { x: x + width / 2, y: y + height / 2 };
}

async function doubleClick(explorer, id) {
  const { x, y } = await centreOf(explorer, id);
  await explorer.page.mouse.move(x, y);
  for (const clickCount of [1, 2]) {
    await explorer.page.mouse.down({ clickCount });
    await explorer.page.mouse.up({ clickCount });
    await explorer.settle();
  }
}

/** The events carry their own times, so that a slow machine does not make two taps of it. */
async function doubleTap(explorer, id) {
  const point = await centreOf(explorer, id);
  const touch = await explorer.page.context().newCDPSession(explorer.page);
  const start = Date.now() / 1000;
  for (const [i, touchPoints] of [[point], [], [point], []].entries()) {
    const type = i % 2 === 0 ? 'touchStart' : 'touchEnd';
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: start + i * 0.04 });
  }
  await explorer.settle();
}

test('Ctrl+Z in a field undoes its typing, and once that is entered the edit', async () => {
  const explorer = await browser.open();
  const shown = async () => [await explorer.page.inputValue('input:focus'), await value(explorer, 'size.K.slider')];
  await explorer.type('size.K', '1009');
  await explorer.page.keyboard.press('ControlOrMeta+a');
  await explorer.page.keyboard.type('7');
  await explorer.press('Control+z');
  assert.deepEqual(await shown(), ['1009', '1009']);
  await explorer.press('Enter');
  await explorer.press('Control+z');
  assert.deepEqual(await shown(), ['512', '512']);
  assert.equal(await value(explorer, 'headline.energy'), '5.13 pJ/MAC');
  await explorer.close();
});

for (const [name, options, twice] of [
  ['click', {}, doubleClick],
  ['tap', phone, doubleTap],
]) {
  test(`a double ${name} acts once, but for a stepper`, async () => {
    const explorer = await browser.open({ ...options, state: { page: 'transform' } });
    await explorer.click('transform.on.i');
    await explorer.click('transform.argument');
    await explorer.page.keyboard.type('lots');
    await twice(explorer, 'transform.apply');
    assert.equal(await explorer.find('transform.step.1'), undefined);
    await explorer.type('transform.argument', '8');
    await twice(explorer, 'transform.apply');
    assert.equal((await explorer.state()).request.steps.length, 1);

    await explorer.setState({ page: 'lessons', view: { lesson: { id: 'loop-nest' } } });
    await twice(explorer, 'lesson.next');
    assert.ok(await explorer.find('lesson.question'));
    assert.equal(await explorer.find('lesson.verdict'), undefined);

    await explorer.setState({ view: { tab: 'replay' } });
    await twice(explorer, 'replay.next');
    assert.equal(await value(explorer, 'replay.cycle'), '2');
    await explorer.close();
  });
}

test('without WebGL too, a double click or a held Enter acts once', async () => {
  const explorer = await browser.open({ prepare: withoutWebGl });
  const theme = async () => (await explorer.state()).view.theme;
  await explorer.page.locator('[data-id="theme"]').dblclick({ delay: 100 });
  await explorer.settle();
  assert.equal(await theme(), 'dark');
  for (let repeats = 0; repeats < 2; repeats++) {
    await explorer.page.keyboard.down('Enter');
    await explorer.settle();
  }
  assert.equal(await theme(), 'light');
  await explorer.close();
});

test("a tap reads a histogram's bar, and a second one loads it", async () => {
  const explorer = await browser.open(phone);
  const { id } = (await explorer.elements()).find(
    ({ role, parent }) => role === 'slider' && parent === 'panel.mappings',
  );
  const { x, y } = await centreOf(explorer, id);
  const tap = async (across) => {
    await explorer.page.touchscreen.tap(across, y);
    await explorer.settle();
    return (await explorer.state()).view.practice?.mapping;
  };
  assert.equal(await tap(x + 40), undefined);
  assert.equal(await tap(x), undefined);
  const read = await value(explorer, 'explanation');
  const loaded = await tap(x + 6);
  assert.ok(loaded && read.includes(loaded), `${read} / ${loaded}`);
  await explorer.close();
});

test("a spreadsheet's cells are pasted without their picture, on the page and in the Paste box", async () => {
  const state = { page: 'network', request: { task: 'network', network: 'alexnet' } };
  const explorer = await browser.open({ state, permissions: ['clipboard-read', 'clipboard-write'] });
  const cells = 'Layer\tM\tN\tK\nfc\t2\t3\t4\n';
  await explorer.page.evaluate(async (text) => {
    const canvas = document.createElement('canvas');
    const picture = await new Promise((done) => canvas.toBlob(done));
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text, 'image/png': picture })]);
  }, cells);
  for (const id of ['network.paste', 'network.pasted']) await explorer.click(id);
  await explorer.press('ControlOrMeta+v');
  assert.equal(await value(explorer, 'network.pasted'), cells);
  await explorer.press('Escape');
  await explorer.press('ControlOrMeta+v');
  assert.match(await explorer.text('network.layer.1'), /fc/);
  await explorer.close();
});

test('the arrow keys move among tabs, segments and the rows of a list, and Try it is a few keys away', async () => {
  const explorer = await browser.open();
  const press = async (...keys) => {
    for (const key of keys) await explorer.page.keyboard.press(key);
    await explorer.settle();
  };
  await press('Tab', 'Enter', 'ArrowRight', 'Enter');
  assert.ok((await explorer.get('tab.practice')).selected);
  await press('ArrowLeft', 'ArrowLeft');
  assert.equal(await focusedId(explorer), 'tab.model');

  await explorer.click('example');
  await press('ArrowDown', 'ArrowDown', 'Enter');
  assert.deepEqual([await value(explorer, 'size.M'), await focusedId(explorer)], ['16', 'example']);
  await explorer.click('kind.gemm');
  await press('ArrowRight', 'Space');
  assert.ok((await explorer.get('kind.conv')).selected);
  await explorer.close();
});

test("the Enter that ends a composition in Safari is not the field's", async () => {
  const explorer = await browser.open();
  await explorer.click('size.M');
  await explorer.page.keyboard.insertText('96');
  const keys = await explorer.page.context().newCDPSession(explorer.page);
  await keys.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await explorer.settle();
  assert.equal(await value(explorer, 'size.M.slider'), '256');
  await explorer.press('Enter');
  assert.equal(await value(explorer, 'size.M.slider'), '96');
  await explorer.close();
});

test('a click in C with tabs puts the caret where it fell', async () => {
  const source = '// 矩阵\r\nfor (int i = 0; i < 4; i++)\r\n\t\ta[i] = 0;';
  const explorer = await browser.open({ state: { page: 'transform', request: { task: 'transform', source } } });
  const { x, y } = await explorer.reveal('transform.source');
  // On the third line, after two tabs of four letters and "a[i]".
  await explorer.page.mouse.click(x + 7 + 12 * 8, y + 7 + 2.5 * 17);
  await explorer.settle();
  const rest = await explorer.page.locator('textarea:focus').evaluate((area) => area.value.slice(area.selectionStart));
  assert.equal(rest, ' = 0;');
  await explorer.close();
});

test("a phone's sheet works by touch and by keys, and its numbers ask for a keypad", async () => {
  const explorer = await browser.open(phone);
  const keypad = (id) => explorer.page.getAttribute(`[data-id="${id}"] input`, 'inputmode');
  await swipe(explorer.page, { x: 200, y: 600 }, -150);
  await explorer.settle();
  const { y } = (await explorer.get('panel.nest')).box;
  await explorer.tap('sheet.dataflow');
  await explorer.tap('dataflow.M|N');
  assert.equal((await explorer.state()).request.dataflow, 'M|N');
  assert.equal((await explorer.get('panel.nest')).box.y, y);
  await assertTidy(explorer, 'an open sheet');

  await explorer.tap('sheet.workload');
  await explorer.tap('size.M');
  assert.deepEqual([await keypad('size.M'), await keypad('level.RF.bytes')], ['numeric', 'text']);
  await explorer.page.keyboard.insertText('96');
  await explorer.tap('sheet.close');
  assert.deepEqual([await value(explorer, 'size.M.slider'), (await explorer.get('size.M')).visible], ['96', false]);

  await explorer.page.locator('[data-id="sheet.search"]').focus();
  await explorer.press('Tab');
  assert.ok((await explorer.get(await focusedId(explorer))).visible);
  await explorer.press('Escape');
  assert.equal(await focusedId(explorer), 'sheet.workload');
  assert.equal(await explorer.find('sheet.close'), undefined);
  await explorer.close();
});

test('inside an NPU lesson, the panels to share are the NPU page’s', async () => {
  const explorer = await browser.open({ state: { page: 'lessons', view: { lesson: { id: 'npu-vector' } } } });
  for (const id of ['share', 'share.subject.panels']) await explorer.click(id);
  const reader = await browser.open({ path: await value(explorer, 'share.link') });
  assert.equal((await reader.state()).page, 'npu');
  assert.ok(await reader.find('panel.vector.picture'));
  await reader.close();
  await explorer.close();
});
