// A worker of the pool. Whatever it throws reaches the pool as an error event, and the pool replaces it.
/* global FileReaderSync */
import createCore from './loopnest-core.mjs';
import { moduleFor, outline } from './modules.mjs';
import { Runner } from './runner.mjs';

const loading = createCore();
const runner = new Runner((reply) => postMessage(reply), moduleFor, takeTurn);
// A message to oneself lets waiting messages in, without the 4 ms that setTimeout would add to every slice.
const turns = new MessageChannel();
let turnPending = false;

function takeTurn() {
  if (turnPending || runner.idle) return;
  turnPending = true;
  turns.port2.postMessage(null);
}

/**
 * Only a worker may read a part of a file and wait for it, as the reader needs to.
 * @param {number} ticket
 * @param {File} file
 */
async function skim(ticket, file) {
  const reader = new FileReaderSync();
  const json = await outline(await loading, file.name, (offset, length) => {
    return new Uint8Array(reader.readAsArrayBuffer(file.slice(offset, offset + length)));
  });
  postMessage({ ticket, done: true, progress: 1, json });
}

addEventListener('message', ({ data }) => {
  if ('cancel' in data) runner.drop(data.cancel);
  else if (data.request instanceof File) skim(data.ticket, data.request).catch(reportError);
  else runner.add(data);
  takeTurn();
});

loading.then((core) => {
  turns.port1.onmessage = () => {
    turnPending = false;
    runner.slice(core);
    takeTurn();
  };
}, reportError);
