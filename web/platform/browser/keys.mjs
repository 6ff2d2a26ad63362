// The few keys that go to the explorer itself, with or without a canvas. The mirror and the browser take the rest.

/** @import { Devices, Page } from './loopnest-ui.mjs' */

/**
 * @param {Page} page
 * @param {Devices} devices
 * @param {() => void} wake
 */
export function forwardKeys(page, devices, wake) {
  addEventListener('keydown', (event) => {
    // A field has its own Escape and its own undo.
    if (event.altKey || event.defaultPrevented || event.target instanceof HTMLInputElement) return;
    const letter = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : '';
    if (letter === 'z' || letter === 'y') {
      event.preventDefault();
      if (letter === 'y' || event.shiftKey) page.redo();
      else page.undo();
      wake();
    } else if (event.key === 'Escape') {
      devices.pressEscape();
      wake();
    }
  });
}
