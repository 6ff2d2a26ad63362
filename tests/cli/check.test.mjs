// What the command tells a teacher about lessons and homework.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loopnest, output } from './command.mjs';
import { file } from './files.mjs';

const folder = 'web/content/lessons';
const read = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Checks a lesson after a change to it, which is also given the challenge of its last step. */
function checked(path, change) {
  const lesson = read(path);
  change(lesson.steps.at(-1).challenge, lesson);
  return loopnest(['check', file('lesson.json', JSON.stringify(lesson))]);
}

function assertMistakes(path, change, ...patterns) {
  const { status, stdout, stderr } = checked(path, change);
  assert.deepEqual([status, stderr], [2, `loopnest: Mistakes found: ${patterns.length}\n`], stdout);
  for (const pattern of patterns) assert.match(stdout, pattern);
}

test('every built-in lesson has no mistake, and the solution that is found can be given as its own', () => {
  const report = output(`check ${folder}/index.json`);
  for (const id of read(`${folder}/index.json`).lessons) {
    assert.ok(report.includes(`/${id}.json: no mistakes`), id);
    const [, found] = report.match(new RegExp(`/${id}\\.json, at \\S+ met by (.*)`));
    const { status, stdout } = checked(`${folder}/${id}.json`, (challenge) => (challenge.solution = JSON.parse(found)));
    assert.equal(status, 0, stdout);
  }
});

const example = 'docs/examples/lesson.json';

test("the example is the manual's", () => {
  const [, inManual] = readFileSync('docs/teaching.md', 'utf8').match(/```json([^`]*)```/);
  assert.deepEqual(read(example), JSON.parse(inManual));
});

test('a challenge that is met from the start, or by nothing, is a mistake', () => {
  assertMistakes(example, ({ goals }) => (goals[0].at_least = 0), /steps\[1\]\.challenge: .* met from the start/);
  assertMistakes(example, ({ goals }) => (goals[0].at_least = 2), /goals\[0\] is 100% and must be at least 200%/);
  const solved = (solution) => (challenge) => (challenge.solution = solution);
  assertMistakes(example, solved({ dataflow: 'N|M' }), /challenge\.solution: The solution does not meet/);
  assertMistakes(example, solved({ dataflow: 'K|N', 'bytes.RF': '128 B' }), /no longer the problem/);
  assertMistakes(example, solved({ dataflow: 'K|Z' }), /solution\.dataflow: There is no dimension/);
});

test('each figure that a result lacks is named, as is a case that has no answer', () => {
  const misspell = (challenge) => {
    challenge.goals[1].value = 'now.ration';
    challenge.success.zh = '{ragged.second.total}';
  };
  assertMistakes(`${folder}/npu-matmul.json`, misspell, /goals\[1\]\.value: .*"ratio"/, /success\.zh: .*seconds/);
  assertMistakes(example, (_, { cases }) => (cases.prefill.bytes = { RF: 4 }), /cases\.prefill: Nothing fits/);
});

test('a file that cannot be read spoils no other', () => {
  file('site/good.json', readFileSync(example));
  file('site/broken.json', '{');
  const { status, stdout } = loopnest([
    'check',
    file('site/index.json', '{"lessons":["broken","absent","a b","good"]}'),
  ]);
  assert.equal(status, 2);
  assert.match(stdout, /broken\.json.*\n.*absent\.json.*\n.*"a b" cannot name[^]*good\.json: no mistakes/);
});

test('grade reads an answer in quotes or with a full stop, and says when an untouched one ranks first', () => {
  const answer = 'DRAM: M256 N32 K32; GB: rows K16 cols N16';
  const forms = [answer, `“${answer}”`, `${answer}.`, `‘${answer}。’`, `“${answer}; RF:”.`];
  const answers = file('answers.csv', ['name,mapping', ...forms.map((form, i) => `${i},${form}`)].join('\n'));
  for (const objective of ['energy', 'cycles']) {
    const request = { workload: 'lecture-prefill', dataflow: 'K|N', search: { objective } };
    const { stdout, stderr } = loopnest(['grade', file('problem.json', JSON.stringify(request)), answers, '--json']);
    assert.deepEqual(
      JSON.parse(stdout).grades.map(({ legal }) => legal),
      forms.map(() => true),
    );
    assert.equal(stderr.includes('untouched answer'), objective === 'cycles');
  }
});
