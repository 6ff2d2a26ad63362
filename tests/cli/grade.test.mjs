import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loopnest } from './command.mjs';
import { file } from './files.mjs';

const problem = file(
  'problem.json',
  '{"page": "explore", "request": {"workload": "lecture-prefill", "dataflow": "K|N"}}',
);
const best = 'DRAM: M2 N4 K8; GB: N2 M128 rows K16 cols N16; RF: N4 K4';
const poor = 'DRAM: M256, N32, K32; GB: rows K16 cols N16';
const grade = (csv, ...flags) => loopnest(['grade', problem, file('answers.csv', csv), ...flags]);
const marks = (csv) => JSON.parse(grade(csv, '--json').stdout).grades.map((g) => [g.name, g.legal, g.rank]);

test('each answer gets its legality, ratio and rank, and a bad one spoils no other', () => {
  const csv = `name,mapping\na,"${poor}"\nb,${best}\nc,RF: M256 N512 K512\nd,\ne,${best}\n`;
  const { grades } = JSON.parse(grade(csv, '--json').stdout);
  assert.deepEqual(
    grades.map((g) => g.rank),
    [3, 1, undefined, undefined, 1],
  );
  assert.equal(grades[1].ratio, 1);
  assert.equal(grades[0].ratio.toFixed(1), '47.3');
  assert.equal(grades[2].problems[0].code, 'memory_overflow');
  assert.equal(grades[3].problems[0].code, 'mapping_empty');
  assert.match(grade(csv).stdout, /b +yes +1 +1\.00× +5\.13 +0/);
});

test('a file gives the same marks however it was saved', () => {
  for (const csv of [
    `name,mapping\n甲,${best}\n乙,${poor}`,
    `\ufeffHomework 3;;\r\n\r\nName;Mapping;\r\n甲;${best};\r\n;;\r\n乙;"${poor}";\r\n`,
    `学号\t映射\t姓名\n1\t${best}\t甲\n2\t${poor}\t乙\n`,
    `\`\`\`csv\nname,mapping\n甲,${best}\n乙,${poor}\n\`\`\`\n`,
    `Here they are:\n~~~\nname,mapping\n甲,${best}\n~~~\nand a late one:\n~~~\n乙,${poor}\n~~~\nThanks, Li\n`,
    `time,Name,Answer,note\n9:00,甲,"${best.replaceAll('; ', '\n')}","two\nlines"\n9:05,乙,"${poor}",\n`,
  ]) {
    assert.deepEqual(marks(csv), [
      ['甲', true, 1],
      ['乙', true, 2],
    ]);
  }
});

test('a file that is ambiguous or unreadable is refused with the cause', () => {
  for (const [csv, cause] of [
    [`a,${best}\n`, /no header row/],
    [`name,mapping,note\na,${poor},fine\n`, /put its mapping in quotes/],
    [`name,mapping\na,${best}\nb,"${best}\nc,${best}\n`, /never closed/],
    [Buffer.from('name,mapping\n\xbc\xd7,RF: M2\n', 'latin1'), /not UTF-8/],
  ]) {
    const { status, stderr } = grade(csv);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test('names stay text in the marks', () => {
  const csv = `name,mapping\n=1+1,${best}\n\x1b[2J,${best}\n`;
  assert.match(grade(csv, '--csv').stdout, /^'=1\+1,yes,1,1,5\.1271875,262144,0,\r$/m);
  assert.ok(!grade(csv).stdout.includes('\x1b'));
});

test('files given in the wrong order are named', () => {
  const { stderr } = loopnest(['grade', file('answers.csv', `name,mapping\na,${best}\n`), problem]);
  assert.match(stderr, /answers\.csv \(the problem, which comes before the answers\): This is not valid JSON/);
});

test('a damaged link is named as one', () => {
  assert.match(loopnest(['grade', 'index.html#v1.abc', file('none.csv', '')]).stderr, /link is damaged/);
});
