// What generated code must get right about C itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runC, transform } from './programs.mjs';

const kernel = (signature, before, nest, after = '') => `void kernel(${signature}) {
${before}
#pragma scop
${nest}
#pragma endscop
${after}
}`;

const tile = (loop, size) => ({ op: 'tile', loops: [loop], sizes: [size] });
const reverse = (loop) => ({ op: 'reverse', loops: [loop] });

const cases = {
  "a helper's name is the source's": [
    kernel(
      'int n',
      'int imin = 2, floordiv = 3;',
      'for (int i = -n; i < n; i++) a[i + 9] = imin * i + floordiv;',
      'a[0] = imin;',
    ),
    [tile('i', 4)],
  ],
  'a helper is gone afterwards': [
    kernel('int n', '', 'for (int i = 0; i < n; i++) a[i] = i;', 'int (*imin)(int) = abs;\na[0] = imin(-4);'),
    [tile('i', 4)],
  ],
  'sizes are unsigned': [
    kernel('size_t n', '', 'for (size_t i = 0; i < n; i++) for (size_t j = i; j < 8; j++) a[i * 8 + j] = i + j + 1;'),
    [reverse('i'), { op: 'skew', loops: ['i', 'j'], by: 1 }, tile('j', 3), tile('i', 2)],
  ],
  'a loop is scaled past the range of an int': [
    kernel('int n', '', 'for (int i = 0; i < n; i++) a[i] = i + 1;'),
    [{ op: 'scale', loops: ['i'], by: 2 ** 30 }],
  ],
  'a factor that fits an int overflows it with a size': [
    kernel('int n', '', 'for (int i = 0; i < n; i++) a[i] = i + 1;'),
    [{ op: 'scale', loops: ['i'], by: 2 ** 29 }],
  ],
  'a cast to unsigned checks both ends of a range': [
    kernel(
      'int n',
      '',
      'for (int p = 0; p < n; p++) for (int r = 0; r < 3; r++) if ((unsigned)(p + r - 1) < n) a[p * 3 + r] = p + r + 1;',
    ),
    [reverse('p')],
  ],
  'a literal is unsigned': [kernel('int n', '', 'for (int i = 0; i < n + 2; i++) if (i - 3u < 4) a[i] += 1;'), []],
  'an unsigned limit has its value': [
    kernel('unsigned n', '', 'for (unsigned i = 0; i < n; i++) if (i - 1 != UINT_MAX) a[i] = 1;'),
    [],
  ],
  'a loop around the nest is unsigned': [
    kernel('int n', 'for (unsigned t = 0; t < 3; t++) {', 'for (int i = 0; i < n; i++) if (i - t < 2) a[i] += 1;', '}'),
    [],
  ],
  'an int wraps around as an unsigned, though its loop is scaled past the range of an int': [
    kernel(
      'int n',
      '',
      'for (int i = 0; i < n; i++) { int k = i - 3u; a[(i - 3u) % 16] = (i - 3u) / 1024 + k * 0.5; }',
    ),
    [{ op: 'scale', loops: ['i'], by: 2 ** 30 }],
  ],
  'a counter is read after its loop': [
    kernel('int n', 'int i = 0;', 'for (i = 0; i < n; i++) a[i] = 1;', 'a[63] = i;'),
    [tile('i', 4)],
  ],
  'counters of nested, downward and empty loops are read afterwards': [
    kernel(
      'int n',
      'int i, j = 50, k;',
      'for (i = n; i > 0; i -= 3) for (j = i; j < 5; j++) a[i * 5 + j] = 1;\nfor (k = 2; k < n; k += 2) {}',
      'a[61] = i; a[62] = j; a[63] = k;',
    ),
    [{ op: 'interchange', loops: ['i', 'j'] }],
  ],
  'a counter is read in the next round of a loop around the nest': [
    kernel(
      'int n',
      'int i = 9;\nfor (int t = 0; t < 2; t++) { a[60 + t] = i;',
      'for (i = 0; i < n; i++) a[i] = 1;',
      '}',
    ),
    [reverse('i')],
  ],
  'the uses of a temporary are split, and its copies would not fit the stack': [
    kernel('int n', '', 'for (int i = -2; i < n * 1000000; i++) { double t = i % 7; a[0] += t; }'),
    [{ op: 'distribute', loops: ['i'] }],
  ],
  'a variable is used after the nest': [
    kernel(
      'int n',
      '',
      'a[0] = 1;\ndouble sum = 0;\nfor (int i = 0; i < n; i++) { double t = i * 0.5; sum += t; }',
      'int t = 3;\na[1] = sum + t;',
    ),
    [tile('i', 2)],
  ],
};

test('generated code compiles in its place, and computes the same', () => {
  const entries = Object.entries(cases);
  const results = transform(entries.map(([, [source, steps]]) => ({ source, steps })));
  const functions = entries.flatMap(([name, [source]], i) => {
    assert.equal(results[i].legal, true, `${name}: ${results[i].error?.message}`);
    return [source, results[i].program];
  });
  const lines = runC(`#include <limits.h>
    #include <stdio.h>
    #include <stdlib.h>
    static double a[64];
    static void show(void) { for (int i = 0; i < 64; ++i) { printf("%g ", a[i]); a[i] = 0; } }
    ${functions.map((text, i) => text.replace('kernel', `kernel${i}`)).join('\n')}
    int main(void) {
      ${functions.map((_, i) => `kernel${i}(7); show(); kernel${i}(0); show(); puts("");`).join('\n')}
    }`).split('\n');
  entries.forEach(([name], i) => assert.equal(lines[2 * i + 1], lines[2 * i], `${name}\n${results[i].code}`));
});

test('code defines no helper that it does not use', () => {
  const source = 'for (int i = 0; i < 10; i++) a[i] = 0;';
  const [plain, tiled] = transform([{ source }, { source, steps: [tile('i', 4)] }]);
  assert.equal(plain.code, 'for (int i = 0; i < 10; i++)  // parallel\n  a[i] = 0;\n');
  assert.deepEqual(tiled.code.match(/^#\w+ \w+/gm), ['#define imin', '#undef imin']);
});
