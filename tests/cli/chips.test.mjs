// The flags for bits, zeros, sliding windows, systolic arrays, time and constraints.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loopnest, output, rows } from './command.mjs';

const json = (command, ...more) => JSON.parse(output(command, ...more, '--json'));
const request = (command, ...more) => JSON.parse(output(command, ...more, '--print-request'));
const sum = (table, name) => table.reduce((total, row) => total + Number(row[name]), 0);
const assertNear = (a, b) => assert.ok(Math.abs(a / b - 1) < 1e-9, `${a} is not ${b}`);
const gemm = '--gemm 64x32x48';
const systolic = `evaluate ${gemm} --systolic weight --clock-mhz 100 --static-mw 50 --bits 8,sum=32 --write-pj GB=20`;
const mapping = ['--mapping', 'GB: N2 K3 M64 rows K16 cols N16'];

test('flags price the MAC unit and the array, choose what a level keeps, and take the ranges that the page takes', () => {
  const { arch } = request(`search ${gemm} --energy-pj mac=0.2 --energy-pj array=0.1 --keeps GB=input,weight`);
  assert.deepEqual([arch.mac_pj, arch.hop_pj, arch.levels[1].keeps], [0.2, 0.1, ['input', 'weight']]);
  assert.ok(json(`search ${gemm} --arch tpu-v1 --systolic output --keeps output --rf 8B`).optimal);
  const { vary } = request(`sweep ${gemm} --vary GB.bytes=32..128KB --vary array=8x8-32x32`);
  assert.deepEqual(vary, { 'GB.bytes': [32768, 65536, 131072], 'GB.shape': ['8x8', '16x16', '32x32'] });
});

test('each flag sets its field', () => {
  const { bits, density, arch, search } = request(
    `search ${gemm} --bits Weight=4,8,sum=32 --density A=0.25,weight=50% --zeros skip --clock-mhz 200 --static-mw 3`,
    ...'--slides rf --compressed DRAM,GB --systolic output --energy-pj GB=5 --write-pj GB=7 --bypass'.split(' '),
    ...['GB.rows.m=4', 'gb.innermost=n,k', 'RF.factors.K=all'].flatMap((text) => ['--constraint', text]),
  );
  assert.deepEqual(bits, { Weight: 4, sum: 32, input: 8, output: 8 });
  assert.deepEqual(density, { A: 0.25, weight: 0.5 });
  assert.deepEqual([arch.zeros, arch.clock_mhz, arch.static_mw], ['skip', 200, 3]);
  assert.deepEqual(
    arch.levels.map((level) =>
      [level.compressed, level.slides, level.systolic, level.energy_pj, level.write_pj].join(),
    ),
    ['true,,,,', 'true,,output,5,7', ',true,,,'],
  );
  assert.deepEqual(search, {
    bypass: true,
    constraints: { GB: { rows: { M: 4 }, innermost: ['N', 'K'] }, RF: { factors: { K: 'all' } } },
  });
  const plain = request(`search ${gemm} --arch eyeriss --slides none --compressed none`).arch;
  assert.ok(plain.levels.every((level) => !level.slides && !level.compressed));
});

test('an error names its flag', () => {
  for (const flag of [
    '--bits 0',
    '--bits W=4',
    '--bits weight=4,weight=8',
    '--density weight=2',
    '--density output=0.5',
    '--zeros drop',
    '--clock-mhz 0',
    '--static-mw 5',
    '--slides L2',
    '--systolic RF=weight',
    '--write-pj GB=-1',
    '--constraint GB.rows=4',
    '--constraint GB.rows.K=0',
  ]) {
    for (const command of [`search ${gemm}`, 'network docs/examples/mlp-medium.csv']) {
      const { status, stderr } = loopnest(`${command} ${flag}`.split(' '));
      assert.equal(status, 2, flag);
      assert.ok(stderr.startsWith(`loopnest: ${flag.split(' ')[0]}`), stderr);
    }
  }
});

test('a report shows widths, static energy, fill and time, but only where they apply', () => {
  const more = [
    /^Bits +A 8, B 8, C 8, partial sums 32/m,
    /^ +static /m,
    /Fill and drain/,
    /µs .* mW .* TOPS\/W/,
    /Width/,
  ];
  for (const pattern of more) {
    assert.match(output(systolic, ...mapping), pattern);
    assert.doesNotMatch(output(`evaluate ${gemm}`, ...mapping), pattern);
  }
  assert.match(output(`evaluate ${gemm} --density B=0.5`, ...mapping), /changes nothing without --zeros/);
});

test("a CSV's energies add up with widths and static power, and its totals are those of the JSON", () => {
  const counts = rows(systolic, ...mapping);
  assertNear(sum(counts, 'energy_pj'), json(systolic, ...mapping).energy_pj.total);
  const { reads, writes, width, pj_per_access, pj_per_write, energy_pj } = counts.find(({ level }) => level === 'GB');
  assertNear(width * (reads * pj_per_access + writes * pj_per_write), energy_pj);

  const network = 'network docs/examples/mlp-medium.csv --arch tpu-v1 --bits weight=4';
  const [layers, { total }] = [rows(network), json(network)];
  assertNear(sum(layers, 'seconds'), total.seconds);
  assertNear(sum(layers, 'fill_cycles'), total.fill_cycles);
  assertNear(sum(layers, 'static_pj'), total.energy_parts_pj.static);
  assertNear(total.mw * total.seconds * 1e9, total.energy_pj);
  assertNear(total.tops_per_watt * total.energy_pj, 2 * total.macs);
});

test('--im2col runs convolutions as GEMMs in every study', () => {
  assert.ok(rows('network alexnet --dataflow ws --im2col').every(({ kind }) => kind === 'gemm'));
  const conv = '--conv K=8,C=4,P=6,Q=6,R=3,S=3 --im2col';
  for (const [verb, more] of [
    ['traffic', ''],
    ['sweep', ' --vary bits=4,8 --dataflow ws'],
    ['tune', ' --dataflow ws'],
  ]) {
    assert.deepEqual(json(`${verb} ${conv}${more}`), json(`${verb} --gemm 36x8x36${more}`));
  }
  assert.match(output(`export ${conv} --only problem`), /M: 36\s+N: 8\s+K: 36/);
});

test('a sweep takes ranges of bandwidth and bits', () => {
  const points = rows(`sweep ${gemm} --dataflow K|N --vary DRAM.words_per_cycle=0.25..1 --vary bits.weight=4..8`);
  assert.deepEqual(
    points.map((point) => `${point['DRAM.words_per_cycle']} ${point['bits.weight']}`),
    ['0.25 4', '0.25 8', '0.5 4', '0.5 8', '1 4', '1 8'],
  );
  assert.equal(Number(points[0].cycles), (64 * 48 + (48 * 32) / 4 + 64 * 32) / 0.25);
  assert.equal(loopnest(`sweep ${gemm} --vary DRAM.words_per_cycle=0..4`.split(' ')).status, 2);
});
