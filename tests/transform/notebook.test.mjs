// The course's notebook on loop transformations, at its full size.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runC, transform } from './programs.mjs';

const notebook = (value) => `void kernel(void) {
#pragma scop
  const int M = 1024;
  const int N = 2048;
  int a[M*N];
  for (int i = 0; i < M; i++) {
    for (int j = 0; j < N; j++) {
      a[i*N+j] = ${value};
    }
  }
#pragma endscop
}`;

const loop = (name, first, last, step = 1) => `for (int ${name} = ${first}; ${name} <= ${last}; ${name} += ${step}) `;
const columns = loop('j', 0, 2047);

// Each step, and loops that visit the elements in the order that the notebook's output does.
const cases = [
  [{ op: 'reverse', loops: ['i'] }, loop('i', -1023, 0) + columns + 'fabs(-2048 * i + j);'],
  [{ op: 'interchange', loops: ['i', 'j'] }, columns + loop('i', 0, 1023) + 'fabs(2048 * i + j);'],
  [{ op: 'scale', loops: ['i'], by: 4 }, loop('i', 0, 1023) + columns + 'fabs(2048 * i + j);'],
  [
    { op: 'scale_down', loops: ['i'], by: 4 },
    loop('q', 0, 255) + columns + loop('i', '4 * q', '4 * q + 3') + 'fabs(2048 * i + j);',
  ],
  [
    { op: 'tile', loops: ['i'], sizes: [24] },
    loop('t', 0, 1023, 24) + loop('i', 0, '(t > 1000 ? 1023 - t : 23)') + columns + 'fabs(2048 * (t + i) + j);',
  ],
  [{ op: 'coalesce', loops: ['i', 'j'] }, loop('n', 0, 2097151) + 'fabs(n);'],
];

const results = (value) => transform(cases.map(([step]) => ({ source: notebook(value), steps: [step] })));

test("the notebook's six results run the same instances in the same order", () => {
  const bodies = results('fabs(i*N+j)').flatMap(({ program, legal }, i) => {
    assert.equal(legal, true);
    return [program, `void kernel(void) { ${cases[i][1]} }`];
  });
  const lines = runC(`#include <stdio.h>
    static unsigned long long order, visits;
    static int visit(long element) { ++visits; order = (order ^ (order >> 29) ^ element) * 1099511628211u; return 0; }
    #define fabs visit
    ${bodies.map((body, i) => body.replace('kernel', `kernel${i}`)).join('\n')}
    int main(void) {
      ${bodies.map((_, i) => `order = visits = 0; kernel${i}(); printf("%llu %llu\\n", visits, order);`).join('\n')}
    }`).split('\n');
  cases.forEach(([{ op }], i) => {
    assert.match(lines[2 * i], /^2097152 /, op);
    assert.equal(lines[2 * i], lines[2 * i + 1], op);
  });
  assert.equal(new Set(lines.slice(0, -1)).size, 4, 'scaling, tiling one loop and coalescing keep the order');
});

test('each step shows in the code', () => {
  const [reverse, interchange, scale, scaleDown, tile, coalesce] = results('i*N+j').map(({ code }) => code);
  assert.match(reverse, /for \(int i = 1023; i >= 0; i--\)/);
  assert.match(interchange, /for \(int j = .*\n\s*for \(int i = /);
  assert.match(scale, /i <= 4092; i \+= 4/);
  assert.match(scaleDown, /i < 256/);
  assert.match(tile, /\+= 24/);
  assert.equal(coalesce.match(/for \(/g).length, 1);
});
