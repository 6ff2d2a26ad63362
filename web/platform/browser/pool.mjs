// Runs requests in a few workers, the most urgent first.

/** @import { Reply } from '../../js/runner.mjs' */
/** @typedef {{ticket: number, request: string | File, priority: number}} Order */
/** @typedef {{worker: Worker, orders: Map<number, Order>}} Seat */
/** @typedef {Omit<Reply, 'json'> & {json: string | Uint8Array}} Answer */

const workerFailed = JSON.stringify({
  error: {
    code: 'worker_failed',
    args: {},
    path: '',
    message: 'The search stopped unexpectedly. Your settings are as you left them.',
  },
});

const outOfMemory = /^\{"version":\d+,"error":\{"code":"out_of_memory"/;

/** Leaves a core for drawing, but has two workers even on a small machine. A page may hold many frames: each has one. */
export const poolSize = () => (parent === window ? Math.min(4, Math.max(2, navigator.hardwareConcurrency - 1)) : 1);

/**
 * The priority of what a worker is running; Infinity if it is idle.
 * @param {Seat} seat
 */
const running = (seat) => Math.min(...Array.from(seat.orders.values(), (order) => order.priority));

const byUrgency = (/** @type {Order} */ a, /** @type {Order} */ b) => a.priority - b.priority;

export class Pool {
  /** @type {Seat[]} */
  #seats = [];
  /** @type {Order[]} */
  #waiting = [];
  /** @type {Set<number>} The tickets that wait for a promise. */
  #promised = new Set();
  /** @type {Map<number, (json: string) => void>} Who waits for the outline with this ticket. */
  #outlines = new Map();
  #lastTicket = 0;
  #start;
  #size;
  #onReply;

  /**
   * @param {() => Worker} start
   * @param {number} size the most workers; all but the first start when they are needed
   * @param {(reply: Answer) => void} onReply
   */
  constructor(start, size, onReply) {
    this.#start = start;
    this.#size = size;
    this.#onReply = (/** @type {Answer} */ reply) => {
      const waiter = this.#outlines.get(reply.ticket);
      if (this.#outlines.delete(reply.ticket)) waiter?.(String(reply.json));
      else onReply(reply);
    };
    this.#addSeat();
  }

  get idle() {
    return this.#promised.size === 0 && this.#seats.every((seat) => seat.orders.size === 0);
  }

  /**
   * @param {Order['request']} request
   * @param {number} priority lower runs first
   */
  submit(request, priority) {
    const ticket = ++this.#lastTicket;
    this.#waiting.push({ ticket, request, priority });
    this.#waiting.sort(byUrgency);
    this.#dispatch();
    return ticket;
  }

  /**
   * As JSON, an ONNX file without its weights, or the error.
   * @param {File} file
   * @returns {Promise<string>}
   */
  outline(file) {
    // Before any search, which may last.
    return new Promise((resolve) => this.#outlines.set(this.submit(file, -1), resolve));
  }

  /**
   * A ticket whose reply needs no worker.
   * @param {Promise<Answer['json']>} promise
   */
  answer(promise) {
    const ticket = ++this.#lastTicket;
    this.#promised.add(ticket);
    void promise.then((json) => {
      if (this.#promised.delete(ticket)) this.#onReply({ ticket, done: true, progress: 1, json });
    });
    return ticket;
  }

  /** @param {number} ticket */
  cancel(ticket) {
    this.#promised.delete(ticket);
    this.#waiting = this.#waiting.filter((order) => order.ticket !== ticket);
    for (const { worker, orders } of this.#seats) {
      if (orders.delete(ticket)) worker.postMessage({ cancel: ticket });
    }
    this.#dispatch();
  }

  // An order goes to an idle worker or a new one, or else interrupts the least urgent work if it is more urgent.
  #dispatch() {
    while (this.#waiting.length > 0) {
      const order = this.#waiting[0];
      const full = this.#seats.length >= this.#size;
      if (!full && this.#seats.every((seat) => seat.orders.size > 0)) this.#addSeat();
      const seat = this.#seats.reduce((best, other) => (running(other) > running(best) ? other : best));
      if (running(seat) <= order.priority) return;
      this.#waiting.shift();
      seat.orders.set(order.ticket, order);
      seat.worker.postMessage(order);
    }
  }

  #addSeat() {
    /** @type {Seat} */
    const seat = { worker: this.#start(), orders: new Map() };
    seat.worker.onmessage = ({ data }) => this.#receive(seat, data);
    seat.worker.onerror = () => this.#retire(seat);
    this.#seats.push(seat);
  }

  /**
   * @param {Seat} seat
   * @param {Reply} reply
   */
  #receive(seat, reply) {
    if (!seat.orders.has(reply.ticket)) return;
    if (reply.done) seat.orders.delete(reply.ticket);
    // A WebAssembly memory never shrinks, so only a new worker gives it back.
    if (outOfMemory.test(reply.json)) this.#dismiss(seat);
    this.#onReply(reply);
    this.#dispatch();
  }

  /**
   * Ends a worker. Its orders start again in another.
   * @param {Seat} seat
   */
  #dismiss(seat) {
    seat.worker.terminate();
    this.#seats = this.#seats.filter((other) => other !== seat);
    this.#waiting = [...seat.orders.values(), ...this.#waiting].sort(byUrgency);
    seat.orders.clear();
  }

  /**
   * Fails the order that a dead worker was running.
   * @param {Seat} seat
   */
  #retire(seat) {
    const [failed] = [...seat.orders.values()].sort(byUrgency);
    seat.orders.delete(failed?.ticket);
    this.#dismiss(seat);
    if (failed) this.#onReply({ ticket: failed.ticket, done: true, progress: 1, json: workerFailed });
    this.#dispatch();
  }
}
