import assert from 'node:assert/strict';
import { test } from 'node:test';
import { jsonLines, loopnest, output } from './command.mjs';
import { file } from './files.mjs';

const resultOf = (command, ...more) => JSON.parse(output(command, ...more, '--json'));
const csvLines = (text) => text.replace('\uFEFF', '').trimEnd().split(/\r?\n/);
const mlp = 'docs/examples/mlp-medium.csv';
const conv3 = '--example alexnet-conv3 --dataflow C|K';

test('each verb gives what run gives for its request', () => {
  for (const command of [
    'network gpt-2 --phase decode --tokens 64 --batch 2',
    `network ${mlp} --dataflow K|N`,
    `sweep --vary rf.bytes=16..48 --vary GB.shape=8x32,16x16 ${mlp}`,
    `tune ${conv3} --rf-levels 1 --rf-bytes 16..64 --sram-bytes 64KB,128KB --max-on-chip-bytes 1MB`,
    'traffic --gemm 64x64x64 --bytes 1KB..8KB',
    `export ${conv3}`,
  ]) {
    const { stdout } = loopnest(['run', '-'], output(command, '--print-request'));
    assert.deepEqual(JSON.parse(stdout), resultOf(command), command);
  }
});

test("--density replaces a file's own, for a network as for its one layer", () => {
  const sparse = file('sparse.csv', 'Layer,M,N,K,Sparsity\ng,64,64,64,2:4\n');
  const energy = (verb, flags) => {
    const { stdout } = loopnest([verb, sparse, ...`--zeros skip --json ${flags}`.trim().split(' ')]);
    const { total, best } = JSON.parse(stdout);
    return total?.energy_pj ?? best.energy_pj.total;
  };
  const typed = '--density weight=0.25';
  assert.ok(energy('network', typed) < energy('network', ''));
  assert.equal(energy('network', typed), energy('search', typed));
  assert.match(loopnest(['search', sparse, '--density', 'X=0.5']).stderr, /names "X", which is no tensor/);
});

test('a network is a table with a total, and list names the built-in ones', () => {
  const text = output('network alexnet --dataflow C|K --compare');
  assert.match(text, /AlexNet, batch 1 \(8 layers, 724,406,816 MACs\)/);
  assert.match(text, /every layer proven best/);
  assert.match(text, /6 +fc6 +N 4096, K 9216 +K\|N/);
  assert.match(text, /total .* 100% +\d\.\d\d×/);
  const [fixed, free] = jsonLines(output('network alexnet --dataflow C|K --compare --json'));
  assert.ok(free.total.energy_pj < fixed.total.energy_pj);
  assert.match(output('list'), /resnet-50 +ResNet-50 +54 +3,857,973,248/);
});

test("a range doubles up to its end, and CONV3's best register file has 32 B", () => {
  const { points } = resultOf(`sweep ${conv3} --vary RF.bytes=16..512`);
  assert.deepEqual(
    points.map((point) => point.pj_per_mac.toFixed(3)),
    ['3.111', '2.657', '2.957', '3.069', '3.885', '5.974'],
  );
  assert.match(
    output(`sweep ${conv3} --vary RF.bytes=2,16..48`),
    /2 B .*RF.*\n +16 B .*\n +32 B .*2\.657.*front, best\n +48 B/,
  );
});

test('a CSV has a row for each layer or point, and all rows are as wide', () => {
  for (const [command, rows] of [
    [`network ${mlp} --dataflow K|N --compare`, 3],
    [`sweep ${conv3} --vary RF.bytes=32,64`, 2],
    [`tune ${conv3}`, 4],
    ['traffic --gemm 64x64x64 --bytes 2,1KB', 2],
  ]) {
    const widths = csvLines(output(command, '--csv')).map((line) => line.replace(/"[^"]*"/g, '').split(',').length);
    assert.deepEqual(widths, Array(rows + 1).fill(widths[0]), command);
  }
});

test('a CSV keeps every digit of a count', () => {
  assert.match(output('network llama-3-8b --dataflow K|N --csv'), /^q_proj,32,.*,274877906944,/m);
});

test("a layer's name stays text in a spreadsheet and on a terminal", () => {
  const path = file('names.csv', 'Layer,M,N,K\n=1+1,8,8,8\n\x1b[2Jb,8,8,8\n');
  assert.match(csvLines(output('network --csv', path))[1], /^"?'=1\+1/);
  assert.ok(!output('network', path).includes('\x1b'));
});

test('a layer that cannot be mapped is reported, and the others run', () => {
  const layers = 'Layer,M,N,K\nhuge,4096,4096,4096\nsmall,8,8,8\n';
  const levels = [
    { name: 'DRAM', kind: 'dram', bytes: '1MB', rows: 4, cols: 4 },
    { name: 'RF', kind: 'rf', bytes: 64 },
  ];
  const { status, stdout } = loopnest(
    ['network', '-', '--arch', file('small.json', JSON.stringify({ levels }))],
    layers,
  );
  assert.equal(status, 0);
  assert.match(stdout, /1 of the layers cannot be mapped/);
  assert.match(stdout, /huge .*DRAM.*\n.*small .*100%/);
});

test('a flag that changes nothing is a warning, which stays out of a CSV', () => {
  assert.equal(resultOf('network alexnet --dataflow C|K --tokens 9').warnings[0].code, 'flag_unused');
  const { stdout, stderr } = loopnest(['network', mlp, '--phase', 'decode', '--csv']);
  assert.match(stderr, /--phase changes nothing/);
  assert.doesNotMatch(stdout, /--phase/);
});

test('Timeloop problems find their base file beside them, and join into one network', () => {
  file('base.yaml', 'base: &base\n  shape: cnn_layer\n  instance: {N: 1, C: 2, P: 1, Q: 1, R: 1, S: 1}\n');
  const layer = (K) => `{{include_text('../base.yaml')}}\nproblem:\n  <<<: *base\n  instance: {K: ${K}}\n`;
  const { total, layers } = resultOf('network', file('net/a.yaml', layer(3)), file('net/b.yaml', layer(5)));
  assert.deepEqual([total.macs, layers.length], [16, 2]);
});

test('an exported layer reads back as the same problem', () => {
  const { layers } = resultOf('network alexnet --dataflow C|K');
  for (const [choice, index] of [
    ['CONV2', 1],
    ['6', 5],
  ]) {
    const yaml = output(`export alexnet --dataflow C|K --slides GB,RF --layer ${choice}`);
    assert.match(yaml, /^problem:.*^architecture:.*^mapping:/ms);
    assert.equal(resultOf('network', file('layer.yaml', yaml)).total.macs, layers[index].best.macs);
  }
  for (const part of ['problem', 'architecture', 'mapping']) {
    const yaml = output(`export ${conv3} --slides GB,RF --only ${part}`);
    assert.deepEqual(yaml.match(/^(problem|architecture|mapping):/gm), [`${part}:`]);
  }
});

test('an export is the best mapping that Timeloop can express, and says when there is a better one', () => {
  const { warnings, mapping } = resultOf('export --example alexnet-conv3');
  assert.deepEqual(
    warnings.map(({ code }) => code),
    ['export_one_side', 'export_slides'],
  );
  const search = { task: 'search', workload: 'alexnet-conv3', search: { one_side: true } };
  const { best, optimal } = JSON.parse(loopnest(['run', '-'], JSON.stringify(search)).stdout);
  assert.ok(optimal);
  assert.equal(resultOf('export --example alexnet-conv3 --mapping', best.mapping_text).mapping, mapping);
  assert.deepEqual(resultOf('export --gemm 64x64x64 --dataflow K|K').warnings[0].code, 'export_one_side');
  assert.match(
    loopnest(['export', '--gemm', '1x1x4', '--mapping', 'GB: rows K2 cols K2']).stderr,
    /keep it to one side/,
  );
});

test('what is odd about the dataflow is said above the layers', () => {
  assert.match(output('network alexnet --dataflow K|N'), /^Machine .*\nNote +K\|N is taken as written/m);
});

test("--vary array is the innermost array's shape", () => {
  assert.deepEqual(JSON.parse(output('sweep --gemm 8x8x8 --vary array=8x8,16x16 --print-request')).vary, {
    'GB.shape': ['8x8', '16x16'],
  });
});

test('bad input names its cause', () => {
  for (const [command, cause] of [
    ['network lenet', /no network "lenet".*resnet-50/],
    ['network missing.csv', /Cannot read missing\.csv/],
    [`network ${file('bad.csv', 'Layer,M,N,K\n\nb,1,x,3\n')}`, /line 3/i],
    ['network docs/examples/problem.json', /loopnest run/],
    ['network gpt-2 --batch 0', /--batch is 0/],
    ['network gpt-2 --phase train', /prefill or decode/],
    ['network alexnet --compare', /--dataflow/],
    ['tune', /a network's name or file/],
    ['tune alexnet --gemm 1x2x3', /excludes/],
    ['tune alexnet --rf-levels 3', /--rf-levels is 3.*between 1 and 2/],
    ['sweep alexnet --vary RF.bytes', /LEVEL\.KNOB=LIST/],
    ['sweep alexnet --vary RF.bytes=16..32..64', /--vary RF.bytes: .* a range such as/],
    ['sweep alexnet --vary RF.bytes=16 --vary RF.bytes=32', /twice/],
    ['sweep alexnet --vary GB.size=8x8', /cannot vary.*shape/],
    ['sweep alexnet --vary L9.bytes=16', /L9/],
    ['export alexnet --layer 9', /from 1 to 8/],
  ]) {
    const { status, stderr } = loopnest(command.split(' '));
    assert.equal(status, 2, command);
    assert.match(stderr, cause);
  }
});
