// Starts the explorer, and joins it to the browser's input, address bar, workers and screen readers.
import { setText } from './controls.mjs';
import { Input } from './input.mjs';
import { AddressBar } from './link.mjs';
import createUi from './loopnest-ui.mjs';
import { Mirror } from './mirror.mjs';
import { Pool, poolSize, startWorker } from './pool.mjs';
import { Surface } from './surface.mjs';

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

async function start() {
  const canvas = /** @type {HTMLCanvasElement} */ (byId('canvas'));
  const darkScheme = matchMedia('(prefers-color-scheme: dark)');
  // The first worker loads the core while the page loads its own module.
  const pool = new Pool(startWorker, poolSize(), ({ ticket, done, progress, json }) => {
    page.reply(ticket, done, progress, json);
    surface.wake();
  });
  const ui = await createUi();

  const addressBar = new AddressBar((fragment) => {
    page.openLink(fragment);
    surface.wake();
  });
  const page = new ui.Page({
    submit: (request, priority) => pool.submit(request, priority),
    cancel: (ticket) => pool.cancel(ticket),
    showLink: (fragment) => addressBar.show(fragment),
    linkTo: (fragment) => addressBar.linkTo(fragment),
    copyText: (text) => void copy(text),
    prefersDark: () => darkScheme.matches,
  });
  const mirror = new Mirror(
    byId('mirror'),
    byId('live'),
    (id, kind, text) => {
      page.act(id, kind, text);
      surface.wake();
    },
    (id) => page.text(id),
  );
  const surface = new Surface(page, canvas, () => {
    const elements = page.changedElements();
    if (elements) {
      mirror.show(elements);
      document.title = page.text('app.title');
      setText(byId('notice'), page.text('platform.no_webgl'));
    }
    canvas.style.cursor = ui.cursor();
    const theme = page.dark() ? 'dark' : 'light';
    if (document.documentElement.dataset.theme !== theme) document.documentElement.dataset.theme = theme;
  });
  const input = new Input(ui, surface, canvas);

  if (surface.drawn) input.listen();
  darkScheme.addEventListener('change', () => surface.wake());
  if (addressBar.fragment) page.openLink(addressBar.fragment);
  document.body.dataset.view = surface.drawn ? 'canvas' : 'text';
  surface.wake();

  return {
    /** The explorer's state, as in a link or a saved file. */
    state: () => JSON.parse(page.state()),
    /**
     * A state that cannot be read changes nothing, and throws an Error whose `cause` has its code, args and path.
     * @param {object} state
     */
    setState(state) {
      const refusal = page.setState(JSON.stringify(state) ?? '');
      surface.wake();
      if (!refusal) return;
      const { error } = JSON.parse(refusal);
      throw new Error(error.message, { cause: error });
    },
    /** Every control and figure on the page, with its box. */
    elements: () => structuredClone(mirror.elements),
    /** How many frames have been drawn. */
    frames: () => surface.frames,
    /** Whether the page is at rest: no search running, no frame to draw, and the link and live region up to date. */
    settled: () => pool.idle && surface.idle && !addressBar.pending && !mirror.pending && !input.gliding,
  };
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP and most frames have no clipboard: let the user copy it.
    prompt('', text);
  }
}

try {
  Object.assign(window, { loopnest: await start() });
  dispatchEvent(new Event('loopnest-ready'));
} catch (error) {
  byId('splash-text').textContent =
    'The explorer could not start. Check the connection and reload, in a recent browser.';
  throw error;
}
