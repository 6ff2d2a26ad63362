// Mouse, touch, wheel and the few keys that the canvas takes. All other keys go to the mirror or to the browser.

/** @import { Devices } from './loopnest-ui.mjs' */
/** @import { Surface } from './surface.mjs' */

const wheelLinePixels = 32;

/**
 * @param {Devices} devices
 * @param {Surface} surface
 * @param {HTMLCanvasElement} canvas
 */
export function listen(devices, surface, canvas) {
  /**
   * @param {'pointerdown' | 'pointermove' | 'pointerup' | 'pointercancel' | 'pointerleave'} type
   * @param {(event: PointerEvent) => void} handle
   */
  const on = (type, handle) =>
    canvas.addEventListener(type, (event) => {
      if (!event.isPrimary) return;
      handle(event);
      surface.wake();
    });
  /** @param {PointerEvent} event */
  const move = (event) => devices.movePointer(event.clientX, event.clientY, event.pointerType === 'touch');

  on('pointermove', move);
  on('pointerdown', (event) => {
    if (event.button !== 0) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.focus();
    canvas.setPointerCapture(event.pointerId);
    move(event); // before the press, or the first tap would only hover
    devices.pressPointer(true);
  });
  on('pointerup', () => {
    devices.pressPointer(false);
    surface.flush();
  });
  on('pointercancel', () => {
    devices.removePointer();
    devices.pressPointer(false);
  });
  on('pointerleave', (event) => event.pointerType !== 'touch' && devices.removePointer());
  // The default would take the focus from a field that this very press gave it to.
  canvas.addEventListener('mousedown', (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  const wheel = (event) => {
    const embeddedAndUnused = window.parent !== window && !document.hasFocus();
    if (event.ctrlKey || embeddedAndUnused) return;
    event.preventDefault();
    devices.movePointer(event.clientX, event.clientY, false);
    devices.turnWheel(event.deltaY * [1, wheelLinePixels, innerHeight][event.deltaMode]);
    surface.wake();
  };
  addEventListener('wheel', wheel, { passive: false });

  addEventListener('keydown', (event) => {
    const shortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (shortcut || event.target instanceof HTMLInputElement || !devices.pressKey(event.key.toLowerCase())) return;
    event.preventDefault();
    surface.wake();
  });
}
