// What generated code must get right about C itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pasted, runC, transform } from './programs.mjs';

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
    return [source, pasted(source, results[i].code)];
  });
  const lines = runC(`#include <stdio.h>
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
