// Random steps on the kernels in kernels/. What isl says of each is checked by running the loops.
// LOOPNEST_SEED picks other steps.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { before, test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { runC, transform } from './programs.mjs';
import { loopsOf, randomStep, stepMakers } from './random_steps.mjs';

const folder = 'tests/transform/kernels';
const chainsPerKernel = 4;
const rounds = 6;
const sizes = [
  { N: 9, M: 7 },
  { N: 4, M: 11 },
  { N: 1, M: 0 },
];

/** Each statement also calls hypot, which the program below replaces by a function that prints its instance. */
function traced(source, statements) {
  const lines = source.split('\n');
  statements.forEach(({ line, iterators }, statement) => {
    const place = iterators.reduce((key, name) => `(${key}) * 100 + ${name}`, '0');
    lines[line - 1] = lines[line - 1].replace(/;$/, ` + hypot(${statement}, ${place});`);
  });
  return lines.join('\n');
}

const instanceKey = ({ statement, iterators }) =>
  `${statement}:${iterators.reduce((key, value) => key * 100 + value, 0)}`;

/** Chains of steps, each of which grows by one a round. One in three keeps a step that is illegal. */
function randomTrials() {
  const names = readdirSync(folder);
  const plain = names.map((name) => ({ source: readFileSync(`${folder}/${name}`, 'utf8') }));
  const kernels = transform(plain).map(({ statements, error }, i) => {
    assert.equal(error, undefined, names[i]);
    return { name: names[i], source: traced(plain[i].source, statements), steps: [] };
  });
  const ask = (trials) =>
    transform(trials.map(({ source, steps }) => ({ source, steps }))).map((result, i) => ({ ...trials[i], result }));
  const trials = ask(kernels);
  let chains = trials.flatMap((trial) => Array(chainsPerKernel).fill(trial));
  for (let round = 0; round < rounds; ++round) {
    const longer = ask(chains.map((last) => ({ ...last, last, steps: [...last.steps, randomStep(last.result)] })));
    trials.push(...longer);
    chains = longer.map((trial, i) => (trial.result.legal || (trial.result.code && i % 3 === 0) ? trial : trial.last));
  }
  return trials;
}

/** Gives each trial `runs`: at each size, the values and the order of the original and of the result. */
function runAll(trials) {
  const functions = new Map();
  const calls = [];
  const call = (text, { N, M }) => {
    if (!functions.has(text)) functions.set(text, `kernel${functions.size}`);
    return calls.push(`run(${functions.get(text)}, ${N}, ${M});`) - 1;
  };
  const places = trials.map(({ source, result }) =>
    (result.legal ? sizes : [{ ...sizes[0], ...result.violation.parameters }]).map((size) => [
      call(source, size),
      call(result.program, size),
    ]),
  );
  const lines = runC(`#include <math.h>
    #include <stdio.h>
    #include <string.h>
    static double A[64][64], B[64][64], C[64][64], x[64], y[64], s;
    static double visit(int statement, long place) { printf(" %d:%ld", statement, place); return 0; }
    #define hypot visit
    ${[...functions].map(([text, name]) => text.replace('void kernel', `void ${name}`)).join('\n')}
    static void run(void (*kernel)(int, int), int n, int m) {
      double* arrays[] = {A[0], B[0], C[0], x, y, &s};
      const int lengths[] = {4096, 4096, 4096, 64, 64, 1};
      unsigned long long hash = 0, bits;
      for (int a = 0; a < 6; ++a)
        for (int i = 0; i < lengths[a]; ++i) arrays[a][i] = (i * 37 + a * 11) % 101 / 97.0 + 0.01;
      kernel(n, m);
      for (int a = 0; a < 6; ++a)
        for (int i = 0; i < lengths[a]; ++i) {
          memcpy(&bits, arrays[a] + i, sizeof bits);
          hash = (hash ^ (hash >> 29) ^ bits) * 1099511628211u;
        }
      printf(" %llu\\n", hash);
    }
    int main(void) { ${calls.join('\n')} }`).split('\n');
  const run = (place) => {
    const order = lines[place].trim().split(' ');
    return { values: order.pop(), order };
  };
  return trials.map((trial, i) => ({ ...trial, runs: places[i].map((pair) => pair.map(run)) }));
}

/** Whether an instance reads and writes the violation's element, found from the statement's text. */
function accesses({ statement, iterators }, { array, index, parameters }, result) {
  const { text, iterators: names } = result.statements[statement];
  const values = { R: 5, W: 6, ...parameters, ...Object.fromEntries(names.map((name, i) => [name, iterators[i]])) };
  const touches = (part) =>
    [...part.matchAll(new RegExp(`\\b${array}\\b((?:\\[.*?\\])*)`, 'g'))].some(([, subscripts]) => {
      const own = [...subscripts.matchAll(/\[(.*?)\]/g)].map(([, subscript]) => runInNewContext(subscript, values));
      return own.length === 0 || `${own}` === `${index}`;
    });
  const [, left, compound, right] = text.match(/^(.*?) ([-+*/]?)= (.*)$/s);
  return { writes: touches(left), reads: touches(right) || (compound !== '' && touches(left)) };
}

const label = ({ name, steps, result }) => `${name} ${JSON.stringify(steps)}\n${result.code ?? result.error.message}`;
let refused, applied;

before(() => {
  const trials = randomTrials();
  refused = trials.filter(({ result }) => result.error);
  applied = runAll(trials.filter(({ result }) => !result.error));
});

test('every step keeps every instance, once', () => {
  for (const trial of applied) {
    for (const [original, result] of trial.runs)
      assert.deepEqual(result.order.toSorted(), original.order.toSorted(), label(trial));
  }
  assert.ok(applied.every(({ result, runs }) => !result.legal || runs[0][0].order.length > 0));
});

test('each step that is called legal gives the same values', () => {
  const legal = applied.filter(({ result }) => result.legal);
  for (const trial of legal) {
    for (const [original, result] of trial.runs) assert.equal(result.values, original.values, label(trial));
  }
  const ops = new Set(legal.map(({ steps }) => steps.at(-1)?.op));
  assert.deepEqual(
    Object.keys(stepMakers).filter((op) => !ops.has(op)),
    [],
  );
});

test('each violation names two instances that share an element, and that swap when the loops run', () => {
  const illegal = applied.filter(({ result }) => !result.legal);
  assert.ok(illegal.length >= 20);
  for (const trial of illegal) {
    const { violation } = trial.result;
    const [was, now] = trial.runs[0].map(({ order }) =>
      [violation.first, violation.second].map((instance) => order.indexOf(instanceKey(instance))),
    );
    assert.ok(was[0] >= 0 && was[0] < was[1] && now[1] >= 0 && now[1] < now[0], label(trial) + violation.message);
    const [first, second] = [violation.first, violation.second].map((instance) =>
      accesses(instance, violation, trial.result),
    );
    const shared = {
      flow: first.writes && second.reads,
      anti: first.reads && second.writes,
      output: first.writes && second.writes,
    };
    assert.ok(shared[violation.kind], label(trial) + violation.message);
  }
});

test('a loop of a legal nest can be reversed if it is called parallel, and only then', () => {
  const reversed = applied.filter(({ steps, last }) => steps.at(-1)?.op === 'reverse' && last.result.legal);
  assert.ok(reversed.length >= 10);
  for (const trial of reversed) {
    const { parallelism } = loopsOf(trial.last.result).find(({ id }) => id === trial.steps.at(-1).loops[0]);
    assert.equal(trial.result.legal, parallelism === 'parallel', label(trial));
  }
});

test('a step that has no meaning is refused at its place', (context) => {
  // The code of a long chain may be too hard to generate, which is no one step's fault.
  const hard = refused.filter(({ result }) => result.error.code === 'isl_limit');
  assert.ok(hard.length < applied.length / 100);
  for (const trial of refused.filter((trial) => !hard.includes(trial)))
    assert.ok(trial.result.error.path.startsWith(`steps[${trial.steps.length - 1}]`), label(trial));
  context.diagnostic(
    `${applied.length} applied, ${applied.filter(({ result }) => !result.legal).length} of them illegal; ${refused.length} refused`,
  );
  assert.ok(refused.length < applied.length / 2);
});
