import assert from 'node:assert/strict';
import { appendFileSync, statSync, truncateSync } from 'node:fs';
import { test } from 'node:test';
import { jsonLines, loopnest } from './command.mjs';
import { file } from './files.mjs';
import {
  attention,
  attentionMacs,
  fieldHead,
  input,
  localFunction,
  message,
  model,
  node,
  sizes,
  types,
  weight,
} from './onnx-models.mjs';

function imported(files, pass = {}) {
  const request = { task: 'import', files, ...pass };
  return jsonLines(loopnest(['run', '-'], JSON.stringify(request)).stdout)[0];
}

const fileOf = (bytes) => ({ name: 'net.onnx', onnx: bytes.toString('base64') });
const read = (parts, pass) => imported([fileOf(model(parts))], pass);

function layersOf(parts, pass) {
  const { layers, error } = read(parts, pass);
  return layers ?? assert.fail(error.message);
}

const macsOf = (layers) =>
  layers.reduce((sum, { workload }) => sum + Object.values(workload.dims).reduce((a, b) => a * b), 0);

/** The workloads of one node on inputs a, b, …, and its output's shape, which a GEMM for each axis then shows. */
function product(operator, shapes, attributes, rank) {
  const names = [...'abc'.slice(0, shapes.length)];
  const axes = Array.from({ length: rank }, (_, axis) => axis);
  const layers = layersOf({
    inputs: shapes.map((shape, at) => input(names[at], shape)),
    weights: [weight('unit', [1, 1]), sizes('one', [1]), ...axes.map((axis) => sizes(`axis${axis}`, [axis]))],
    nodes: [
      node(`y = ${operator} ${names.join(' ')}`, attributes),
      'shape = Shape y',
      ...axes.flatMap((axis) => [
        `size${axis} = Gather shape axis${axis}`,
        node(`column${axis} = Concat size${axis} one`, { axis: 0 }),
        `probe${axis} = Expand unit column${axis}`,
        `shown${axis} = MatMul probe${axis} unit`,
      ]),
    ],
  });
  const workloads = layers.map((layer) => layer.workload);
  return { workloads: workloads.slice(0, -rank), output: workloads.slice(-rank).map(({ dims }) => dims.M) };
}

test('a convolution keeps its groups, strides, dilations and padding, along one to three axes', () => {
  const plane = product(
    'Conv',
    [
      [2, 6, 11, 9],
      [4, 3, 3, 2],
    ],
    { group: 2, strides: [2, 1], dilations: [1, 3], pads: [1, 0, 1, 0] },
    4,
  );
  assert.partialDeepStrictEqual(plane, {
    workloads: [{ dims: { G: 2, N: 2, K: 2, C: 3, R: 3, S: 2 }, input: [11, 9], padding: [1, 0], dilation: [1, 3] }],
    output: [2, 4, 6, 6],
  });
  const line = (attributes) =>
    product(
      'Conv',
      [
        [1, 2, 10],
        [5, 2, 3],
      ],
      attributes,
      3,
    ).output;
  assert.deepEqual(line({ pads: [2, 0] }), [1, 5, 10]);
  assert.deepEqual(line({ auto_pad: 'SAME_UPPER', strides: [4] }), [1, 5, 3]);
  assert.deepEqual(line({ auto_pad: 'VALID', strides: [4] }), [1, 5, 2]);
  assert.partialDeepStrictEqual(
    product(
      'Conv',
      [
        [1, 4, 7, 6, 5],
        [6, 2, 3, 2, 1],
      ],
      { group: 2, strides: [2, 1, 1] },
      5,
    ),
    {
      workloads: [{ statement: 'O[n,g,k,d,p,q] += I[n,g,c,2*d+t,p+r,q+s] * W[g,k,c,t,r,s]' }],
      output: [1, 6, 3, 5, 5],
    },
  );
});

test('a transposed convolution multiplies each input by each tap once, and never by an inserted zero', () => {
  for (const [filter, stride, dilation, parts] of [
    [4, 2, 1, 1],
    [3, 2, 1, 4],
    [2, 3, 1, 1],
    [3, 2, 2, 1],
  ]) {
    const attributes = { strides: [stride, stride], dilations: [dilation, dilation], pads: [1, 0, 0, 0], group: 2 };
    const { workloads, output } = product(
      'ConvTranspose',
      [
        [1, 4, 5, 6],
        [4, 3, filter, filter],
      ],
      attributes,
      4,
    );
    const reach = dilation * (filter - 1) + 1;
    assert.deepEqual(output, [1, 6, stride * 4 + reach - 1, stride * 5 + reach]);
    assert.equal(workloads.length, parts);
    assert.equal(macsOf(workloads.map((workload) => ({ workload }))), 4 * 5 * 6 * 3 * filter ** 2);
  }
});

test('broadcast axes join the rows or the columns of a GEMM, and only shared ones are its groups', () => {
  for (const [operator, shapes, attributes, dims, output] of [
    [
      'Gemm',
      [
        [3, 2],
        [5, 3],
      ],
      { transA: 1, transB: 1 },
      { M: 2, N: 5, K: 3 },
      [2, 5],
    ],
    [
      'MatMul',
      [
        [7, 2, 3],
        [3, 5],
      ],
      {},
      { M: 14, N: 5, K: 3 },
      [7, 2, 5],
    ],
    [
      'MatMul',
      [
        [4, 1, 2, 3],
        [4, 6, 3, 5],
      ],
      {},
      { G: 4, M: 2, N: 30, K: 3 },
      [4, 6, 2, 5],
    ],
    ['MatMul', [[3], [4, 3, 5]], {}, { M: 1, N: 20, K: 3 }, [4, 5]],
    [
      'Einsum',
      [
        [4, 2, 6, 3],
        [4, 5, 6, 3],
      ],
      { equation: 'bqhd, bkhd -> bhqk' },
      { G: 24, M: 2, N: 5, K: 3 },
      [4, 6, 2, 5],
    ],
    [
      'Einsum',
      [
        [4, 2, 3],
        [3, 5],
      ],
      { equation: '...zk,kA' },
      { M: 8, N: 5, K: 3 },
      [4, 5, 2],
    ],
    [
      'Einsum',
      [
        [2, 3],
        [3, 4],
        [4, 5],
      ],
      { equation: 'ij,jk,kl->il' },
      { D0: 2, D1: 3, D2: 4, D3: 5 },
      [2, 5],
    ],
  ]) {
    const found = product(operator, shapes, attributes, output.length);
    assert.deepEqual([found.workloads.map((workload) => workload.dims), found.output], [[dims], output]);
  }
});

test('bits are those of the types, before DequantizeLinear and after QuantizeLinear', () => {
  const layers = layersOf({
    inputs: [input('x', [2, 8], types.uint8), input('h', [2, 8], types.half)],
    weights: [
      weight('w', [8, 8], types.int8),
      weight('w4', [8, 8], types.int4),
      weight('s', []),
      weight('z', [], types.uint8),
    ],
    nodes: [
      'integer = MatMulInteger x w',
      'linear = QLinearMatMul x s z w s z s z',
      node('both = com.microsoft.QLinearConcat s z x s z linear s z', { axis: 0 }),
      'wide = DequantizeLinear both s',
      'weights = DequantizeLinear w4 s',
      'turned = Transpose weights',
      'simulated = MatMul wide turned',
      'active = Relu simulated',
      'narrow = QuantizeLinear active s z',
      'unquantized = MatMul wide turned',
      'also = QuantizeLinear unquantized s z',
      node('packed = com.microsoft.MatMulNBits h w s', { K: 8, N: 3, bits: 4 }),
    ],
    outputs: ['narrow', 'unquantized'],
  });
  assert.deepEqual(Object.fromEntries(layers.map(({ name, bits }) => [name, bits])), {
    integer: { input: 8, weight: 8, output: 32 },
    linear: { input: 8, weight: 8, output: 8, sum: 32 },
    simulated: { input: 8, weight: 4, output: 8, sum: 32 },
    unquantized: { input: 8, weight: 4, output: 32 },
    packed: { input: 16, weight: 4, output: 16 },
  });
});

test('an edge passes work on single elements, and ends at pooling; a shortcut keeps its tensor', () => {
  const layers = layersOf({
    inputs: [input('x', [1, 4, 8, 8])],
    weights: [weight('w', [4, 4, 1, 1])],
    nodes: [
      ...['a = Conv x w', 'gate = Sigmoid a', 'swish = Mul a gate', 'b = Conv swish w', 'c = Conv b w'],
      ...['sum = Add b c', 'd = Conv sum w', 'small = GlobalAveragePool d', 'e = Conv small w'],
    ],
  });
  assert.deepEqual(
    layers.map(({ name, reads, kept }) => `${reads?.input ?? ''}>${name}${kept ? ' kept' : ''}`),
    ['>a', 'a>b kept', 'b>c', 'c>d', '>e'],
  );
});

test('a product of two layers’ outputs has no weights', () => {
  const layers = layersOf({
    inputs: [input('x', [8, 16])],
    weights: [weight('w', [16, 16])],
    nodes: ['q = MatMul x w', 'k = MatMul x w', 'turned = Transpose k', 'scores = MatMul q turned', 'y = MatMul q w'],
  });
  assert.deepEqual(
    layers.filter((layer) => layer.weightless).map((layer) => layer.name),
    ['scores'],
  );
});

test('the pass sets symbolic sizes, also in the smaller file that comes back for the next pass', () => {
  const first = imported([fileOf(attention)], { batch: 3, tokens: 5 });
  assert.deepEqual([first.format, first.uses], ['onnx', { batch: true, tokens: true, phase: false }]);
  assert.equal(macsOf(first.layers), attentionMacs(3, 5));
  assert.deepEqual(first.layers[2].reads, { input: 'scores' });
  assert.ok(first.files[0].onnx.length < fileOf(attention).onnx.length);
  assert.deepEqual(imported(first.files, { batch: 3, tokens: 5 }), first);
  assert.equal(macsOf(imported(first.files, { tokens: 7 }).layers), attentionMacs(1, 7));
  const { error } = imported([fileOf(attention)], { tokens: 513 });
  assert.partialDeepStrictEqual(error, { code: 'onnx_shapes_clash', args: { node: 'x' } });
});

test('a cache is empty in prefill, and holds all tokens but one in decode', () => {
  const decoder = {
    inputs: [input('q', ['batch', 'sequence_length', 8]), input('past', ['batch', 'past_sequence_length', 8])],
    nodes: [node('keys = Concat past q', { axis: 1 }), node('scores = Einsum q keys', { equation: 'bqd,bkd->bqk' })],
  };
  assert.deepEqual(layersOf(decoder, { tokens: 6 })[0].workload.dims, { M: 6, N: 6, K: 8 });
  assert.deepEqual(layersOf(decoder, { tokens: 6, phase: 'decode' })[0].workload.dims, { M: 1, N: 6, K: 8 });
});

test('functions are followed, and so is a branch that the sizes choose', () => {
  const body = [node('t = Transpose a', { perm: { refers: 'order' } }), 'product = MatMul t a'];
  const branch = (line) => ({ graph: { nodes: [line], outputs: [line.split(' ')[0]] } });
  const layers = layersOf({
    inputs: [input('x', [2, 3])],
    weights: [sizes('six', 6)],
    functions: [localFunction('Gram', ['a'], ['product'], body)],
    nodes: [
      node('first = local.Gram x', { order: [1, 0] }),
      'size = Size x',
      'fits = Equal size six',
      node('y = If fits', { then_branch: branch('taken = MatMul x first'), else_branch: branch('other = LSTM x') }),
    ],
  });
  assert.deepEqual(
    layers.map(({ name, workload }) => [name, workload.dims]),
    [
      ['first/product', { M: 3, N: 3, K: 2 }],
      ['taken', { M: 2, N: 3, K: 3 }],
    ],
  );
});

test('sizes among the external data are taken from the declarations', () => {
  const parts = {
    inputs: [input('x', ['batch', 6])],
    weights: [weight('shape', [3], types.int64), weight('w', [2, 5])],
    nodes: ['rows = Reshape x shape', 'y = MatMul rows w'],
  };
  assert.equal(macsOf(layersOf({ ...parts, declared: [input('rows', ['batch', 3, 2])] }, { batch: 4 })), 4 * 3 * 2 * 5);
  // This one was declared before the batch was opened.
  assert.equal(read({ ...parts, declared: [input('rows', [1, 3, 2])] }, { batch: 4 }).error.code, 'onnx_shape_unknown');
});

test('what cannot be counted is refused by name', () => {
  const loop = node('bad = Loop - - x', { body: { graph: { nodes: ['inner = MatMul x x'] } } });
  const endless = localFunction('Again', ['a'], ['b'], ['b = local.Again a']);
  for (const [nodes, code, args] of [
    [['bad = LSTM x x x'], 'onnx_operator', { node: 'bad', operator: 'LSTM' }],
    [['bad = Attention x x x'], 'onnx_operator', { node: 'bad' }],
    [['bad = com.example.Relu x'], 'onnx_operator', { operator: 'com.example.Relu' }],
    [[loop], 'onnx_subgraph', { node: 'bad', inner: 'inner' }],
    [['bad = NonZero x', 'y = MatMul x bad'], 'onnx_shape_unknown', { node: 'bad' }],
    [['bad = Reshape x six', 'y = MatMul bad bad'], 'onnx_shapes_clash', { node: 'bad', shapes: '[2, 2], [1]' }],
    [['y = MatMul image image'], 'onnx_axis_open', { input: 'image', symbol: 'height' }],
    [['y = MatMul x later'], 'onnx_tensor_missing', { tensor: 'later' }],
    [['y = local.Again x'], 'onnx_too_large', {}],
    [['y = Relu x'], 'onnx_no_layers', {}],
  ]) {
    const inputs = [input('x', [2, 2]), input('image', [1, 3, 'height', 'width'])];
    const { error } = read({ inputs, weights: [sizes('six', [6])], nodes, functions: [endless] });
    assert.partialDeepStrictEqual(error, { code, args });
  }
  const refusal = (...files) => imported(files).error.code;
  assert.equal(refusal(fileOf(attention.subarray(0, 300))), 'onnx_damaged');
  assert.equal(refusal(fileOf(Buffer.from('version https://git-lfs.github.com/spec/v1\n'))), 'onnx_lfs_pointer');
  assert.equal(refusal({ onnx: '%' }), 'onnx_not_base64');
  assert.equal(refusal(fileOf(attention), { text: 'Layer,M,N,K\nfc,2,3,4\n' }), 'onnx_not_alone');
});

test('the command steps over 3 GB of weights, reads a pipe, and lets --bits replace the types', () => {
  const flags = ['--batch', '2', '--tokens', '4', '--print-request'];
  const layers = (args, bytes) => JSON.parse(loopnest(['network', ...args, ...flags], bytes).stdout).layers;
  // A message may come in parts, so this is one more initializer. The file system stores none of its zeros.
  const heads = [9, 5, 7].reduce(
    (inner, number) => Buffer.concat([fieldHead(number, inner.length + 3e9), inner]),
    message({}),
  );
  const path = file('large.bin', attention);
  appendFileSync(path, heads);
  truncateSync(path, statSync(path).size + 3e9);
  assert.equal(macsOf(layers([path])), attentionMacs(2, 4));
  truncateSync(path, statSync(path).size - 1);
  assert.match(loopnest(['network', path]).stderr, /large\.bin is not an ONNX model, or is cut short/);

  assert.match(loopnest(['network', '-'], attention).stdout, /^Bits +32, as the layers give them/m);
  const padded = Buffer.concat([message({ 1: 10, 6: 'remark'.repeat(50_000) }), attention]);
  assert.deepEqual(layers(['-', '--bits', 'weight=4'], padded)[0].bits, { weight: 4, input: 32, output: 32 });
});
