// Which of a page's embeds are awake. Each costs a WebGL context, and a browser allows 16, or 8 on a phone.

/**
 * @typedef {object} Seat
 * @property {HTMLElement} element
 * @property {() => void} wake
 * @property {() => void} sleep
 * @property {() => boolean} asked whether the page waits for an answer from it
 */

// One more may wake out of sight, to answer the page.
const mostAwake = 6;
// An embed that is only scrolled past does not start.
const lingerMs = 150;

/** @param {Seat} seat */
function distanceFromMiddle({ element }) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.max(0, top - innerHeight / 2, innerHeight / 2 - bottom);
}

export class Roster {
  /** @type {Map<Element, Seat>} */
  #seats = new Map();
  /** @type {Set<Element>} */
  #near = new Set();
  /** @type {Seat[]} */
  #awake = [];
  /** @type {Seat | undefined} */
  #chosen;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #observer = new IntersectionObserver((entries) => this.#moved(entries), {
    rootMargin: '200px',
    threshold: [0, 0.5, 1],
  });

  /** @param {Seat} seat */
  add(seat) {
    this.#seats.set(seat.element, seat);
    this.#observer.observe(seat.element);
  }

  /** @param {Seat} seat */
  remove(seat) {
    this.#seats.delete(seat.element);
    this.#near.delete(seat.element);
    this.#observer.unobserve(seat.element);
    this.#awake = this.#awake.filter((other) => other !== seat);
    seat.sleep();
    this.#moved([]);
  }

  /**
   * Wakes one that the reader asks for, where more are in view than may be awake.
   * @param {Seat} seat
   */
  use(seat) {
    this.#chosen = seat;
    this.review();
  }

  /** Wakes those in view and the next that is asked. The others stay awake for as long as there is room. */
  review() {
    const seats = [...this.#seats.values()];
    const inUse = (/** @type {Seat} */ seat) =>
      seat === this.#chosen || Boolean(seat.element.shadowRoot?.activeElement);
    const inView = seats
      .filter(({ element }) => this.#near.has(element))
      .sort((a, b) => Number(inUse(b)) - Number(inUse(a)) || distanceFromMiddle(a) - distanceFromMiddle(b))
      .slice(0, mostAwake);
    const asked = [...this.#awake, ...seats].find((seat) => seat.asked() && !inView.includes(seat));
    const kept = [...new Set([...inView, ...this.#awake])].filter((seat) => seat !== asked).slice(0, mostAwake);
    const before = this.#awake;
    this.#awake = asked ? [...kept, asked] : kept;
    for (const seat of before) if (!this.#awake.includes(seat)) seat.sleep();
    for (const seat of this.#awake) if (!before.includes(seat)) seat.wake();
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #moved(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#near.add(target);
      else this.#near.delete(target);
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.review(), lingerMs);
  }
}
