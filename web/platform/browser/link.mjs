// The explorer's state in the address bar, and in the browser's history.

// Safari allows 100 history writes in 30 seconds.
const quietMs = 350;
// Browsers drop addresses of 1 or 2 MB. A longer link is kept in the history entry alone, where a reload finds it.
const longestAddress = 900_000;

export class AddressBar {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #unwritten = '';
  #leaving = false;

  /**
   * @param {(fragment: string, visited: boolean) => void} onChange hears of an address that the user changed, and
   *   whether they went back or forward to one that the explorer wrote
   */
  constructor(onChange) {
    addEventListener('popstate', () => {
      this.#forget();
      onChange(this.fragment, typeof history.state?.link === 'string');
    });
  }

  /** @returns {string} */
  get fragment() {
    return location.hash.slice(1) || (history.state?.link ?? '');
  }

  get pending() {
    return this.#timer !== undefined;
  }

  /** @param {string} fragment */
  linkTo(fragment) {
    return `${location.href.split('#')[0]}#${fragment}`;
  }

  /** Leaves what was last shown behind as an entry of its own. A frame adds nothing to its host's history. */
  leave() {
    if (parent !== window) return;
    if (this.pending) this.#write('replaceState');
    this.#leaving = true;
  }

  /** @param {string} fragment */
  show(fragment) {
    this.#forget();
    this.#unwritten = fragment;
    if (this.#leaving) this.#write('pushState');
    else this.#timer = setTimeout(() => this.#write('replaceState'), quietMs);
    this.#leaving = false;
  }

  /** @param {'pushState' | 'replaceState'} how */
  #write(how) {
    this.#forget();
    const long = this.#unwritten.length > longestAddress;
    try {
      history[how]({ link: long ? this.#unwritten : '' }, '', this.linkTo(long ? '' : this.#unwritten));
    } catch {
      // A sandboxed frame may not write history, and has no address bar to show the link in.
    }
  }

  #forget() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
