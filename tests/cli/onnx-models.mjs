// Writes small ONNX files for the tests. The numbers are those of the fields in onnx.proto.

export const types = { float: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9, half: 10, int4: 22 };

function varint(number) {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(number));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Buffer.from([...bytes, Number(rest)]);
}

/** What goes before so many bytes of a field. */
export const fieldHead = (number, length) => Buffer.concat([varint(number * 8 + 2), varint(length)]);

function field(number, value) {
  if (typeof value === 'number') return [varint(number * 8), varint(value)];
  return [fieldHead(number, Buffer.byteLength(value)), Buffer.from(value)];
}

/** A message from its fields by number: whole numbers, texts, messages, or lists of those. */
export const message = (fields) =>
  Buffer.concat(
    Object.entries(fields).flatMap(([number, values]) => [values ?? []].flat().flatMap((one) => field(+number, one))),
  );

/** A tensor whose data lie in another file. */
export const weight = (name, dims, type = types.float) => message({ 1: dims, 2: type, 8: name, 14: 1 });

/** A list of sizes, or a scalar. */
export function sizes(name, values) {
  const data = Buffer.from(BigInt64Array.from([values].flat(), BigInt).buffer);
  return message({ 1: Array.isArray(values) ? values.length : [], 2: types.int64, 8: name, 9: data });
}

/** A text among the sizes is a symbol. */
export function input(name, dims, type = types.float) {
  const shape = message({ 1: dims.map((size) => message(typeof size === 'string' ? { 2: size } : { 1: size })) });
  return message({ 1: name, 2: message({ 1: message({ 1: type, 2: shape }) }) });
}

function attribute([name, value]) {
  if (Array.isArray(value)) return message({ 1: name, 8: value, 20: 7 });
  if (value.tensor) return message({ 1: name, 5: value.tensor, 20: 4 });
  if (value.graph) return message({ 1: name, 6: graph(value.graph), 20: 5 });
  if (value.refers) return message({ 1: name, 20: 7, 21: value.refers });
  return message(typeof value === 'string' ? { 1: name, 4: value, 20: 3 } : { 1: name, 3: value, 20: 2 });
}

/** Of a line such as "y = com.microsoft.Gelu x". The node has its first output's name, and "-" is an input left out. */
export function node(line, attributes = {}) {
  const [outputs, [operator, ...inputs]] = line.split(' = ').map((side) => side.split(' '));
  const dot = operator.lastIndexOf('.');
  return message({
    1: inputs.map((name) => (name === '-' ? '' : name)),
    2: outputs,
    3: outputs[0],
    4: operator.slice(dot + 1),
    5: Object.entries(attributes).map(attribute),
    7: operator.slice(0, Math.max(dot, 0)),
  });
}

const nodesOf = (nodes) => nodes.map((one) => (typeof one === 'string' ? node(one) : one));

const graph = ({ nodes, weights, inputs, outputs = [], declared }) =>
  message({ 1: nodesOf(nodes), 5: weights, 11: inputs, 12: outputs.map((name) => message({ 1: name })), 13: declared });

export const localFunction = (name, inputs, outputs, nodes) =>
  message({ 1: name, 4: inputs, 5: outputs, 7: nodesOf(nodes), 10: 'local' });

export const model = ({ functions, ...parts }) =>
  message({ 1: 10, 7: graph(parts), 8: message({ 2: 21 }), 25: functions });

/** One block of attention over 2 heads of 8, which works out its shapes as PyTorch's exports do. */
export const attention = model({
  inputs: [input('ids', ['batch_size', 'sequence_length'], types.int64)],
  weights: [
    ...[weight('table', [100, 16]), weight('w', [16, 16]), weight('places', [1, 512, 16])],
    ...[sizes('zero', [0]), sizes('one', [1]), sizes('two', [2]), sizes('rest', [-1]), sizes('last', -1)],
  ],
  nodes: [
    'words = Gather table ids',
    'given = Shape ids',
    'length = Gather given last',
    'end = Unsqueeze length zero',
    'place = Slice places zero end one',
    'x = Add words place',
    'q = MatMul x w',
    'whole = Shape q',
    'width = Gather whole rest',
    'head = Div width two',
    node('split = Concat given two head', { axis: 0 }),
    'heads = Reshape q split',
    node('rows = Transpose heads', { perm: [0, 2, 1, 3] }),
    node('columns = Transpose heads', { perm: [0, 2, 3, 1] }),
    'scores = MatMul rows columns',
    'shares = Softmax scores',
    'context = MatMul shares rows',
  ],
  outputs: ['context'],
});

export const attentionMacs = (batch, tokens) => batch * tokens * 16 * (16 + 2 * tokens);
