import assert from 'node:assert/strict';
import { test } from 'node:test';
import { jsonLines, loopnest, output } from './command.mjs';
import { file } from './files.mjs';

const requestOf = (command, ...more) => JSON.parse(output(command, ...more, '--print-request'));

test('search shows the opening example', () => {
  const text = output('search --gemm 256x512x512 --dataflow K|N --rf 64B --distribution');
  assert.match(text, /5\.13 pJ\/MAC +100% of PEs busy +262,144 cycles/);
  assert.match(text, /proven best, one of 12/);
  assert.match(text, /K\|N \(weight stationary\)/);
  assert.match(text, /113,796/);
  assert.doesNotMatch(text, /Hint/);
});

test("demo gives the lecture's three tables", () => {
  const text = output('demo');
  assert.match(text, /K\|N +weight stationary +5\.13 +100%/);
  assert.match(text, /113,796/);
  assert.match(text, /K\|N +19%.*\n +KM\|N +94%.*\n +M\|N +100%/);
  assert.doesNotMatch(output('demo 3'), /113,796/);
});

test('--json is the result that run gives for --print-request', () => {
  for (const command of [
    'search --conv 1x8x4x6x6x3x3 --stride 2 --objective edp --bandwidth dram=2',
    'compare --gemm 2x8x8x8 --dataflow K|N M| --fill best',
    'pareto --gemm 24x20x18 --array 4x4 --bandwidth DRAM=1',
    'evaluate --gemm 4x4x4 --mapping DRAM:M4;GB:N4;RF:K4',
  ]) {
    assert.equal(loopnest(['run', '-'], output(command, '--print-request')).stdout, output(command, '--json'));
  }
});

test('sizes may be typed in several ways', () => {
  const plain = requestOf('search --gemm 256x512x128');
  for (const sizes of ['256X512X128', '256 × 512 × 128', '256,512,128', '256*512*128', 'k=128, m=256, n=512']) {
    assert.deepEqual(requestOf('search --gemm', sizes), plain);
  }
});

test('a convolution may be given by its input size', () => {
  assert.match(
    output('search --conv K=8,C=3,R=7,S=7 --input 224 --input-padding 3 --stride 2 --dataflow K|P'),
    /P 112, Q 112/,
  );
});

test('machine flags change a preset or a file', () => {
  const { arch } = requestOf('search --gemm 8x8x8 --array 4x8 --rf 32B --gb 1.5KB --bandwidth DRAM=0.5');
  assert.deepEqual(arch.levels, [
    { name: 'DRAM', kind: 'dram', words_per_cycle: 0.5 },
    { name: 'GB', kind: 'sram', bytes: 1536, double_buffered: true, rows: 4, cols: 8 },
    { name: 'RF', kind: 'rf', bytes: 32 },
  ]);
  for (const content of [arch, { task: 'search', arch }, { page: 'explore', request: { arch } }]) {
    const path = file('machine.json', '\uFEFF' + JSON.stringify(content, null, 2).replaceAll('\n', '\r\n'));
    assert.deepEqual(requestOf('search --gemm 8x8x8 --arch', path).arch, arch);
  }
});

test('a size flag says which of several levels it resizes, and may name another', () => {
  const bytes = ({ arch }, name) => arch.levels.find((level) => level.name === name).bytes;
  const command = 'search --gemm 8x8x8 --arch tpu-like';
  const { stdout, stderr } = loopnest(`${command} --gb 8MB --print-request`.split(' '));
  assert.equal(bytes(JSON.parse(stdout), 'ACC'), 8 << 20);
  assert.match(stderr, /--gb resizes ACC.*--gb UB=8MB/);
  const named = requestOf(`${command} --gb ub=8MB --gb ACC=1MB`);
  assert.deepEqual([bytes(named, 'UB'), bytes(named, 'ACC')], [8 << 20, 1 << 20]);
});

test('a dataflow may be given by its name', () => {
  for (const [name, gemm, conv] of [
    ['ws', 'K|N', 'CRS|K'],
    ['Output stationary', 'M|N', 'PQN|K'],
    ['input-stationary', 'M|K', 'PQN|C'],
  ]) {
    assert.equal(requestOf('search --gemm 8x8x8 --dataflow', name).dataflow, gemm);
    assert.equal(requestOf('tune --gemm 8x8x8 --dataflow', name).dataflow, gemm);
    assert.equal(requestOf('search --example alexnet-conv3 --dataflow', name).dataflow, conv);
    assert.equal(requestOf('network alexnet --dataflow', name).dataflow, name);
  }
  assert.match(output('search --example alexnet-conv3 --dataflow rs'), /RC\|P \(row stationary\)/);
});

test('an idle side of the array is a dash, with the reason above it', () => {
  assert.match(output('search --example resnet-3x3 --dataflow K|N'), /Note +N is 1.*C\|K\n.*\nDataflow +K\|–/);
  assert.match(output('search --gemm 257x509x1021 --no-padding'), /Dataflow +none \(one PE\)/);
  assert.equal(requestOf('search --gemm 8x8x8 --dataflow –|N').dataflow, '|N');
});

test('--im2col sets the GEMM beside the convolution', () => {
  const command = 'search --conv 1x16x8x10x10x3x3 --dataflow C|K --im2col';
  assert.match(output(command), /Input words +1,152 +7,200/);
  const [conv, gemm] = jsonLines(output(command, '--json'));
  assert.equal(gemm.best.macs, conv.best.macs);
});

test('a hint names the flags that would help', () => {
  assert.doesNotMatch(output('search --gemm 1009x1013x1019'), /Hint/);
  assert.match(output('search --gemm 64x13x13 --dataflow K|N --array 8x8'), /Hint: --padding/);
  assert.match(output('search --gemm 64x64x12 --dataflow KM|N --objective cycles'), /Hint: --fill best/);
});

test('padding and slack have flags, and spent slack is reported', () => {
  assert.deepEqual(requestOf('search --gemm 8x8x8 --no-padding --slack 5%').search, { padding: false, slack: 0.05 });
  assert.deepEqual(requestOf('search --gemm 8x8x8 --padding --slack 0').search, { padding: true, slack: 0 });
  assert.match(output('search --gemm 1009x1013x1019'), /Slack +the fastest within 1% of the least energy/);
});

test('proven cycles with an open tie are not called a gap', () => {
  const layer = '--conv N=256,K=128,C=128,P=28,Q=28,R=3,S=3 --stride 2 --arch eyeriss-like';
  const text = output(`search ${layer} --padding --objective cycles --budget 3e6`);
  assert.match(text, /the fewest cycles are proven, and only the tie on energy is open/);
});

test('a network that stalls gives its throughput too', () => {
  const command = 'network alexnet --dataflow ws';
  assert.doesNotMatch(output(command), /Of peak/);
  assert.match(output(command, '--bandwidth', 'DRAM=1'), /PEs busy +Of peak/);
  const { total } = JSON.parse(output(command, '--bandwidth', 'DRAM=1', '--json'));
  assert.equal(total.throughput, total.macs / (total.cycles * 256));
  assert.ok(total.throughput < total.utilization / 2);
});

test('resizing a level by a flag moves its own energy along', () => {
  const { levels } = requestOf('search --gemm 8x8x8 --arch tests/saved/format-2-explore.json --gb 256KB').arch;
  assert.equal(levels[1].energy_pj, 5.5 * 1.5);
});

test('a search that runs out of budget says how close it is', () => {
  const command = 'search --example alexnet-conv3 --budget 1';
  const { best, lower_bound } = JSON.parse(output(command, '--json'));
  assert.equal(
    output(command).match(/at most (\d+)× the optimum/)[1],
    `${Math.ceil(best.energy_pj.total / lower_bound)}`,
  );
  assert.match(output('search --gemm 2x2x2 --budget 1'), /within [\d.]+% of optimal/);
});

test('a mapping that overflows is costed and explained', () => {
  assert.match(
    output('evaluate --gemm 8x8x8 --mapping', 'RF: M8 N8 K8'),
    /^Does not fit: .*RF.*384 B.*64 B[^]*If it did fit: /,
  );
});

test('every listed example, network and machine can be asked for', () => {
  const [layers, networks, chains, machines] = output('list')
    .split('\n\n', 4)
    .map((table) =>
      table
        .split('\n')
        .slice(2)
        .map((row) => row.trim().split(' ')[0]),
    );
  assert.ok(layers.includes('lecture-thin') && machines.includes('lecture-512'));
  for (const name of layers) assert.ok(requestOf('search --example', name).workload.dims);
  for (const name of networks) assert.equal(requestOf('network', name).network, name);
  for (const name of chains) assert.equal(requestOf('chain', name).chain, name);
  for (const name of machines) assert.equal(requestOf('search --gemm 8x8x8 --arch', name).arch, name);
});

test('help is --help, and list takes one of its tables', () => {
  assert.equal(output('help'), output('--help'));
  assert.equal(output('help tune'), output('tune --help'));
  const tables = ['examples', 'networks', 'chains', 'machines', 'chips', 'kernels'].map((name) => output('list', name));
  assert.equal(tables.join('\n'), output('list'));
});

test('bad flags exit with 2, and name the cause', () => {
  for (const [command, cause] of [
    ['search', /--gemm, --conv, --einsum or --example/],
    ['search --gemm 0x8x8', /M is 0/],
    ['search --gemm 8x-8x8', /N is -8/],
    ['search --gemm 8x8x2.5', /: K is 2\.5.*whole/],
    ['search --gemm 8x8x1e30', /: K .*2147483647/],
    ['search --gemm 8x8', /MxNxK/],
    ['search --gemm M=8,M=4,N=8,K=8', /M/],
    ['search --gemm 8x8x8 --conv K=8', /excludes/],
    ['search --gemm 8x8x8 --dataflow Z|N', /Z/],
    ['search --gemm 8x8x8 --rf 2B', /RF/],
    ['search --gemm 8x8x8 --rf big', /big/],
    ['search --gemm 8x8x8 --array 0x4', /--array/],
    ['search --gemm 8x8x8 --bandwidth L9=1', /DRAM, GB, RF/],
    ['search --gemm 8x8x8 --arch lectrue', /lecture/],
    ['search --gemm 8x8x8 --objective fast', /: --objective is "fast".*energy, cycles, edp/],
    ['search --gemm 8x8x8 --max-rf-factor 0', /: --max-rf-factor is 0/],
    ['search --conv K=8 --stride 1x0', /: --stride is 0/],
    ['search --gemm 8x8x8 --gb L9=1KB', /DRAM, GB, RF/],
    ['search --gemm 8x8x8 --dataflow rs', /row stationary.*M, N, K/],
    ['search --gemm 8x8x8 --arch docs/examples/stencil.c', /stencil\.c has neither Timeloop/],
    ['list nets', /networks/],
    ['search --gemm 8x8x8 --im2col', /convolution/],
    ['compare --gemm 8x8x8 --threads 0', /--threads/],
    ['serach', /serach/],
  ]) {
    const { status, stdout, stderr } = loopnest(command.split(' '));
    assert.deepEqual([status, stdout], [2, ''], command);
    assert.match(stderr, cause);
  }
  assert.equal(JSON.parse(loopnest(['search', '--gemm', '0x8x8', '--json']).stdout).error.path, 'workload.dims.M');
});

test('a mistyped verb or flag gets the nearest one, and the help that lists them', () => {
  assert.match(loopnest(['serach']).stderr, /Did you mean search\? See 'loopnest --help'/);
  const { stderr } = loopnest(['search', '--gemm', '8x8x8', '--dataflw', 'K|N']);
  assert.match(stderr, /Did you mean --dataflow\? See 'loopnest search --help'/);
  assert.match(loopnest(['run', '-', '--csv']).stderr, /\n--csv is only for search, .*list\. See/);
  assert.doesNotMatch(loopnest(['search', '-o', 'x', '--outpt']).stderr, /Did you mean/);
  assert.match(loopnest(['network']).stderr, /required\nSee 'loopnest network --help'/);
});
