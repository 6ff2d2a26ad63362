// Runs the code of docs/notebooks.md as it stands there.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { jsonLines, loopnest, output, program } from '../cli/command.mjs';
import { blocks } from '../cli/manual.mjs';

const shown = (language) =>
  blocks(language)
    .filter(({ file }) => file === 'docs/notebooks.md')
    .map(({ code }) => code);
const [session, plot, model, study] = shown('python');
const [deal] = shown('sh');

const cwd = mkdtempSync(join(tmpdir(), 'loopnest-'));
after(() => rmSync(cwd, { recursive: true }));
const read = (name) => readFileSync(join(cwd, name), 'utf8');

// `./dev test` installs tools/notebooks.yml there.
const folders = [dirname(resolve(program)), join(process.env.LOOPNEST_CACHE ?? '', 'notebooks/bin'), process.env.PATH];
const env = { ...process.env, PATH: folders.join(delimiter), PARALLEL_HOME: cwd, MPLBACKEND: 'agg' };
const run = (command, code) => spawnSync(command, ['-c', code], { cwd, env, encoding: 'utf8', timeout: 120_000 });

function python(...parts) {
  const { status, stdout, stderr } = run('python', parts.join('\n'));
  assert.equal(status, 0, stderr);
  return stdout.trimEnd().split('\n');
}

test('the Python session plots what the command prints, from one process', () => {
  const [total, curves, sameProcess] = python(
    session,
    'loopnest("search", workload="llm-decode"); first = loopnest.process.pid',
    plot,
    model,
    'print(json.dumps([[float(y) for y in line.get_ydata()] for line in axes.lines]))',
    'print(loopnest.process.pid == first)',
  );
  const sweep = 'sweep --example alexnet-conv3 --dataflow C|K --vary GB.bytes=32KB,128KB,512KB --vary RF.bytes=16..512';
  const { points } = JSON.parse(output(sweep, '--json'));
  assert.deepEqual(
    JSON.parse(curves).flat(),
    points.map((point) => point.pj_per_mac),
  );
  assert.match(read('sweep.png'), /^.PNG/);
  assert.match(total, /^[\d,]{14} MACs, \d+\.\d mJ$/);
  assert.equal(sameProcess, 'True');
});

test('the session outlives a bad request, and an interrupted one leaves no stale answer', () => {
  const [error, macs] = python(
    session,
    `
import signal
try:
    loopnest("search", workload="llm-decode", dataflow="X|Y")
except ValueError as error:
    print(error)
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.05)
try:
    loopnest("tune", network="resnet-50")
except KeyboardInterrupt:
    print(loopnest("network", network="bert-base", dataflow="K|N")["total"]["macs"])`,
  );
  assert.match(error, /"X"/);
  assert.equal(macs, '48318382080');
});

test('a study that GNU parallel splits, stops and resumes equals the unsplit one', () => {
  python(study);
  const requests = read('study.jsonl').split(/(?<=\n)/);
  requests.splice(7, 0, '{"task": "sweep"}\n');
  const whole = loopnest(['run', '-', '--threads', '1'], requests.join('')).stdout;
  assert.deepEqual(
    jsonLines(whole).map((result) => result.points?.length ?? 0),
    requests.map((_, line) => (line === 7 ? 0 : 2)),
  );
  writeFileSync(join(cwd, 'machines'), ':\n');
  const dealt = (lines) => {
    writeFileSync(join(cwd, 'study.jsonl'), lines.join(''));
    // Three slots here stand for three machines.
    return run('sh', deal.replace('--jobs 1', '--jobs 3')).status;
  };
  assert.equal(dealt(requests.slice(0, 5)), 0);
  assert.notEqual(dealt(requests), 0);
  assert.equal(read('results.jsonl'), whole);
});
