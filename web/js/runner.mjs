// What a worker does: one slice of its most urgent job at a time, so that it hears "cancel" between slices.

/** @import { Core, Job } from './loopnest-core.mjs' */

/** @typedef {{ticket: number, request: string, priority: number}} Order */
/** @typedef {{ticket: number, done: boolean, progress: number, json: string}} Reply */
/** @typedef {Order & {job?: Job, module?: Core, waiting?: boolean, reportAt: number}} Work */

const reportEveryMs = 100;
// The most urgent jobs give their first best so far sooner, so that it is on screen within 100 ms of the edit. Most end
// before then, and never show an unfinished answer.
const firstUrgentReportMs = 25;

export class Runner {
  /** @type {Work[]} */
  #orders = [];
  #reply;
  #moduleFor;
  #wake;

  /**
   * @param {(reply: Reply) => void} reply
   * @param {(json: string) => Promise<Core | undefined> | undefined} moduleFor see modules.mjs
   * @param {() => void} wake called when an order that waited for its module can go on
   */
  constructor(reply, moduleFor, wake) {
    this.#reply = reply;
    this.#moduleFor = moduleFor;
    this.#wake = wake;
  }

  get idle() {
    return this.#orders.every((order) => order.waiting);
  }

  /** @param {Order} order */
  add(order) {
    const reportAt = performance.now() + (order.priority === 0 ? firstUrgentReportMs : reportEveryMs);
    this.#orders.push({ ...order, reportAt });
    this.#orders.sort((a, b) => a.priority - b.priority);
  }

  /** @param {number} ticket */
  drop(ticket) {
    this.#orders.find((order) => order.ticket === ticket)?.job?.delete();
    this.#orders = this.#orders.filter((order) => order.ticket !== ticket);
  }

  /** @param {Core} core */
  slice(core) {
    const order = this.#orders.find(({ waiting }) => !waiting);
    if (!order) return;
    const job = (order.job ??= new (order.module ?? core).Job(order.request));
    const done = job.advance();
    if (!done && performance.now() < order.reportAt) return;
    const reply = { ticket: order.ticket, done, progress: job.progress(), json: job.json() };
    const module = done && !order.module && this.#moduleFor(reply.json);
    if (module) {
      void this.#handOver(order, module, reply);
      return;
    }
    this.#reply(reply);
    order.reportAt = performance.now() + reportEveryMs;
    if (done) this.drop(order.ticket);
  }

  /**
   * The other orders run while the module loads.
   * @param {Work} order
   * @param {Promise<Core | undefined>} module
   * @param {Reply} refusal
   */
  async #handOver(order, module, refusal) {
    order.job?.delete();
    Object.assign(order, { job: undefined, waiting: true });
    Object.assign(order, { module: await module, waiting: false });
    if (!order.module && this.#orders.includes(order)) {
      this.#reply(refusal);
      this.drop(order.ticket);
    }
    this.#wake();
  }
}
