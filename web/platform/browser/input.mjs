// Mouse, touch, wheel, and the few keys that neither the mirror nor the browser takes.
import { hasOwnUndo, isField } from './controls.mjs';

/** @import { Devices } from './loopnest-ui.mjs' */
/** @import { Surface } from './surface.mjs' */
/** @typedef {'tap' | 'scroll' | 'pass' | 'drag'} Gesture */

const tapSlop = 8;
const doubleTap = { ms: 300, pixels: 20 };
const wheelLinePixels = 32;
const glideDecayMs = 325;

const framed = parent !== window;
/** A frame leaves scrolling to the page around it until it is clicked or tapped. */
const mayScroll = () => !framed || document.hasFocus();

/**
 * GLFW's own listeners would take Tab and Backspace from the whole window, the wheel from the page around a frame, and
 * every swipe for a drag. So it hears only what `Input` passes on.
 * @param {Devices['GLFW']} glfw
 * @param {HTMLCanvasElement} canvas
 */
function removeListeners(glfw, canvas) {
  const onWindow = 'keydown keypress keyup blur gamepadconnected gamepaddisconnected';
  const onCanvas = 'touchstart touchmove touchend touchcancel wheel mousewheel drop dragover';
  const ofMouse = 'mousedown mousemove mouseup mouseenter mouseleave';
  const listeners = /** @type {EventListener[]} */ (Object.values(glfw).filter((value) => value instanceof Function));
  for (const listener of listeners) {
    for (const type of onWindow.split(' ')) removeEventListener(type, listener, true);
    for (const type of `${onCanvas} ${ofMouse}`.split(' ')) canvas.removeEventListener(type, listener, true);
  }
}

/**
 * Undo and Escape go to the explorer itself, with or without a canvas.
 * @param {Devices} devices
 * @param {() => void} wake
 */
export function forwardKeys(devices, wake) {
  addEventListener('keydown', (event) => {
    if (event.altKey || event.defaultPrevented || hasOwnUndo(event.target)) return;
    const letter = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : '';
    if (letter === 'z' || letter === 'y') {
      event.preventDefault();
      devices.pressUndo(letter === 'y' || event.shiftKey);
      wake();
    } else if (event.key === 'Escape' && !isField(event.target)) {
      devices.pressEscape();
      wake();
    }
  });
}

export class Input {
  #devices;
  #surface;
  #canvas;
  #onSlider;
  #unscrolled = 0;
  #glide = 0;
  #lastTap = { x: 0, y: 0, time: -Infinity };
  /**
   * A finger is a tap until it moves: then a vertical move scrolls, and a horizontal one drags. What a frame does
   * not scroll passes to the page around it.
   * @type {{down: PointerEvent, x: number, y: number, lastY: number, time: number, speed: number, kind: Gesture} | null}
   */
  #touch = null;
  /** @type {PointerEvent | null} */
  #pressed = null;

  /**
   * @param {Devices} devices
   * @param {Surface} surface
   * @param {HTMLCanvasElement} canvas
   * @param {(x: number, y: number) => boolean} onSlider
   */
  constructor(devices, surface, canvas, onSlider) {
    this.#devices = devices;
    this.#surface = surface;
    this.#canvas = canvas;
    this.#onSlider = onSlider;
  }

  /** Whether the pointer holds a slider. */
  get sliding() {
    return this.#pressed !== null && this.#onSlider(this.#pressed.clientX, this.#pressed.clientY);
  }

  /** Whether a swipe has run out, and the next tap would be a first one. */
  get resting() {
    return this.#glide === 0 && performance.now() - this.#lastTap.time > doubleTap.ms;
  }

  listen() {
    removeListeners(this.#devices.GLFW, this.#canvas);
    /**
     * @param {'pointerdown' | 'pointermove' | 'pointerup' | 'pointercancel' | 'pointerleave'} type
     * @param {(event: PointerEvent) => void} handle
     */
    const on = (type, handle) =>
      this.#canvas.addEventListener(type, (event) => {
        if (!event.isPrimary) return;
        handle(event);
        this.#surface.wake();
      });
    on('pointerdown', (event) => this.#down(event));
    on('pointermove', (event) => this.#move(event));
    on('pointerup', (event) => this.#up(event));
    on('pointercancel', () => this.#cancel());
    on('pointerleave', (event) => event.pointerType !== 'touch' && this.#devices.removePointer());
    this.#canvas.addEventListener('mousedown', (event) => {
      // The default would take the focus from a field that this very press gave it to.
      event.preventDefault();
      // Only this event counts clicks, by the system's own setting.
      this.#devices.countClick(event.detail > 1);
    });
    if (framed) this.#shareTouches();
    addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    addEventListener('keydown', (event) => this.#key(event));
  }

  #shareTouches() {
    this.#canvas.style.touchAction = 'pan-y pinch-zoom';
    const keep = (/** @type {TouchEvent} */ event) => {
      const kind = this.#touch?.kind;
      if (event.cancelable && (kind === 'scroll' || kind === 'drag')) event.preventDefault();
    };
    this.#canvas.addEventListener('touchmove', keep, { passive: false });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    this.#stopGlide();
    const { clientX: x, clientY: y } = event;
    if (event.pointerType === 'touch') {
      const last = this.#lastTap;
      const soon = event.timeStamp - last.time < doubleTap.ms;
      this.#devices.countClick(soon && Math.hypot(x - last.x, y - last.y) < doubleTap.pixels);
      this.#touch = { down: event, x, y, lastY: y, time: event.timeStamp, speed: 0, kind: 'tap' };
    } else {
      this.#canvas.setPointerCapture(event.pointerId);
      this.#press(event);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { clientX: x, clientY: y, timeStamp } = event;
    const touch = this.#touch;
    if (touch?.kind === 'tap' && Math.hypot(x - touch.x, y - touch.y) > tapSlop) {
      touch.kind = Math.abs(y - touch.y) > Math.abs(x - touch.x) ? 'scroll' : 'drag';
      if (touch.kind === 'drag') this.#press(touch.down);
    }
    if (touch?.kind === 'scroll') {
      const moved = mayScroll() && this.#scroll(touch.x, touch.y, touch.lastY - y);
      if (framed && !moved && touch.lastY === touch.y) touch.kind = 'pass';
      const speed = (touch.lastY - y) / Math.max(1, timeStamp - touch.time);
      Object.assign(touch, { speed: (speed + touch.speed) / 2, lastY: y, time: timeStamp });
    } else if (!touch || touch.kind === 'drag') {
      this.#point(event);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const touch = this.#touch;
    this.#touch = null;
    if (touch?.kind === 'scroll') {
      const stillMoving = event.timeStamp - touch.time < 100;
      if (stillMoving) this.#startGlide(touch.x, touch.y, touch.speed);
      return;
    }
    if (touch?.kind === 'tap') {
      this.#lastTap = { x: touch.x, y: touch.y, time: event.timeStamp };
      this.#press(touch.down);
    }
    // Letting go of a slider opens no keyboard and copies nothing, so its frames need not come all at once.
    const { sliding } = this;
    this.#release();
    if (!sliding) this.#surface.flush();
  }

  #cancel() {
    this.#touch = null;
    this.#devices.removePointer();
    this.#release();
  }

  /** @param {PointerEvent} event */
  #point(event) {
    this.#devices.pointWith(event.pointerType === 'touch');
    this.#devices.GLFW.onMousemove(event);
  }

  /**
   * The position goes first, or the first tap would only hover.
   * @param {PointerEvent} event
   */
  #press(event) {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.focus();
    this.#point(event);
    this.#devices.GLFW.onMouseButtonDown(event);
    this.#pressed = event;
  }

  // The event that ends a press may name another button, or none.
  #release() {
    if (this.#pressed) this.#devices.GLFW.onMouseButtonUp(this.#pressed);
    this.#pressed = null;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (event.ctrlKey || !mayScroll() || event.target instanceof HTMLTextAreaElement) return;
    const pixels = event.deltaY * [1, wheelLinePixels, innerHeight][event.deltaMode];
    if (this.#scroll(event.clientX, event.clientY, pixels)) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const shortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (shortcut || event.defaultPrevented || isField(event.target)) return;
    const screen = innerHeight * 0.85;
    /** @type {Record<string, number | undefined>} */
    const pixelsByKey = { ArrowDown: 48, ArrowUp: -48, PageDown: screen, PageUp: -screen, End: 1e6, Home: -1e6 };
    const pixels = pixelsByKey[event.key];
    // That point is among the results in every layout.
    if (pixels && this.#scroll(innerWidth * 0.6, innerHeight * 0.4, pixels)) event.preventDefault();
  }

  /**
   * Says whether anything under the point can move that way.
   * @param {number} x
   * @param {number} y
   * @param {number} pixels
   */
  #scroll(x, y, pixels) {
    // ImGui scrolls by whole pixels, and a trackpad by fractions.
    const whole = Math.trunc(this.#unscrolled + pixels);
    this.#unscrolled += pixels - whole;
    this.#surface.wake();
    return whole === 0 || this.#devices.scroll(x, y, whole);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} speed in pixels a millisecond
   */
  #startGlide(x, y, speed) {
    let last = performance.now();
    const step = () => {
      const elapsed = performance.now() - last;
      last += elapsed;
      speed *= Math.exp(-elapsed / glideDecayMs);
      const moving = Math.abs(speed) > 0.05 && this.#scroll(x, y, speed * elapsed);
      this.#glide = moving ? requestAnimationFrame(step) : 0;
    };
    this.#glide = requestAnimationFrame(step);
  }

  #stopGlide() {
    cancelAnimationFrame(this.#glide);
    this.#glide = 0;
  }
}
