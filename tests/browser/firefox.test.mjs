// The page in Firefox, which has WebGL only in a window. Playwright cannot drive Debian's, so this speaks WebDriver BiDi.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { serve } from '../../web/js/serve.mjs';
import { site } from './driver.mjs';

/** Starts Firefox, and gives a function that sends it a command. */
async function firefox(t) {
  const profile = mkdtempSync(join(tmpdir(), 'loopnest-'));
  // With no names to look up, Firefox reaches only the test's own server.
  writeFileSync(join(profile, 'user.js'), 'user_pref("network.dns.disabled", true);');
  const command = [process.env.FIREFOX ?? 'firefox-esr', '--profile', profile, '--remote-debugging-port', '0'];
  const child = spawn('xvfb-run', ['--auto-servernum', '--server-args=-screen 0 1280x800x24', ...command], {
    detached: true,
    env: { ...process.env, HOME: profile },
  });
  const closed = once(child, 'close');
  t.after(async () => {
    if (child.exitCode === null) process.kill(-child.pid);
    await closed;
    rmSync(profile, { recursive: true, maxRetries: 5 });
  });
  const address = await new Promise((found, failed) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => line.includes('ws://') && found(/ws:\S+/.exec(line)[0]));
    }
    closed.then(() => failed(new Error('Firefox did not start: install firefox-esr, or set FIREFOX')));
  });
  const socket = new WebSocket(`${address}/session`);
  await once(socket, 'open');
  let id = 0;
  return async (method, params) => {
    socket.send(JSON.stringify({ id: ++id, method, params }));
    const { result, message } = JSON.parse((await once(socket, 'message'))[0].data);
    return result ?? assert.fail(message);
  };
}

test('Firefox draws the page, takes clicks and keys, and loads a module', { timeout: 300_000 }, async (t) => {
  const server = await serve(site);
  t.after(server.close);
  const send = await firefox(t);
  await send('session.new', { capabilities: {} });
  const [{ context }] = (await send('browsingContext.getTree', {})).contexts;
  await send('browsingContext.navigate', { context, url: server.url, wait: 'complete' });

  /** The value of an expression, once the page is at rest. */
  async function read(value) {
    const expression = `(async () => {
      for (let calm = 0; calm < 3; calm = window.loopnest?.settled() ? calm + 1 : 0) await new Promise(requestAnimationFrame);
      return JSON.stringify(${value});
    })()`;
    const { result, exceptionDetails } = await send('script.evaluate', {
      expression,
      target: { context },
      awaitPromise: true,
    });
    return JSON.parse(result?.value ?? assert.fail(exceptionDetails.text));
  }
  const element = (id) => read(`loopnest.elements().find(({ id }) => id === '${id}')`);
  const perform = (type, actions) => send('input.performActions', { context, actions: [{ type, id: type, actions }] });
  async function click(id) {
    const { x, y, width, height } = (await element(id)).box;
    const move = { type: 'pointerMove', x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    await perform('pointer', [move, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }]);
  }

  assert.equal(await read('document.body.dataset.view'), 'canvas');
  assert.match((await element('headline.energy')).value, /5\.13/);
  await click('size.K');
  assert.equal(await read('document.activeElement.tagName'), 'INPUT');
  const enter = '\uE007';
  await perform(
    'key',
    ['3', enter].flatMap((value) => [
      { type: 'keyDown', value },
      { type: 'keyUp', value },
    ]),
  );
  assert.match((await element('headline.utilization')).value, /19%/);
  await click('nest.code');
  assert.match(await read('document.getElementById("mirror").textContent'), /\/\/ parallel/);
});
