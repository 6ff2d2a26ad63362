// The canvas: its size in device pixels, its WebGL context, and frames only while something changes.

/** @import { Page } from './loopnest-ui.mjs' */

// ImGui needs a few frames to settle a layout or show a pop-up.
const framesAfterChange = 3;
// In device pixels. A tall embed on a phone would pass what WebGL can draw.
const longestSide = 8192;
/** @type {WebGLContextAttributes} ImGui smooths its own edges. */
const contextAttributes = { alpha: false, depth: false, antialias: false, powerPreference: 'low-power' };

export class Surface {
  frames = 0;
  #context;
  #page;
  #canvas;
  #afterFrame;
  #started = false;
  #owed = 0;
  #scheduled = false;

  /**
   * @param {Page} page
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} afterFrame
   */
  constructor(page, canvas, afterFrame) {
    this.#page = page;
    this.#canvas = canvas;
    this.#afterFrame = afterFrame;
    // GLFW takes this context over, and is not started without one.
    this.#context = canvas.getContext('webgl2', contextAttributes);
    if (this.drawn) page.openWindow();
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // asks the browser to restore it
      page.setDrawing(false);
    });
    canvas.addEventListener('webglcontextrestored', () => this.wake());
    // Without WebGL the canvas has no size, and it is the text that an embed must fit.
    new ResizeObserver(() => this.wake()).observe(this.drawn ? canvas : document.body);
    this.#watchPixelRatio();
  }

  /** Whether this browser gave a WebGL context. Without one the explorer still lays itself out, for the mirror. */
  get drawn() {
    return this.#context !== null;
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
    if (this.#context) {
      const { width, height } = this.#canvas.getBoundingClientRect();
      if (width < 1 || height < 1) return;
      const ratio = Math.min(devicePixelRatio, longestSide / Math.max(width, height));
      const pixels = (/** @type {number} */ side) => Math.max(1, Math.round(side * ratio));
      this.#page.resize(pixels(width), pixels(height), ratio);
      this.#page.setDrawing(!this.#context.isContextLost());
    }
    this.#page.frame();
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
