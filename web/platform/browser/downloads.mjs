// Reads the files that lie beside the explorer, and answers as a worker would.
import { readSiteFile } from './site.mjs';

/** @import { Reply } from '../../js/runner.mjs' */

// Names only: a path can come from a link, and must not lead out of the site.
const withinSite = /^[\p{L}\p{N}_-][\p{L}\p{N}_. -]*(\/[\p{L}\p{N}_-][\p{L}\p{N}_. -]*)*$/u;

/** @param {string} file */
async function bytesOrError(file) {
  const bytes = withinSite.test(file) ? await readSiteFile(file).catch(() => null) : null;
  const message = `Could not read ${file}. Check the connection, and that the file lies beside the explorer.`;
  return bytes ?? JSON.stringify({ error: { code: 'file_unavailable', args: { path: file }, path: '', message } });
}

export class Downloads {
  /** @type {Set<number>} */
  #open = new Set();
  // Negative, to stay apart from the pool's tickets.
  #lastTicket = 0;
  #onReply;

  /** @param {(reply: Omit<Reply, 'json'> & {json: string | Uint8Array}) => void} onReply */
  constructor(onReply) {
    this.#onReply = onReply;
  }

  get idle() {
    return this.#open.size === 0;
  }

  /** @param {string} path */
  fetch(path) {
    const ticket = --this.#lastTicket;
    this.#open.add(ticket);
    void bytesOrError(path).then((json) => {
      if (this.#open.delete(ticket)) this.#onReply({ ticket, done: true, progress: 1, json });
    });
    return ticket;
  }

  /** @param {number} ticket */
  cancel(ticket) {
    this.#open.delete(ticket);
  }
}
