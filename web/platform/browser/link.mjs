// The explorer's state in the address bar.

// Safari allows 100 history writes in 30 seconds.
const quietMs = 350;

export class AddressBar {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {(fragment: string) => void} onChange hears of an address that the user changed */
  constructor(onChange) {
    addEventListener('hashchange', () => {
      this.#forget();
      onChange(this.fragment);
    });
  }

  get fragment() {
    return location.hash.slice(1);
  }

  get pending() {
    return this.#timer !== undefined;
  }

  /** @param {string} fragment */
  linkTo(fragment) {
    return `${location.href.split('#')[0]}#${fragment}`;
  }

  /** @param {string} fragment */
  show(fragment) {
    this.#forget();
    this.#timer = setTimeout(() => {
      this.#forget();
      try {
        history.replaceState(null, '', this.linkTo(fragment));
      } catch {
        // A sandboxed frame may not write history, and has no address bar to show the link in.
      }
    }, quietMs);
  }

  #forget() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
