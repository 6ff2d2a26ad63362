// Timeloop's and SCALE-Sim's files on the command line and in a request.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loopnest } from './command.mjs';
import { file } from './files.mjs';
import { blocks } from './manual.mjs';

const sample = (language, start) =>
  blocks(language).find(({ file, code }) => file === 'docs/timeloop.md' && code.startsWith(start)).code;
const [arch, problem, mapping] = ['architecture', 'problem', 'mapping'].map((part) =>
  file(`${part}.yaml`, sample('yaml', part)),
);
const cfg = file('array.cfg', sample('ini', ''));
const conv1 = file('conv1.csv', 'Layer,H,W,R,S,C,K,Stride,\nconv1,224,224,11,11,3,96,4,\n');

const json = (...args) => JSON.parse(loopnest([...args, '--json']).stdout);
const request = (...args) => JSON.parse(loopnest([...args, '--print-request']).stdout);

test("the manual's files are evaluated in any order, with a note on the energies", () => {
  const { stdout, stderr } = loopnest(['evaluate', mapping, arch, problem, '--json']);
  const result = JSON.parse(stdout);
  assert.deepEqual([result.fits, result.cycles], [true, 4 * 28 * 28 * 9 * 4 * 2]);
  assert.match(stderr, /loopnest's table/);
  assert.deepEqual(json('evaluate', problem, '--arch', arch, mapping), result);
  assert.ok(json('search', arch, problem).best.energy_pj.total <= result.energy_pj.total);
});

test('an architecture is a machine wherever one is taken, and the flags change it', () => {
  for (const verb of [
    ['network', 'alexnet'],
    ['search', '--gemm', '8x8x8'],
    ['chain', 'attention'],
  ]) {
    const { levels } = request(...verb, '--arch', arch, '--rf', '128B').arch;
    assert.deepEqual([levels[1].cols, levels[2].bytes], [16, 128]);
  }
});

test('what export writes evaluates as the search found it', () => {
  const flags = '--conv 1x32x16x8x8x3x3 --arch tpu-v1 --density weight=0.5 --zeros skip'.split(' ');
  const { best } = json('search', ...flags);
  const again = json('evaluate', file('all.yaml', loopnest(['export', ...flags]).stdout));
  assert.deepEqual([again.cycles, again.energy_pj, again.counts], [best.cycles, best.energy_pj, best.counts]);
});

test("a .cfg gives SCALE-Sim's cycles with no other flag, and a flag still has its say", () => {
  assert.equal(json('network', conv1, '--arch', cfg).total.cycles, 112_284);
  assert.equal(json('search', cfg, conv1).best.cycles, 112_284);
  assert.equal(json('search', '--conv', '1x96x3x55x55x11x11', '--stride', '4', '--arch', cfg).best.cycles, 112_284);
  assert.equal(request('search', conv1, '--arch', cfg, '--objective', 'edp').search.objective, 'edp');
});

test("import_machine's result is the rest of a request", () => {
  const run = (asked) => JSON.parse(loopnest(['run', '-'], JSON.stringify(asked)).stdout);
  const files = [{ text: sample('ini', '') }, { text: 'Layer,M,N,K\nfc,100,64,32' }];
  const { arch, search, im2col, network } = run({ task: 'import_machine', files });
  assert.equal(run({ task: 'network', layers: network.layers, arch, search, im2col }).total.cycles, 2 * (100 + 94));
});

test('files that do not go together are refused with the cure', () => {
  for (const [args, code] of [
    [['evaluate', arch, problem], 'mapping_needed'],
    [['search', arch], 'workload_needed'],
    [['network', conv1, cfg], 'machine_needs_flag'],
    [['search', arch, problem, '--gemm', '8x8x8'], 'workload_twice'],
    [['search', arch, problem, '--arch', 'eyeriss'], 'arch_twice'],
    [['search', arch, problem, '--arch', cfg], 'machine_twice'],
    [['search', arch, problem, conv1], 'one_layer_needed'],
    [['search', '--gemm', '8x8x8', '--arch', conv1], 'machine_unknown'],
  ]) {
    assert.equal(json(...args).error.code, code);
  }
});
