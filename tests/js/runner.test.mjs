import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Runner } from '../../web/js/runner.mjs';

/** A runner whose jobs take three slices of 60 ms on a mock clock. */
function makeRunner(t, moduleFor = () => undefined) {
  let now = 0;
  t.mock.method(performance, 'now', () => now);
  const log = [];
  class Job {
    slices = 0;
    constructor(name) {
      this.name = name;
    }
    advance() {
      now += 60;
      log.push(this.name);
      return ++this.slices === 3;
    }
    progress = () => this.slices / 3;
    json = () => `after ${this.slices}`;
    delete = () => log.push(`freed ${this.name}`);
  }
  const replies = [];
  const runner = new Runner(
    (reply) => replies.push(reply),
    moduleFor,
    () => log.push('woken'),
  );
  const finish = () => {
    while (!runner.idle) runner.slice({ Job });
  };
  return { Job, runner, log, replies, slice: () => runner.slice({ Job }), finish };
}

test('progress and the best so far come at a modest rate, then the result', (t) => {
  const { runner, replies, finish } = makeRunner(t);
  runner.add({ ticket: 1, request: 'a', priority: 1 });
  finish();
  assert.deepEqual(replies, [
    { ticket: 1, done: false, progress: 2 / 3, json: 'after 2' },
    { ticket: 1, done: true, progress: 1, json: 'after 3' },
  ]);
});

test('the most urgent job gives its first best so far early, and the rest at the same rate', (t) => {
  const { runner, replies, finish } = makeRunner(t);
  runner.add({ ticket: 1, request: 'a', priority: 0 });
  finish();
  assert.deepEqual(
    replies.map(({ json }) => json),
    ['after 1', 'after 3'],
  );
});

test('an urgent job runs between the slices of another, which then carries on', (t) => {
  const { runner, log, slice, finish } = makeRunner(t);
  runner.add({ ticket: 1, request: 'a', priority: 1 });
  slice();
  runner.add({ ticket: 2, request: 'b', priority: 0 });
  finish();
  assert.deepEqual(log, ['a', 'b', 'b', 'b', 'freed b', 'a', 'a', 'freed a']);
});

test('a cancelled job gets no further slice, and is freed', (t) => {
  const { runner, log, slice } = makeRunner(t);
  runner.add({ ticket: 1, request: 'a', priority: 0 });
  slice();
  runner.drop(1);
  slice();
  assert.deepEqual(log, ['a', 'freed a']);
});

for (const outcome of ['arrives', 'fails', 'is not wanted any more']) {
  test(`other jobs run while a module loads, which then ${outcome}`, async (t) => {
    const loading = Promise.withResolvers();
    const modules = [loading.promise];
    const { Job, runner, log, replies, finish } = makeRunner(t, () => modules.pop());
    const finished = () => replies.filter(({ done }) => done).map(({ ticket, json }) => `${ticket} ${json}`);
    runner.add({ ticket: 1, request: 'a', priority: 0 });
    runner.add({ ticket: 2, request: 'b', priority: 1 });
    finish();
    assert.deepEqual(finished(), ['2 after 3']);

    class ModuleJob extends Job {
      json = () => 'from the module';
    }
    if (outcome === 'is not wanted any more') runner.drop(1);
    loading.resolve(outcome === 'arrives' ? { Job: ModuleJob } : undefined);
    await loading.promise;
    assert.equal(log.at(-1), 'woken');
    finish();
    assert.deepEqual(finished().slice(1), { arrives: ['1 from the module'], fails: ['1 after 3'] }[outcome] ?? []);
  });
}
