// Starts the explorer, and joins it to the browser's input, address bar, workers and screen readers.
import { setText } from './controls.mjs';
import {
  acceptDropsAndPastes,
  chooseFiles,
  copyText,
  download,
  readingFiles,
  saveFile,
  savePicture,
} from './files.mjs';
import { Guest, isGuest } from './guest.mjs';
import { forwardKeys, Input } from './input.mjs';
import { AddressBar } from './link.mjs';
import createUi from './loopnest-ui.mjs';
import { Mirror } from './mirror.mjs';
import { Pool, poolSize } from './pool.mjs';
import { startWorker } from './site.mjs';
import { store, stored } from './storage.mjs';
import { Surface } from './surface.mjs';

/** @import { OpenedFile } from './loopnest-ui.mjs' */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

async function start() {
  const canvas = /** @type {HTMLCanvasElement} */ (byId('canvas'));
  const darkScheme = matchMedia('(prefers-color-scheme: dark)');
  // The first worker loads the core while the page loads its own module.
  const pool = new Pool(startWorker, poolSize(), ({ ticket, done, progress, json }) => {
    page.reply(ticket, done, progress, json);
    surface.wake();
  });
  const ui = await createUi({ canvas });

  /** @param {OpenedFile[]} files */
  const openFiles = (files) => {
    page.openFiles(files);
    surface.wake();
  };
  const addressBar = new AddressBar((fragment, visited) => {
    if (visited) page.returnTo(fragment);
    else page.openLink(fragment);
    surface.wake();
  });
  const page = new ui.Page({
    submit: (request, priority) => pool.submit(request, priority),
    cancel: (ticket) => pool.cancel(ticket),
    leaveLink: () => addressBar.leave(),
    showLink: (fragment) => (guest ? guest.changed() : addressBar.show(fragment)),
    linkTo: (fragment) => addressBar.linkTo(fragment),
    openPage: (fragment) => void open(addressBar.linkTo(fragment), '_blank', 'noopener'),
    copyText,
    prefersDark: () => darkScheme.matches,
    language: () => navigator.language,
    stored,
    store,
    fetch: (path) => pool.answer(download(path).then((bytes) => bytes ?? ui.unavailableFile(path))),
    saveFile,
    savePicture,
    chooseFile: () => chooseFiles(pool, openFiles),
  });
  const mirror = new Mirror(
    byId('mirror'),
    byId('live'),
    (id, kind, text) => {
      page.act(id, kind, text);
      // The very next key must find the focus where an arrow has moved it.
      if (kind === 'next' || kind === 'previous') surface.flush();
      else surface.wake();
    },
    (id) => page.text(id),
  );
  const surface = new Surface(page, canvas, () => {
    // The mirror is half of a frame's work, and nobody reads it during a drag. It catches up at the end.
    const elements = input.sliding ? null : page.changedElements();
    if (elements) {
      mirror.show(elements);
      document.title = page.text('app.title');
      document.documentElement.lang = page.text('app.lang');
      setText(byId('skip'), page.text('platform.skip'));
      byId('skip').hidden = parent !== window || !mirror.results;
      setText(byId('notice'), page.text('platform.no_webgl'));
    }
    if (mirror.elements.length === 0) return;
    const view = surface.drawn ? 'canvas' : 'text';
    if (document.body.dataset.view !== view) document.body.dataset.view = view;
    guest?.fit(surface.drawn ? page.contentHeight() : byId('stage').offsetHeight);
    canvas.style.cursor = ui.cursor();
    const theme = page.dark() ? 'dark' : 'light';
    if (document.documentElement.dataset.theme !== theme) document.documentElement.dataset.theme = theme;
  });
  /** @type {Input} */
  const input = new Input(ui, surface, canvas, (x, y) => mirror.focusedSliderAt(x, y));
  const show = () => surface.start();
  // In the custom element, nothing is drawn or searched before the element has said what to show.
  const guest = isGuest ? new Guest(page, show) : undefined;

  byId('skip').onclick = () => mirror.results?.focus();
  if (surface.drawn) input.listen();
  forwardKeys(ui, () => surface.wake());
  // A drop on someone's notes should not replace what they embedded.
  if (parent === window) acceptDropsAndPastes(pool, openFiles);
  darkScheme.addEventListener('change', () => surface.wake());
  if (addressBar.fragment) page.openLink(addressBar.fragment);
  if (!guest) show();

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
    /** The bytes that the page's own module has allocated and not freed. */
    heapBytes: () => ui.heapBytes(),
    /** Whether the page is at rest: no search running, no frame to draw, and the link and live region up to date. */
    settled: () =>
      pool.idle && surface.idle && !addressBar.pending && !mirror.pending && input.resting && !readingFiles(),
  };
}

try {
  Object.assign(window, { loopnest: await start() });
  dispatchEvent(new Event('loopnest-ready'));
} catch (error) {
  document.body.dataset.view = 'failed';
  throw error;
}
