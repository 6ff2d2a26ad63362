// What a worker does: one slice of its most urgent job at a time, so that it hears "cancel" between slices.

/** @import { Core, Job } from './loopnest-core.mjs' */

/** @typedef {{ticket: number, request: string, priority: number}} Order */
/** @typedef {{ticket: number, done: boolean, progress: number, json: string}} Reply */

const reportEveryMs = 100;

export class Runner {
  /** @type {(Order & {job?: Job, reported: number})[]} */
  #orders = [];
  #reply;

  /** @param {(reply: Reply) => void} reply */
  constructor(reply) {
    this.#reply = reply;
  }

  get idle() {
    return this.#orders.length === 0;
  }

  /** @param {Order} order */
  add(order) {
    this.#orders.push({ ...order, reported: performance.now() });
    this.#orders.sort((a, b) => a.priority - b.priority);
  }

  /** @param {number} ticket */
  drop(ticket) {
    this.#orders.find((order) => order.ticket === ticket)?.job?.delete();
    this.#orders = this.#orders.filter((order) => order.ticket !== ticket);
  }

  /** @param {Core} core */
  slice(core) {
    if (this.idle) return;
    const order = this.#orders[0];
    const job = (order.job ??= new core.Job(order.request));
    const done = job.advance();
    if (done || performance.now() - order.reported >= reportEveryMs) {
      this.#reply({ ticket: order.ticket, done, progress: done ? 1 : job.progress(), json: job.json() });
      order.reported = performance.now();
    }
    if (done) this.drop(order.ticket);
  }
}
