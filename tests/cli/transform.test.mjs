import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loopnest, output } from './command.mjs';

const stencil = 'transform docs/examples/stencil.c';

test('steps are typed as words, and give what run gives for their request', () => {
  const steps = ['Skew t,i 1', 'tile t i 8 4', 'scale-down i 2', 'shift t -3', 'mark i two words'];
  const request = output(stencil, ...steps, '--print-request');
  assert.deepEqual(JSON.parse(request).steps, [
    { op: 'skew', loops: ['t', 'i'], by: 1 },
    { op: 'tile', loops: ['t', 'i'], sizes: [8, 4] },
    { op: 'scale_down', loops: ['i'], by: 2 },
    { op: 'shift', loops: ['t'], by: -3 },
    { op: 'mark', loops: ['i'], text: 'two words' },
  ]);
  assert.equal(loopnest(['run', '-'], request).stdout, output(stencil, ...steps, '--json'));
});

test('steps need no quotes', () => {
  assert.equal(
    output(`${stencil} skew t i -1 scale-down i 2 --print-request`),
    output(stencil, 'skew t i -1', 'scale_down i 2', '--print-request'),
  );
});

test('the stencil can be tiled only once it is skewed', () => {
  assert.match(output(stencil, 'tile t i 32 32'), /illegal: S_0\(t = \d+, i = \d+\) \w+ a\[\d+\] and S_0/);
  assert.doesNotMatch(output(stencil, 'skew t i 1', 'tile t i 32 32'), /illegal|violated/);
});

test('--only prints one part, and a violation stays out of it', () => {
  assert.match(output(stencil, '--only', 'tree'), /^domain: /);
  const { status, stdout, stderr } = loopnest([...stencil.split(' '), 'reverse t', '--only', 'code']);
  assert.equal(status, 0);
  assert.match(stdout, /^ *for \(int t = T - 1; t >= 0; t--/m);
  assert.equal(stdout, JSON.parse(output(stencil, 'reverse t', '--json')).program);
  assert.match(stderr, /^Illegal: /);
});

test('a bad step names its cause', () => {
  for (const [step, cause] of [
    ['unroll i', /Step 1, 'unroll i': its name is .*reverse.*interchange/],
    ['reverse k', /\bk\b.*t, i/],
    ['scale i', /needs a number/],
    ['scale i 1.5', /its number is 1\.5.*whole number/],
    ['reverse i 2', /takes no number/],
    ['tile i 0', /a size is 0.*between 1 and/],
  ]) {
    const { status, stderr } = loopnest([...stencil.split(' '), step]);
    assert.equal(status, 2, step);
    assert.match(stderr, cause);
  }
});
