// A worker of the pool. Whatever it throws reaches the pool as an error event, and the pool replaces it.
import createCore from './loopnest-core.mjs';
import { moduleFor } from './modules.mjs';
import { Runner } from './runner.mjs';

const runner = new Runner((reply) => postMessage(reply), moduleFor, takeTurn);
// A message to oneself lets waiting messages in, without the 4 ms that setTimeout would add to every slice.
const turns = new MessageChannel();
let turnPending = false;

function takeTurn() {
  if (turnPending || runner.idle) return;
  turnPending = true;
  turns.port2.postMessage(null);
}

addEventListener('message', ({ data }) => {
  if ('cancel' in data) runner.drop(data.cancel);
  else runner.add(data);
  takeTurn();
});

createCore().then((core) => {
  turns.port1.onmessage = () => {
    turnPending = false;
    runner.slice(core);
    takeTurn();
  };
}, reportError);
