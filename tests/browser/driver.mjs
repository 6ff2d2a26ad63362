// Drives the built site in Chromium as a person would: it finds a control by id, then uses the mouse, touch and keys.
// @ts-nocheck: the benchmark imports this, and the tests have no types.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { serve } from '../../web/js/serve.mjs';

export const site = join(import.meta.dirname, '../../build/site');
export const sizes = {
  wide: { width: 1440, height: 900 },
  small: { width: 800, height: 500 },
  phone: { width: 390, height: 844 },
};
/** For `prepare`. The page still lays itself out, and at far less cost where the browser draws in software. */
export const withoutWebGl = (page) =>
  page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === '2d' ? getContext.call(this, kind) : null;
    };
  });
const patienceMs = 120_000;

/**
 * Leaves out what a test of behaviour only waits for: painting in software, the pauses before the address bar and the
 * live region are written, and a search of the opening case. Layout, input and the WebGL context are as ever.
 */
function hurry(state) {
  const { getParameter } = WebGL2RenderingContext.prototype;
  const known = new Map();
  Object.assign(WebGL2RenderingContext.prototype, {
    clear() {},
    drawElements() {},
    // ImGui asks each frame, to put back what it changes, and each answer is a round trip to another process.
    getParameter(name) {
      if (!known.has(name)) known.set(name, getParameter.call(this, name));
      return known.get(name);
    },
  });
  const { setTimeout } = window;
  window.setTimeout = (callback, ms, ...rest) => setTimeout(callback, ms >= 250 && ms <= 350 ? 20 : ms, ...rest);
  // A reload finds its state in the address.
  if (state && !location.hash) addEventListener('loopnest-ready', () => window.loopnest.setState(state));
}

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  // The shell is Chromium without its own windows and menus, which take longer to make than the page.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const found = process.env.CHROMIUM ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  return found ?? assert.fail('Chromium is not on the PATH: install it, or set CHROMIUM');
}

/** One server and one browser, for all the tests of a file. A `hurried` page paints nothing. */
export async function launch({ hurried = false } = {}) {
  const server = await serve(site);
  const browser = await chromium.launch({ executablePath: findChromium(), timeout: patienceMs });
  async function newPage(options) {
    const page = await browser.newPage({ viewport: sizes.wide, ...options });
    page.setDefaultTimeout(patienceMs);
    return page;
  }
  return {
    url: server.url,
    newPage,
    /**
     * Opens the explorer in a fresh context. `prepare` gets the page before it loads; the rest is Playwright's.
     * @param {Record<string, any>} [options]
     */
    async open({ path = '', state, prepare, ...options } = {}) {
      const page = await newPage(options);
      const explorer = new Explorer(page);
      if (hurried) await page.addInitScript(hurry, state);
      await prepare?.(page);
      await page.goto(new URL(path, server.url).href);
      await explorer.settle();
      if (state && !hurried) await explorer.setState(state);
      return explorer;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Draws a finger down the screen, or up it if `pixels` is negative. */
export async function swipe(page, { x, y }, pixels) {
  const touch = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  await send('touchStart', { x, y });
  for (const part of [0.2, 0.6, 1]) await send('touchMove', { x, y: y + part * pixels });
  await send('touchEnd');
}

const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

class Explorer {
  errors = [];

  constructor(page) {
    this.page = page;
    page.on('pageerror', (error) => this.errors.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  /** Two frames first, so that input and resizes already sent have reached the page. */
  async settle() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await this.page
      .waitForFunction(() => window.loopnest?.settled(), null, { polling: 25 })
      .catch((error) => {
        assert.fail(`${error.message}\n${this.errors.join('\n')}`);
      });
  }

  // As text, which crosses many times faster than objects do.
  async elements() {
    return JSON.parse(await this.page.evaluate(() => JSON.stringify(window.loopnest.elements())));
  }

  find(id) {
    return this.page.evaluate((wanted) => window.loopnest.elements().find((element) => element.id === wanted), id);
  }

  async get(id) {
    return (await this.find(id)) ?? assert.fail(`no ${id} among ${(await this.elements()).map((other) => other.id)}`);
  }

  /** An element's label and value together. */
  async text(id) {
    const { label, value } = await this.get(id);
    return `${label} ${value}`.trim();
  }

  state() {
    return this.page.evaluate(() => window.loopnest.state());
  }

  async setState(state) {
    await this.page.evaluate((next) => window.loopnest.setState(next), state);
    await this.settle();
  }

  /** The button that opens the element's panel, if that is in a phone's sheet. */
  async #sheetButton(id) {
    const elements = new Map((await this.elements()).map((element) => [element.id, element]));
    let panel = elements.get(id);
    while (panel && panel.parent !== 'sheet') panel = elements.get(panel.parent);
    return panel && elements.get(panel.id.replace(/^panel\./, 'sheet.'));
  }

  /**
   * Opens the element's sheet, if it is in one, and turns the wheel until it is near the middle of its part of the
   * window, or as near as it goes. Gives its box.
   */
  async reveal(id) {
    const first = await this.get(id);
    if (first.visible) return first.box;
    const opener = await this.#sheetButton(id);
    if (opener && !opener.selected) await this.click(opener.id);
    const { box, visible } = await this.get(id);
    if (visible) return box;
    const sheet = (await this.find('sheet'))?.box;
    const middle = opener ? centre(sheet)[1] : (sheet?.y ?? this.page.viewportSize().height) * 0.55;
    const [x, y] = centre(box);
    await this.page.mouse.move(x, middle);
    await this.page.mouse.wheel(0, y - middle);
    await this.settle();
    return (await this.get(id)).box;
  }

  async click(id) {
    await this.page.mouse.click(...centre(await this.reveal(id)));
    await this.settle();
  }

  /** By its tab or, in a narrow window, from the list of pages. */
  async turnTo(page) {
    if (!(await this.find(`page.${page}`))) await this.click('pages');
    await this.click(`page.${page}`);
  }

  async tap(id) {
    await this.page.touchscreen.tap(...centre((await this.get(id)).box));
    await this.settle();
  }

  /** Clicks a field, types over its text and presses Enter. */
  async type(id, text) {
    await this.click(id);
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.type(text);
    await this.press('Enter');
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  /** Drops files, given as text or bytes by name, on the page. Waits until the page has taken them in. */
  async drop(files) {
    const folder = mkdtempSync(join(tmpdir(), 'loopnest-'));
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    const data = { items: [], files: Object.keys(files).map((name) => join(folder, name)), dragOperationsMask: 1 };
    await this.settle();
    const before = await this.page.evaluate(() => window.loopnest.frames());
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
    }
    await this.page.waitForFunction((frames) => window.loopnest.frames() > frames, before);
    await this.settle();
    rmSync(folder, { recursive: true });
  }

  /** Pastes text from the clipboard, wherever the focus is. */
  async paste(text) {
    await this.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.press('ControlOrMeta+v');
  }

  /** Drags between two fractions of a slider's length. */
  async drag(id, from, to) {
    const { x, y, width, height } = await this.reveal(id);
    await this.page.mouse.move(x + width * from, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width * to, y + height / 2, { steps: 4 });
    await this.page.mouse.up();
    await this.settle();
  }

  /** With the pointer away, so that two pictures differ only in what the page shows. */
  async picture() {
    await this.page.mouse.move(1, 1);
    await this.settle();
    return this.page.screenshot();
  }

  /** Fails if the page logged an error. */
  async close() {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }
}
