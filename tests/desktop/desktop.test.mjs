// The desktop window, on a virtual display of its own.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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

const times = (count, key) => Array(count).fill(key);
// Undo and redo are disabled, so the theme follows the seven pages and the language.
const toTheme = times(9, 'Tab');

function open(t, ...args) {
  const child = spawn(program, args, { env, cwd: folder, stdio: 'inherit' });
  const exited = once(child, 'exit');
  t.after(() => (child.kill(), exited));
  const until = async (what, holds) => {
    for (const deadline = Date.now() + 120_000; !(await holds()); await sleep(100)) {
      assert.ok(Date.now() < deadline && child.exitCode === null && !child.signalCode, `never saw ${what}`);
    }
  };
  // A thread that waits for a busy processor uses no time either, but is still marked as running.
  const threads = () =>
    readdirSync(`/proc/${child.pid}/task`).map((id) => {
      const fields = readFileSync(`/proc/${child.pid}/task/${id}/stat`, 'utf8').split(') ')[1].split(' ');
      return [fields[0], fields[11], fields[12]].join();
    });
  const asleep = (ms = 400) =>
    until('it sleep', async () => {
      const before = threads();
      await sleep(ms);
      return before.every((thread) => thread.startsWith('S')) && before.join() === threads().join();
    });
  // Not during a search, whose Stop button would take a Tab.
  const send = async (...command) => {
    await asleep();
    xdotool('mousemove', 5, 5, ...command);
    await asleep();
  };
  return { until, asleep, send, press: (...keys) => send('key', ...keys.flat()), type: (text) => send('type', text) };
}

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test('the window draws the page with its answer, takes keys, and then sleeps', async (t) => {
  const { until, asleep, press } = open(t);
  await until('the answer', () => showsAnswer(light));
  assert.match(xdotool('search', '--name', 'loopnest'), /^\d+$/m);

  await press(toTheme, 'Return');
  await until('the dark theme', () => showsAnswer(dark));
  await asleep(1000);
});

test('it saves a scenario, replaces a file only when told to, and opens it again', async (t) => {
  const path = saved('loopnest-scenario.json', 'precious');
  const { until, press, type } = open(t);
  await until('the answer', () => showsAnswer(light));
  // The dark theme, then Share, whose last two controls save and open.
  await press(toTheme, 'Return', 'Tab', 'Return');
  await press(times(2, 'shift+Tab'), 'Return');
  await press('Return', 'Return');
  assert.equal(readFileSync(path, 'utf8'), 'precious');
  await press('Tab', 'Return');
  await until('the file', () => readFileSync(path, 'utf8').includes('"theme": "dark"'));

  // Undo is a stop on the way now.
  await press(toTheme, 'Tab', 'Return', 'Tab');
  await until('the light theme', () => showsAnswer(light));
  await press('Return', 'shift+Tab', 'Return');
  await type(path);
  await press('Return');
  await until('the saved theme', () => showsAnswer(dark));
});

test('it saves a chart as PNG', async (t) => {
  const { until, press } = open(t, saved('energy.json', '{"view": {"embed": {"panels": ["energy"]}}}'));
  await until('the answer', () => showsAnswer(light));
  await press(times(2, 'shift+Tab'), 'Return', times(2, 'Tab'), 'Return');
  await press('Return');
  const path = join(folder, 'loopnest-energy.png');
  await until('the file', () => existsSync(path) && readFileSync(path).includes('IEND'));
  assert.equal(readFileSync(path).toString('latin1', 1, 4), 'PNG');
  assert.ok(readFileSync(path).readUInt32BE(16) > 2000, 'twice as wide as the panel');
});

test('it pastes the link that it copied', async (t) => {
  const { until, press } = open(t);
  await until('the answer', () => showsAnswer(light));
  // In Share, the dark theme and then the link's Copy.
  await press(toTheme, 'Tab', 'Return', times(11, 'Tab'), 'Return', times(3, 'Tab'), 'Return', 'Escape');
  assert.ok(showsAnswer(light));
  await press('ctrl+v');
  await until('the dark theme', () => showsAnswer(dark));
});

test('a key keeps its Shift, however soon after it that is let go', async (t) => {
  const { until, send, press } = open(t);
  await until('the answer', () => showsAnswer(light));
  await press(toTheme, 'Tab');
  await send('keydown', 'shift');
  await send('keydown', '--delay', 0, 'Tab', 'keyup', '--delay', 0, 'shift', 'Tab');
  await press('Return');
  await until('the dark theme', () => showsAnswer(dark));
});

test('keys that overlap act in the order in which they went down', async (t) => {
  const { until, send, press } = open(t);
  await until('the answer', () => showsAnswer(light));
  await press(toTheme);
  await send('keydown', '--delay', 0, 'Return', 'Tab', 'keyup', '--delay', 0, 'Return', 'Tab');
  await until('the dark theme', () => showsAnswer(dark));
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
  assert.match(complaint([saved('broken.onnx', 'text')]), /broken\.onnx is not an ONNX model/);
  assert.match(complaint([], { XDG_RUNTIME_DIR: folder }), /no display/);
  assert.match(complaint(['--what']), /Usage/);
});
