// Random nests with unsigned numbers, temporaries and counters that outlive their loops, under random steps. The
// compiler says what each source means. LOOPNEST_SEED picks others.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { runC, transform } from './programs.mjs';
import { below, pick, randomStep } from './random_steps.mjs';

const nests = 90;
const rounds = 3;
const sizes = ['0, 0', '1, 3', '4, 0', '5, 2', '7, 6'];

const integerType = () => pick(['int', 'int', 'int', 'long', 'unsigned', 'size_t', 'count']);
const small = () => pick(['1', '2', '3', '2u', '3ul']);

function number(names) {
  const name = pick(names);
  return pick([
    () => name,
    () => `${name} - ${small()}`,
    () => `${name} + ${pick(names)} - ${small()}`,
    () => `(${pick(['unsigned', 'size_t', 'int'])})(${name} - ${small()})`,
    () => `(${name} - ${small()}) ${pick(['% 4', '% 4', '/ 2'])}`,
  ])();
}

function guard(names) {
  const compared = `${number(names)} ${pick(['<', '<', '>=', '>', '!='])} ${pick(['N', 'M', 'K', '3u', '2', '0xFFFFFFFE'])}`;
  return below(5) === 0 ? `${compared} ${pick(['&&', '||'])} ${pick(names)} > 1` : compared;
}

function header(name, outer) {
  const declared = below(2) === 0 ? name : `${integerType()} ${name}`;
  const end = pick(['N', 'M', 'K', '5', ...outer]);
  return pick([
    `for (${declared} = ${pick(['0', '0', '1', '-1', ...outer])}; ${name} < ${end}; ${name} += ${pick([1, 1, 2])})`,
    `for (${declared} = 0; ${name} + 1 <= ${end}; ${name}++)`,
    `for (${declared} = ${end}; ${name} > 0; ${name} -= ${pick([1, 1, 1, 3])})`,
  ]);
}

/** Each element of `out` has one instance, so most steps are legal, and its value shows the types of the source. */
function statement(names, temporaries, state) {
  const place = ['i', 'j', 'k'].map((name) => `[${names.includes(name) ? name : 0} + 2]`).join('');
  const value = [`(${number(names)}) * 0.5`, `in[(${pick(names)} - 3u) % 8 + 8]`, ...temporaries].join(' + ');
  const target = temporaries.length > 0 && below(3) === 0 ? pick(temporaries) : `out[${state.statements++}]${place}`;
  return `${below(3) === 0 ? `if (${guard(names)}) ` : ''}${target} += ${value};`;
}

function loop(outer, temporaries, state) {
  const name = 'ijk'[outer.length];
  const names = [...outer, name];
  const lines = [];
  if (below(2) === 0) {
    const [temporary, array] = [`t${state.temporaries++}`, below(4) === 0];
    const value = `in[${name} + 2] + ${names[0]}`;
    lines.push(array ? `double ${temporary}[2]; ${temporary}[1] = ${value};` : `double ${temporary} = ${value};`);
    temporaries = [...temporaries, array ? `${temporary}[1]` : temporary];
  }
  for (let parts = 1 + below(2); parts > 0; --parts) {
    const nested = names.length < 3 && below(names.length + 1) < 2 && state.loops++ < 2;
    const guarded = nested && below(5) === 0 ? `if (${guard(names)}) ` : '';
    lines.push(nested ? guarded + loop(names, temporaries, state) : statement(names, temporaries, state));
  }
  return `${header(name, outer)} {\n${lines.join('\n')}\n}`;
}

const randomSource = () => `void kernel(${integerType()} N, ${integerType()} M) {
  ${['i', 'j', 'k'].map((name) => `${integerType()} ${name} = 77;`).join(' ')}
  ${integerType()} K = ${pick(['N + 1', 'M + N', '(N + 3) / 2', 'N - 1'])};
#pragma scop
${loop([], [], { statements: 0, temporaries: 0, loops: 0 })}
#pragma endscop
  printf("%lld %lld %lld ", (long long)i, (long long)j, (long long)k);
}`;

const ask = (trials) =>
  transform(trials.map(({ source, steps }) => ({ source, steps }))).map((result, i) => ({ ...trials[i], result }));

/** What each function leaves in its counters and in `out`, at every size. */
function outcomes(functions) {
  const lines = runC(
    `#include <stdio.h>
    #include <string.h>
    typedef unsigned count;
    static double in[32], out[8][20][20][20];
    static void show(void) {
      double *all = (double *)out;
      unsigned long long hash = 0, bits;
      for (int at = 0; at < 64000; ++at) {
        if (all[at] == 0) continue;
        memcpy(&bits, all + at, sizeof bits);
        hash = (hash ^ (hash >> 29) ^ bits) * 1099511628211u + at;
        all[at] = 0;
      }
      printf("%llu ", hash);
    }
    ${functions.map((text, i) => text.replace(/^.*void kernel/s, `void kernel${i}`)).join('\n')}
    int main(void) {
      for (int at = 0; at < 32; ++at) in[at] = at * 37 % 101 + 1;
      ${functions.map((_, i) => `${sizes.map((size) => `kernel${i}(${size}); show();`).join(' ')} puts("");`).join('\n')}
    }`,
    ['-w', '-fsanitize=undefined', '-fsanitize-trap=undefined'],
  ).split('\n');
  return new Map(functions.map((text, i) => [text, lines[i]]));
}

let sources, legal, results;

before(() => {
  sources = ask(
    Array.from({ length: nests }, () => ({ source: `typedef unsigned count;\n${randomSource()}`, steps: [] })),
  );
  let chains = sources.filter(({ result }) => !result.error);
  legal = [...chains];
  for (let round = 0; round < rounds; ++round) {
    // Few steps split the uses of a temporary, so the one that does is favoured.
    const next = ({ loops, ...result }) =>
      below(4) === 0 ? { op: 'distribute', loops: [pick(loops)] } : randomStep(result);
    const longer = ask(chains.map((last) => ({ ...last, steps: [...last.steps, next(last.result)] })));
    for (const { source, steps, result } of longer)
      assert.notEqual(result.error?.code, 'isl_failed', `${source}\n${JSON.stringify(steps)}`);
    legal.push(...longer.filter(({ result }) => result.legal));
    chains = longer.map((trial, i) => (trial.result.legal ? trial : chains[i]));
  }
  results = outcomes([...new Set(legal.flatMap(({ source, result }) => [source, result.program]))]);
});

test('a legal result leaves what its source does in every array and counter', () => {
  for (const { source, steps, result } of legal)
    assert.equal(
      results.get(result.program),
      results.get(source),
      `${source}\n${JSON.stringify(steps)}\n${result.code}`,
    );
});

test('a nest is refused only for unsigned numbers that wrap around, and most are not', (context) => {
  const refused = sources.filter(({ result }) => result.error);
  for (const { source, result } of refused)
    assert.match(result.error.code, /^(c_loop_endless|c_unsigned_wraps)$/, `${source}\n${result.error.message}`);
  context.diagnostic(`${legal.length} results were run, and ${refused.length} of ${nests} nests refused`);
  assert.ok(refused.length < nests * 0.6);
});

test('the results keep temporaries in every way, and set counters', () => {
  for (const way of [/double t\d;/, /t\d\[.* % \d\]/, /malloc/, /^[ijk] = /m, /^if .* [jk] = /m])
    assert.ok(
      legal.some(({ result }) => way.test(result.code)),
      `${way}`,
    );
});
