import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Pool } from '../../web/platform/browser/pool.mjs';

function makePool(size) {
  const workers = [];
  const replies = [];
  const start = () => {
    const worker = {
      inbox: [],
      postMessage: (message) => worker.inbox.push(message.request ?? message),
      terminate: () => (worker.terminated = true),
      say: (ticket, done) => worker.onmessage({ data: { ticket, done, progress: 0.5, json: '{}' } }),
    };
    workers.push(worker);
    return worker;
  };
  const pool = new Pool(start, size, (reply) => replies.push(reply));
  return { pool, workers, replies, inboxes: () => workers.map((worker) => worker.inbox) };
}

test('requests spread over the workers, and the rest wait in order of priority', () => {
  const { pool, workers, inboxes } = makePool(2);
  const first = pool.submit('a', 0);
  assert.equal(workers.length, 1);
  pool.submit('b', 0);
  pool.submit('late', 2);
  pool.submit('soon', 1);
  assert.deepEqual(inboxes(), [['a'], ['b']]);
  workers[0].say(first, true);
  assert.deepEqual(inboxes(), [['a', 'soon'], ['b']]);
});

test('an urgent request interrupts the least urgent work', () => {
  const { pool, inboxes } = makePool(2);
  pool.submit('a', 1);
  pool.submit('b', 2);
  pool.submit('urgent', 0);
  assert.deepEqual(inboxes(), [['a'], ['b', 'urgent']]);
});

test('nothing is heard of a cancelled request, running or waiting', () => {
  const { pool, workers, replies, inboxes } = makePool(1);
  const running = pool.submit('a', 0);
  pool.cancel(pool.submit('b', 0));
  assert.equal(pool.idle, false);
  pool.cancel(running);
  workers[0].say(running, true);
  assert.deepEqual(inboxes(), [['a', { cancel: running }]]);
  assert.deepEqual(replies, []);
  assert.equal(pool.idle, true);
});

test('a worker that dies fails the request it ran, and a new one takes over the others', () => {
  const { pool, workers, replies } = makePool(1);
  pool.submit('interrupted', 1);
  const fatal = pool.submit('fatal', 0);
  workers[0].onerror();
  assert.equal(workers[0].terminated, true);
  assert.deepEqual(
    replies.map(({ ticket, done, json }) => [ticket, done, JSON.parse(json).error.code]),
    [[fatal, true, 'worker_failed']],
  );
  assert.deepEqual(workers[1].inbox, ['interrupted']);
});

test('a worker that cannot start is not restarted without work for it', () => {
  const { workers } = makePool(2);
  workers[0].onerror();
  assert.equal(workers.length, 1);
});
