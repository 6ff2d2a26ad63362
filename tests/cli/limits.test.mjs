// Each limit from both sides. The caps are far above what any of this needs: they catch a runaway, and time nothing.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { program } from './command.mjs';

const caps = (megabytes) => `ulimit -v ${1024 * megabytes}; ulimit -t 60`;
const maxSize = 2 ** 31 - 1;
const maxBytes = 16 * 2 ** 20;

function capped(args, input, megabytes = 1024) {
  const options = { input, encoding: 'utf8', maxBuffer: 2 ** 27 };
  const script = `${caps(megabytes)}; exec "$@"`;
  const { status, signal, stdout } = spawnSync('sh', ['-c', script, 'sh', program, ...args], options);
  assert.equal(signal, null);
  const result = JSON.parse(stdout);
  assert.equal(status, result.error ? 2 : 0);
  return result;
}

const run = (request) =>
  capped(['run', '-', '--threads', '1'], typeof request === 'string' ? request : JSON.stringify(request));
const list = (length, item) => Array.from({ length }, (_, i) => item(i));
const gemm = (M, N = 1, K = 1) => ({ kind: 'gemm', dims: { M, N, K } });
const search = (workload, more) => ({ task: 'search', workload, ...more });
const einsum = (statement, letters, size = 2) => ({
  kind: 'einsum',
  statement,
  dims: Object.fromEntries([...letters].map((letter) => [letter, size])),
});
const window = { K: 2, P: 5, R: 3 };
const deep = (levels) => ({
  levels: list(levels, (i) =>
    i === 0
      ? { name: 'DRAM', kind: 'dram' }
      : { name: `L${i}`, kind: 'sram', bytes: 2 ** (22 - 3 * i), rows: i === 2 ? 4 : 1 },
  ),
});
const topology = 'Layer,M,N,K\n';

// The limit, the request that has that much, and how the error states the limit.
const limits = {
  'a size': [maxSize, (n) => search(gemm(n))],
  'a size on a chip': [maxSize, (n) => ({ task: 'matmul', workload: gemm(1, 1, n) })],
  'a count': [maxSize, (n) => ({ task: 'network', layers: [{ workload: gemm(2), count: n }] })],
  'a stride': [2 ** 16, (n) => search({ kind: 'conv', dims: window, stride: n })],
  'a dilation': [2 ** 16, (n) => search({ kind: 'conv', dims: window, dilation: n })],
  'a coefficient': [2 ** 16, (n) => search(einsum(`O[p] += I[${n}*p+r] * W[r]`, 'PR', 6))],
  MACs: [2 ** 20, (n) => search(gemm(n, 2 ** 15, 2 ** 15)), /2\^50/],
  'MACs with padding': [
    2 ** 20,
    (n) => ({ task: 'evaluate', workload: gemm(2 ** 20 - 1, 2 ** 15, 2 ** 15), mapping: `DRAM: M${n} N32768 K32768` }),
    /2\^50/,
  ],
  dimensions: [10, (n) => search(einsum(`O[a] += I[${[...'abcdefghijk'.slice(0, n)]}]`, 'ABCDEFGHIJK'.slice(0, n)))],
  tensors: [4, (n) => search(einsum(`O[i] += ${list(n - 1, (i) => `T${i}[i,j]`).join(' * ')}`, 'IJ'))],
  levels: [6, (n) => search(gemm(64, 64, 64), { arch: deep(n) })],
  layers: [
    10_000,
    (n) => ({ task: 'network', dataflow: 'K|N', layers: list(n, (i) => ({ workload: gemm(1 + (i % 500)) })) }),
  ],
  'layers on a chip': [
    10_000,
    (n) => ({ task: 'matmul_network', layers: list(n, (i) => ({ workload: gemm(1 + i) })) }),
  ],
  'rows of a topology': [10_000, (n) => ({ task: 'import', files: [{ text: topology + 'a,2,3,4\n'.repeat(n) }] })],
  'points on one axis': [
    10_000,
    (n) => ({ task: 'sweep', workload: gemm(2), vary: { 'RF.bytes': list(n, (i) => 1 + i) } }),
  ],
  'points on two axes': [
    100,
    (n) => ({
      task: 'sweep',
      workload: gemm(2),
      vary: { 'RF.bytes': list(n, (i) => 1 + i), 'GB.rows': list(100, (i) => 1 + i) },
    }),
    /10,?000/,
  ],
  dataflows: [1000, (n) => ({ task: 'compare', workload: gemm(2), dataflows: list(n, () => 'M|N') })],
  mappings: [
    10_000,
    (n) => ({ task: 'grade', workload: gemm(2), dataflow: 'K|N', mappings: list(n, () => 'DRAM: M2') }),
  ],
  steps: [
    200,
    (n) => ({
      task: 'transform',
      source: 'for (int i = 0; i < N; i++) a[i] = 0;',
      steps: list(n, () => ({ op: 'reverse', loops: ['i'] })),
    }),
  ],
  'bytes of a request': [maxBytes, (n) => JSON.stringify(search(gemm(2))).padEnd(n), /16 MB/],
  nesting: [
    64,
    (n) => `{"request": ${JSON.stringify(search(gemm(2)))}, "view": {"x": ${'['.repeat(n - 2)}${']'.repeat(n - 2)}}}`,
  ],
};

for (const [name, [limit, request, stated]] of Object.entries(limits)) {
  test(`${name}: the limit is answered, and one more is refused with it`, () => {
    assert.equal(run(request(limit)).error, undefined);
    const { message } = run(request(limit + 1)).error;
    assert.match(stated ? message : message.replaceAll(',', ''), stated ?? new RegExp(`\\b${limit}\\b`));
  });
}

test('a file may have 16 MB, and no more', () => {
  const network = (bytes) => capped(['network', '-', '--json', '--threads', '1'], `${topology}a,2,3,4\n`.padEnd(bytes));
  assert.equal(network(maxBytes).total.macs, 24);
  assert.match(network(maxBytes + 1).error.message, /16 MB/);
});

test('15 MB of tiny entries are refused at the limit, in little memory', () => {
  const filled = (start, entry, end = '') => start + entry.repeat((15 * 2 ** 20) / entry.length) + end;
  const answer = ['run', '-', '--threads', '1'];
  const grade = ['grade', 'docs/examples/problem.json', '-', '--json'];
  const network = '{"task":"network","layers":[';
  for (const [args, input, cause] of [
    [answer, filled(network, '{},', '{}]}'), /^layers has more than 10000 entries/],
    [answer, filled(network, '{},\n', '{}]}'), /^layers has more than 10000 entries/],
    [answer, filled(network, `[${'{},'.repeat(5000)}{}],`, '{}]}'), /more than 1000000 values/],
    [answer, filled('{"task":"search","workload":{"stride":[', '1,', '1]}}'), /^workload.stride has more than/],
    [answer, filled('', 'x\n'), /not valid JSON, at line 1/],
    [grade, filled('name,mapping\n', 'a,b\n'), /line 10002: there are more than 10000 answers/],
    [grade, filled('name,mapping\n', 'a,'), /line 2: the row has more than 1000 cells/],
    [grade, filled('', 'a,b\n'), /no header row/],
  ]) {
    assert.match(capped(args, input, 256).error.message, cause);
  }
});

test('a file of 10,000 answers is graded', () => {
  const csv = 'name,mapping\n' + 'a,b\n'.repeat(10_000);
  assert.equal(capped(['grade', 'docs/examples/problem.json', '-', '--json'], csv).grades.length, 10_000);
});

test('counts stay exact at the limit, and totals beyond 2^53 are floats', () => {
  const workload = gemm(2 ** 20, 2 ** 15, 2 ** 15);
  const { layers, total } = run({ task: 'network', layers: [{ workload, count: maxSize }] });
  assert.equal(layers[0].best.macs, 2 ** 50);
  assert.equal(total.macs, 2 ** 50 * maxSize);
});

test('a search at every limit at once ends at its budget, with a bound', () => {
  const workload = einsum('O[a,b,c,d] += X[a,e+f,g,j] * Y[b,e,h,i] * Z[c,d,f,g,h]', 'ABCDEFGHIJ', 30);
  const { best, optimal, lower_bound } = run(
    search(workload, { arch: deep(6), search: { budget: 1e7, padding: true } }),
  );
  assert.deepEqual([best.fits, optimal], [true, false]);
  assert.ok(lower_bound > 0 && lower_bound <= best.energy_pj.total);
});
