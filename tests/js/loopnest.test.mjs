import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../../build/site/loopnest.mjs';
import { attention } from '../cli/onnx-models.mjs';

const core = await load();
const search = (dims, more) => core.run({ task: 'search', workload: { kind: 'gemm', dims }, dataflow: 'K|N', ...more });

test("it gives the lecture's figures", async () => {
  const { best, optimal, distribution } = await search({ M: 256, N: 512, K: 512 }, { search: { distribution: true } });
  assert.equal(best.pj_per_mac.toFixed(2), '5.13');
  assert.equal(optimal, true);
  assert.equal(distribution.mappings.count, 113796);
});

test('counts past 32 bits are exact', async () => {
  assert.equal((await search({ M: 8192, N: 28672, K: 8192 })).best.macs, 8192 * 28672 * 8192);
});

test('a bad request gives an error as its result, and the next one still works', async () => {
  const { error } = await search({ M: 0, N: 4, K: 4 });
  assert.deepEqual([error.code, error.path], ['size_out_of_range', 'workload.dims.M']);
  for (const request of [undefined, null, 7, [], {}]) assert.ok((await core.run(request)).error.message);
  assert.equal((await search({ M: 4, N: 4, K: 4 })).best.macs, 64);
});

test('names outside ASCII come back whole', async () => {
  const levels = [
    { name: '内存', kind: 'dram', rows: 2, cols: 2 },
    { name: 'RF 🧮', kind: 'rf', bytes: 64 },
  ];
  const { best } = await search({ M: 4, N: 4, K: 4 }, { arch: { levels } });
  assert.deepEqual(Object.keys(best.counts), ['内存', 'RF 🧮']);
});

const topology = { task: 'import', files: [{ name: 'net.csv', text: 'Layer,M,N,K\nfc,2,3,4\n' }] };

test('a task in a module of its own is answered like any other', async () => {
  const { layers } = await core.run(topology);
  assert.deepEqual(layers[0].workload.dims, { M: 2, N: 3, K: 4 });
  assert.equal((await core.run({ task: 'export' })).error.path, 'workload');
  assert.match((await core.run({ task: 'imprt' })).error.message, /import/);
});

test('isl answers from its module', async () => {
  const source = 'for (int i = 1; i < n; i++) a[i] = a[i - 1];';
  const ask = async (step) => core.run({ task: 'transform', source, steps: [{ loops: ['i'], ...step }] });
  assert.equal((await ask({ op: 'tile', sizes: [8] })).legal, true);
  assert.equal((await ask({ op: 'reverse' })).legal, false);
});

test('an ONNX file is outlined from its bytes or in parts, and then imported', async () => {
  const file = await core.outline('net.onnx', attention);
  assert.deepEqual(
    await core.outline('net.onnx', (offset, length) => attention.subarray(offset, offset + length)),
    file,
  );
  const { layers } = await core.run({ task: 'import', files: [file], tokens: 5 });
  assert.deepEqual(layers[1].workload.dims, { G: 2, M: 5, N: 5, K: 8 });
  assert.equal((await core.outline('net.onnx', attention.subarray(0, 300))).error.code, 'onnx_damaged');
});
