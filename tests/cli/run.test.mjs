import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { asLines, jsonLines, loopnest, program } from './command.mjs';

const request = (M) => ({ task: 'search', workload: { kind: 'gemm', dims: { M, N: 32, K: 16 } }, dataflow: 'K|N' });
const line = (M) => JSON.stringify(request(M));

// The exit status, then for each result its M or its error's code.
function outcome(input, ...flags) {
  const { status, stdout } = loopnest(['run', '-', ...flags], input);
  return [status, ...jsonLines(stdout).map((result) => result.error?.code ?? result.best.macs / (32 * 16))];
}

test('a request is read however it was saved', () => {
  const pretty = JSON.stringify(request(8), null, 2);
  const state = JSON.stringify({ version: 1, page: 'explore', request: request(8), view: { tab: 'x' } }, null, 2);
  const unindented = pretty.replace(/^ +/gm, '');
  for (const text of [line(8), pretty, state, unindented]) {
    assert.deepEqual(outcome(text), [0, 8]);
    assert.deepEqual(outcome(`\uFEFF\r\n${text.replaceAll('\n', '\r\n\r\n')}\r\n \t\r\n`), [0, 8]);
  }
});

test('lines may be parted by blank ones, and end in CRLF', () => {
  assert.deepEqual(outcome(`\uFEFF${line(1)}\r\n\r\n${line(2)}\n  \n${line(3)}`), [0, 1, 2, 3]);
});

test("an error takes its request's line, even the first", () => {
  assert.deepEqual(outcome(`${line(1)}\n${line(0)}\n{"task":\n${line(4)}`), [
    2,
    1,
    'size_out_of_range',
    'broken_json',
    4,
  ]);
  assert.deepEqual(outcome(`{"task":\n${line(2)}\n${line(3)}\n`), [2, 'broken_json', 2, 3]);
  assert.deepEqual(outcome(line(2).replace('}},', '}}\n,')), [0, 2]);
  assert.deepEqual(outcome(`My requests\n${line(2)}\n`), [2, 'broken_json', 2]);
  assert.deepEqual(outcome(`{"tsak":"search"}\n{}\n[]\n`), [2, 'unknown_field', 'missing_field', 'expected_object']);
});

test('broken JSON is placed by line and column of the file', () => {
  const place = (input) => jsonLines(loopnest(['run', '-'], input).stdout).at(-1).error.args;
  assert.partialDeepStrictEqual(place(`${line(1)}\n\n{"task" 1}`), { line: 3, column: 9 });
  assert.partialDeepStrictEqual(place(`Title\n\n${line(1)}\n\n{"task" 1}`), { line: 5, column: 9 });
  assert.partialDeepStrictEqual(place('\n{\n  "task": "search",\n  "workload": ?\n}\n'), { line: 4, column: 15 });
});

test('empty input and UTF-16 are errors', () => {
  assert.deepEqual(outcome(''), [2, 'json_empty']);
  assert.deepEqual(outcome(Buffer.from(`\uFEFF${line(1)}\n`, 'utf16le')), [2, 'json_not_text']);
});

test('a line past the limit is refused, and the next is answered', () => {
  assert.deepEqual(outcome(`${'x'.repeat(17 << 20)}\n${line(2)}\n`), [2, 'json_too_large', 2]);
});

test('threads change neither the results nor their order', () => {
  const input = asLines(Array.from({ length: 60 }, (_, i) => request(i % 3 === 0 ? 720720 : i)));
  const [one, many] = ['1', '7'].map((threads) => loopnest(['run', '-', '--threads', threads], input).stdout);
  assert.equal(jsonLines(one).length, 60);
  assert.equal(many, one);
});

test('each line is answered before the next is sent', { timeout: 30_000 }, async () => {
  const child = spawn(program, ['run', '-']);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stdin.write('{"task": "search", "workload": NaN}\n');
  assert.equal(JSON.parse((await lines.next()).value).error.code, 'broken_json');
  for (const M of [2, 3]) {
    child.stdin.write(line(M) + '\n');
    assert.equal(JSON.parse((await lines.next()).value).best.macs, M * 32 * 16);
  }
  child.stdin.end();
  assert.deepEqual(await once(child, 'exit'), [2, null]);
});

test('a file that cannot be read is named, with the reason', () => {
  assert.match(loopnest(['run', 'no-such.json']).stderr, /Cannot read no-such.json: No such file/);
  assert.match(loopnest(['run', 'tests']).stderr, /Cannot read tests: Is a directory/);
});

test('a standard input that is closed or a folder is refused by every verb that reads it', () => {
  const verbs = ['run -', 'network -', 'transform -', 'chip -', 'export -', 'search --gemm 1x1x1 --arch -'];
  verbs.push('grade - docs/examples/answers.csv', 'grade docs/examples/problem.json -');
  for (const verb of verbs) {
    for (const [redirection, reason] of [
      ['<&-', 'Bad file descriptor'],
      ['< tests', 'Is a directory'],
    ]) {
      const { status, stderr } = spawnSync('sh', ['-c', `${program} ${verb} ${redirection}`], { encoding: 'utf8' });
      assert.deepEqual([status, stderr], [2, `loopnest: Cannot read the standard input: ${reason}\n`], verb);
    }
  }
});
