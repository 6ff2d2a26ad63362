// The desktop window, on a virtual display of its own.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

const program = join(import.meta.dirname, '../../build/native/loopnest-desktop');
const folder = mkdtempSync(join(tmpdir(), 'loopnest-'));
const [width, height] = [1440, 900];

const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', `${width}x${height}x24`, '-fbdir', folder, '-noreset']);
const [display] = await once(xvfb.stdout, 'data');
const env = { PATH: process.env.PATH, XDG_RUNTIME_DIR: folder, DISPLAY: `:${String(display).trim()}` };
after(async () => {
  xvfb.kill();
  await once(xvfb, 'exit');
  rmSync(folder, { recursive: true });
});

/** How many pixels of the screen have each colour. They end Xvfb's file, four bytes each. */
function colours() {
  const bytes = readFileSync(join(folder, 'Xvfb_screen0')).subarray(-4 * width * height);
  const counts = new Map();
  for (let at = 0; at < bytes.length; at += 4) {
    const colour = bytes.readUIntLE(at, 3);
    counts.set(colour, (counts.get(colour) ?? 0) + 1);
  }
  return counts;
}

// From the theme. A tensor's colour fills this much only once a search has answered.
const light = { card: 0xffffff, tensor: 0xeda92b };
const dark = { card: 0x1a1d25, tensor: 0xe8ab3c };
const showsAnswer = ({ card, tensor }) => {
  const counts = colours();
  return counts.get(card) > 200_000 && counts.get(tensor) > 1000;
};

const xdotool = (...args) => execFileSync('xdotool', args.map(String), { env, encoding: 'utf8' });

function open(t, ...args) {
  const child = spawn(program, args, { env, cwd: folder, stdio: 'inherit' });
  const exited = once(child, 'exit');
  t.after(() => (child.kill(), exited));
  const until = async (what, holds) => {
    for (const deadline = Date.now() + 120_000; !(await holds()); await sleep(100)) {
      assert.ok(Date.now() < deadline && child.exitCode === null && !child.signalCode, `never saw ${what}`);
    }
  };
  return { pid: child.pid, until };
}

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test('the window draws the page with its answer, takes keys, and then sleeps', async (t) => {
  const { pid, until } = open(t);
  await until('the answer', () => showsAnswer(light));
  assert.match(xdotool('search', '--name', 'loopnest'), /^\d+$/m);

  // Undo and redo are disabled, so the theme follows the two pages and the language.
  xdotool('mousemove', 5, 5, 'key', '--delay', 100, 'Tab', 'Tab', 'Tab', 'Tab', 'Return');
  await until('the dark theme', () => showsAnswer(dark));

  const cpuTicks = () => readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15).join();
  await until('a second without work', async () => cpuTicks() === (await sleep(1000).then(cpuTicks)));
});

test('it opens a link', async (t) => {
  const { until } = open(t, 'index.html#v1.eyJ2aWV3Ijp7InRoZW1lIjoiZGFyayJ9fQ.pDu0');
  await until('the dark theme', () => showsAnswer(dark));
});

test('it opens a saved file, with a byte order mark and CRLF', async (t) => {
  const { until } = open(t, saved('dark.json', '\uFEFF{"view":\r\n{"theme": "dark"}}\r\n'));
  await until('the dark theme', () => showsAnswer(dark));
});

test('it says what is wrong with a file, or with the display', () => {
  const complaint = (args, environment = env) => {
    const { status, stderr } = spawnSync(program, args, { env: environment, encoding: 'utf8' });
    assert.equal(status, 2);
    return stderr;
  };
  assert.match(complaint([join(folder, 'missing.json')]), /cannot read .*missing\.json/);
  assert.match(complaint([saved('broken.json', '{"view":')]), /broken\.json: .*JSON/);
  assert.match(complaint([], { XDG_RUNTIME_DIR: folder }), /no display/);
  assert.match(complaint(['--what']), /Usage/);
});
