// Seeded searches of layers as real networks have them, on machines of many kinds. No size here was tuned for.

/** @typedef {<T>(...choices: T[]) => T} Pick */

/** @type {(seed: number) => Pick} */
function picker(seed) {
  let state = seed;
  return (...choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
}

/** @type {(words_per_cycle?: number) => object} */
const dram = (words_per_cycle) => ({ name: 'DRAM', kind: 'dram', words_per_cycle });
/** @type {(name: string, kb: number, rows: number, cols: number, more?: object) => object} */
const buffer = (name, kb, rows, cols, more) => ({
  name,
  kind: 'sram',
  bytes: kb * 1024,
  double_buffered: true,
  rows,
  cols,
  ...more,
});
/** @type {(bytes: number, keeps?: string[]) => object} */
const rf = (bytes, keeps) => ({ name: 'RF', kind: 'rf', bytes, keeps });

const twoArrays = { levels: [dram(), buffer('L2', 2048, 4, 4), buffer('GB', 64, 8, 8), rf(128)] };
const machines = [
  ...['lecture', 'lecture-512', 'paper', 'tpu-like', 'eyeriss-like'],
  twoArrays,
  { levels: [dram(8), buffer('GB', 256, 16, 16, { words_per_cycle: 32 }), rf(128)] },
  { levels: [dram(256), buffer('GB', 4096, 128, 128), rf(64)] },
  { levels: [dram(), buffer('GB', 512, 32, 32, { keeps: ['input', 'output'] }), rf(256, ['weight', 'output'])] },
  { levels: [dram(), buffer('GB', 108, 12, 14), rf(512)] },
];

/** @type {(pick: Pick) => number} */
const batch = (pick) => pick(1, 1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256);
/** @type {(pick: Pick) => number} */
const tokens = (pick) => pick(1, 77, 128, 197, 257, 333, 384, 577, 1000, 1024, 1500, 2047, 3000, 4096, 4097);

/** @type {(pick: Pick) => { workload: object, dataflows: string[] }} */
function convolution(pick) {
  const [P, Q, widths] = pick(
    [320, 320, [3, 16, 48]],
    [150, 150, [3, 32, 40]],
    [112, 112, [32, 64, 96]],
    [75, 75, [64, 144, 192]],
    [55, 55, [64, 96, 256]],
    [56, 56, [64, 128, 256]],
    [40, 40, [192, 320, 384]],
    [23, 40, [192, 256, 384]],
    [27, 27, [96, 256, 288]],
    [28, 28, [128, 240, 512]],
    [19, 19, [255, 816, 1024]],
    [14, 14, [256, 672, 1024]],
    [7, 7, [512, 960, 2048]],
  );
  const [K, C] = [Math.max(16, pick(...widths)), pick(...widths)];
  const depthwise = pick(true, false, false, false, false, false);
  const R = depthwise ? pick(3, 5, 7) : pick(1, 1, 3, 3, 3, 3, 5, 6);
  const dims = { N: batch(pick), ...(depthwise ? { G: K } : { K, C }), P, Q, R, S: R };
  return {
    workload: { kind: 'conv', dims, stride: pick(1, 1, 1, 2) },
    dataflows: depthwise ? ['G|P', 'P|Q'] : ['C|K', 'R|P', 'P|K'],
  };
}

/** @type {(pick: Pick) => { workload: object, dataflows: string[] }} */
function projection(pick) {
  const K = pick(768, 896, 1024, 1280, 2304, 3584, 4096, 8192, 13824);
  const N = pick(K, 3 * K, 4 * K, 5120, 11008, 18944, 32001, 50257, 51865, 128256, 151936, 250002);
  const M = pick(1, 2, 4, 8, 16, 24) * tokens(pick);
  return { workload: { kind: 'gemm', dims: { M, N, K } }, dataflows: ['K|N', 'M|N'] };
}

/** @type {(statement: string, dims: object, dataflow: string) => { workload: object, dataflows: string[] }} */
const einsum = (statement, dims, dataflow) => ({
  workload: { kind: 'einsum', statement, dims },
  dataflows: [dataflow],
});

/** @param {Pick} pick */
function attention(pick) {
  const [I, D] = [Math.max(64, tokens(pick)), pick(64, 80, 128)];
  const dims = { B: pick(1, 2, 4, 12, 16, 32), H: pick(8, 12, 20, 32), G: pick(1, 1, 4, 7), I, J: I, D };
  return einsum('S[b,h,g,i,j] += Q[b,h,g,i,d] * K[b,h,j,d]', dims, 'D|J');
}

/** @param {Pick} pick */
function video(pick) {
  const [K, C, Z, P] = pick(
    [64, 3, 16, 112],
    [32, 32, 96, 96],
    [192, 96, 16, 28],
    [320, 256, 10, 12],
    [512, 512, 2, 7],
  );
  const dims = { N: pick(1, 2, 4, 8, 16), K, C, Z, P, Q: P, T: 3, R: 3, S: 3 };
  return einsum('O[n,k,z,p,q] += I[n,c,z+t,p+r,q+s] * W[k,c,t,r,s]', dims, 'C|K');
}

/** @param {Pick} pick */
function factorization(pick) {
  const [I, J, K] = pick([145, 145, 200], [183, 24, 1140], [1000, 1000, 1000], [512, 217, 204], [12092, 9184, 28818]);
  return einsum('O[i,r] += T[i,j,k] * B[j,r] * C[k,r]', { I, J, K, R: pick(10, 16, 32, 50) }, 'K|R');
}

/**
 * `free` lets half of the searches pad every size, and asks for the very best.
 * @param {number} count
 * @param {{ seed?: number, free?: boolean }} [options]
 */
export function realSearches(count, { seed = 1, free = false } = {}) {
  const pick = picker(seed);
  const kinds = [convolution, convolution, convolution, convolution, projection, projection, projection];
  return Array.from({ length: count }, () => {
    const { workload, dataflows } = pick(...kinds, attention, video, factorization)(pick);
    const arch = pick(...machines);
    const named = pick(...dataflows);
    const dataflow = pick('any', 'any', arch === twoArrays ? { L2: 'any', GB: named } : named);
    const search = { objective: pick('energy', 'cycles', 'edp'), distribution: pick(true, false) };
    const freedom = pick({ padding: true, fill: 'best', slack: 0 }, { padding: false, slack: 0 });
    return { task: 'search', workload, arch, dataflow, search: free ? { ...search, ...freedom } : search };
  });
}
