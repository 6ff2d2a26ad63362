// The explorer's side of <loopnest-explorer>: it obeys the element's orders, and tells it the state and the height.

/** @import { Page } from './loopnest-ui.mjs' */

/**
 * The element's attributes; null for one that was removed.
 * @typedef {Partial<Record<'panels' | 'locked' | 'lesson' | 'lang' | 'theme', string | null>>} Options
 */
/**
 * Opens a link or a state, if one is given, and lays the options over it. Each order gets one answer.
 * @typedef {{link?: string, json?: string, options?: Options}} Order
 */
/**
 * @typedef {{kind: 'answer', state: string, error?: {message: string}}
 *   | {kind: 'change', state: string}
 *   | {kind: 'height', pixels: number}} News
 */

// Beyond this an embed scrolls, since a canvas cannot be of any size.
const tallest = 4000;

export const isGuest = parent !== window && window.name === 'loopnest-explorer';

/**
 * @param {Record<string, any>} state
 * @param {Options} options
 */
function withOptions(state, { panels, locked, lesson, lang, theme }) {
  const { view } = state;
  const embed = (view.embed ??= {});
  if (panels !== undefined) embed.panels = panels?.match(/[^\s,]+/g) ?? [];
  if (locked !== undefined) embed.locked = locked !== null && locked !== 'false';
  embed.frame = !embed.panels?.length;
  if (lang !== undefined) view.language = lang ? (/^zh\b/i.test(lang) ? 'zh' : 'en') : undefined;
  if (theme !== undefined) view.theme = theme?.toLowerCase() || undefined;
  if (lesson !== undefined) state.page = lesson === null ? 'explore' : 'lessons';
  if (lesson !== undefined && lesson !== view.lesson?.id) view.lesson = lesson ? { id: lesson } : undefined;
  return state;
}

export class Guest {
  #page;
  #port;
  #height = 0;

  /**
   * @param {Page} page
   * @param {() => void} onOrder
   */
  constructor(page, onOrder) {
    const { port1, port2 } = new MessageChannel();
    this.#page = page;
    this.#port = port1;
    port1.onmessage = ({ data }) => {
      const refusal = this.#obey(data);
      this.#tell({ kind: 'answer', state: page.state(), error: refusal ? JSON.parse(refusal).error : undefined });
      onOrder();
    };
    // Any page may embed the explorer, and only that page gets the port.
    parent.postMessage('loopnest-ready', '*', [port2]);
  }

  /** Call it on every edit. The state is read once the explorer has finished what it is doing. */
  changed() {
    queueMicrotask(() => this.#tell({ kind: 'change', state: this.#page.state() }));
  }

  /** @param {number} height */
  fit(height) {
    const pixels = Math.min(tallest, Math.ceil(height));
    if (pixels > 0 && pixels !== this.#height) this.#tell({ kind: 'height', pixels });
    this.#height = pixels;
  }

  /** @param {News} news */
  #tell(news) {
    this.#port.postMessage(news);
  }

  /**
   * Gives "" or the error as JSON.
   * @param {Order} order
   */
  #obey({ link, json, options }) {
    const page = this.#page;
    const open = () => (link === undefined ? (json === undefined ? '' : page.setState(json)) : page.openLink(link));
    const refusal = open();
    if (!options) return refusal;
    const optionRefusal = page.setState(JSON.stringify(withOptions(JSON.parse(page.state()), options)));
    // Applying the options took the message away, so it is brought back.
    return refusal ? open() : optionRefusal;
  }
}
