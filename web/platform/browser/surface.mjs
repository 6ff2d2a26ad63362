// The canvas: its size in device pixels, its WebGL context, and frames only while something changes.

/** @import { Page } from './loopnest-ui.mjs' */

// ImGui needs a few frames to settle a layout or show a pop-up.
const framesAfterChange = 3;
// Without WebGL the explorer still lays itself out, at this size, to produce the mirror.
const undrawnSize = { width: 1440, height: 900 };
// In device pixels. A tall embed on a phone would pass what WebGL can draw.
const longestSide = 8192;

export class Surface {
  frames = 0;
  /** Whether this browser gave a WebGL context. */
  drawn;
  #page;
  #canvas;
  #afterFrame;
  #started = false;
  #owed = 0;
  #scheduled = false;
  #lastTime = performance.now();

  /**
   * @param {Page} page
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} afterFrame
   */
  constructor(page, canvas, afterFrame) {
    this.#page = page;
    this.#canvas = canvas;
    this.#afterFrame = afterFrame;
    this.drawn = page.startGraphics(`#${canvas.id}`);
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // asks the browser to restore it
      page.stopGraphics();
    });
    canvas.addEventListener('webglcontextrestored', () => {
      page.startGraphics(`#${canvas.id}`);
      this.wake();
    });
    // Without WebGL the canvas has no size, and it is the text that an embed must fit.
    new ResizeObserver(() => this.wake()).observe(this.drawn ? canvas : document.body);
    this.#watchPixelRatio();
  }

  get idle() {
    return !this.#scheduled;
  }

  /** No frame is drawn before this. */
  start() {
    this.#started = true;
    this.wake();
  }

  wake() {
    if (!this.#started) return;
    this.#owed = framesAfterChange;
    this.#schedule();
  }

  /** Draws at once, for what a browser allows only during the user's gesture: the keyboard, the clipboard. */
  flush() {
    for (let i = 0; i < framesAfterChange; i++) this.#frame();
    this.wake();
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#owed--;
      this.#frame();
      if (this.#page.busy()) this.#owed = framesAfterChange;
      if (this.#owed > 0) this.#schedule();
    });
  }

  #frame() {
    const canvas = this.#canvas;
    const { width, height } = this.drawn ? canvas.getBoundingClientRect() : undrawnSize;
    if (width < 1 || height < 1) return;
    const ratio = Math.min(devicePixelRatio, longestSide / Math.max(width, height));
    const across = Math.max(1, Math.round(width * ratio));
    const down = Math.max(1, Math.round(height * ratio));
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const now = performance.now();
    this.#page.frame(width, height, ratio, (now - this.#lastTime) / 1000);
    this.#lastTime = now;
    this.frames++;
    this.#afterFrame();
  }

  // A window moved to another screen changes its ratio but not its size.
  #watchPixelRatio() {
    const changed = () => {
      this.wake();
      this.#watchPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, { once: true });
  }
}
