import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loopnest, output } from './command.mjs';

const json = (...args) => JSON.parse(output(...args, '--json'));
const csvRows = (text) => text.trim().split('\r\n');

test('matmul gives the time and its bound, and says that it is a model', () => {
  assert.match(output('matmul --gemm 8192x8192x8192'), /proven best.*2\.262 ms, bound by cube.*Note: .*model/s);
  assert.match(output('matmul --gemm 1x4096x4096'), /20\.98 µs, bound by GM/);
  assert.match(output('matmul --gemm 64x64x64 --m 1..4'), /Note: .*model/);
});

test('a plan by hand is set beside the best, and timed even if it does not fit', () => {
  const command = 'matmul --gemm 1024x1024x1024 --dtypes bf16,FP4,f32 --plan 512x512x16 --split-k 2';
  assert.deepEqual(json(command).plan, { tm: 512, tn: 512, tk: 16, split_k: 2 });
  assert.match(output(command), /^Does not fit: .*L0C.*A bf16, B fp4, C fp32.*\(yours\).*if it did fit/s);
  assert.doesNotMatch(output(command), /of the peak|yours takes/);
  assert.match(output('matmul --gemm 1024x1024x1024 --plan 64x64x64'), /^Product .*of the peak.*yours takes /s);
});

test('each verb answers as its request does', () => {
  for (const command of [
    'matmul --gemm 4x100x200x300 --dtypes fp8',
    'matmul --gemm 64x64x64 --against-m --m 16,17',
    'matmul gpt-2 --phase decode',
    'axes out[i]=x[i,j] --dims i=8,j=100 --cores 4 --no-merge',
  ]) {
    assert.deepEqual(JSON.parse(loopnest(['run', '-'], output(command, '--print-request')).stdout), json(command));
  }
});

test("a network's CSV has a row a layer, in which a name stays text", () => {
  const { stdout, stderr } = loopnest(['matmul', '-', '--csv'], 'Layer,M,N,K\n=1+1,1,4096,4096\n');
  assert.match(csvRows(stdout)[1], /^'=1\+1,1,1,1,4096,4096,.*,gm,,/);
  assert.match(stderr, /model/);
});

test("a chip's file can be edited and used, and an error names its field", () => {
  const chip = json('chip');
  const run = (edited) => loopnest('matmul --gemm 1x4096x4096 --chip - --json'.split(' '), JSON.stringify(edited));
  const gm = (edited) => JSON.parse(run(edited).stdout).roofline.seconds;
  assert.equal(gm({ ...chip, bw_gm: chip.bw_gm / 2 }), 2 * gm(chip));
  const { status, stderr } = run({ ...chip, l1_bytes: undefined });
  assert.equal(status, 2);
  assert.match(stderr, /l1_bytes is missing/);
  assert.match(output('chip'), /t_cmd_ns +0 ns +assumed.*ridge +607\.5 .*element.* 303\.75 FLOP a byte/s);
});

test("axes shows each choice with its principle, and --dims replaces an example's lengths", () => {
  assert.match(output('axes out[i]=x[i,j] --dims i=8,j=100'), /8 of 64 busy.*i +8 +split.*Principle: /s);
  const { dims } = JSON.parse(output('axes --example transpose --print-request'));
  const [axis] = Object.keys(dims);
  const changed = JSON.parse(output(`axes --example transpose --dims ${axis}=3 --print-request`));
  assert.deepEqual(changed.dims, { ...dims, [axis]: 3 });
});

test('bad flags are named', () => {
  for (const [command, cause] of [
    ['matmul --gemm 8x8x8 --dtypes fp6', /"fp6"/],
    ['matmul --gemm 8x8x8 --dtypes fp8,fp8', /--dtypes/],
    ['matmul --gemm 8x8x8 --plan 16x16', /--plan/],
    ['matmul --gemm 64x64x64 --plan 17x16x16', /tm/],
    ['matmul --gemm 8x8x8 --chip abacus', /ascend950pr/],
    ['axes', /--example/],
  ]) {
    const { status, stderr } = loopnest(command.split(' '));
    assert.equal(status, 2, command);
    assert.match(stderr, cause);
  }
});
