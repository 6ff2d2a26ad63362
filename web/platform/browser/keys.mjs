// The few keys that go to the explorer itself, with or without a canvas. The mirror and the browser take the rest.
import { hasOwnUndo, isField } from './controls.mjs';

/** @import { Devices } from './loopnest-ui.mjs' */

/**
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
