// Timeloop's and SCALE-Sim's machines are dropped on the page, and the result is read off.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { blocks } from '../cli/manual.mjs';
import { launch, withoutWebGl } from './driver.mjs';
import { assertRounded } from './figures.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

const samples = (language) => blocks(language).filter(({ file }) => file === 'docs/timeloop.md');
const timeloop = Object.fromEntries(samples('yaml').map(({ code }) => [`${code.split(':')[0]}.yaml`, code]));
const [{ code: cfg }] = samples('ini');
const topology = 'Layer,H,W,R,S,C,K,Stride,\nconv1,224,224,11,11,3,96,4,\nfc,1,1,1,1,32,32,1,\n';

test("Timeloop's files and a .cfg give their cycles, a bad file changes nothing, and undo goes back", async () => {
  const explorer = await browser.open({ prepare: withoutWebGl });
  const assertCycles = async (cycles) => assertRounded((await explorer.get('headline.cycles')).value, cycles);
  await explorer.drop(timeloop);
  await assertCycles(225_792);
  assert.match(await explorer.text('machine.notes'), /loopnest's table/);

  const before = await explorer.state();
  await explorer.drop({ 'array.cfg': cfg, 'net.csv': topology.replace('96', 'many') });
  assert.match(await explorer.text('notice'), /net\.csv, line 2/);
  assert.deepEqual(await explorer.state(), before);

  await explorer.drop({ 'array.cfg': cfg, 'net.csv': topology });
  await assertCycles(112_284 + 95);
  await explorer.drop({ 'array.cfg': cfg.replace('ws', 'os') });
  await assertCycles(95 * 3 * (363 + 62) + 94);

  await explorer.press('Control+z');
  await assertCycles(112_284 + 95);
  await explorer.close();
});
