// A student's own mapping: made by hand, compared, pinned, undone and handed in.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { loopnest } from '../cli/command.mjs';
import { launch, sizes, withoutWebGl } from './driver.mjs';
import { assertTidy } from './layout.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const line = async (explorer) => (await explorer.get('builder.text')).value;
const onShelf = async (explorer, shelf) => {
  const { box } = await explorer.get(`builder.shelf.${shelf}`);
  return { x: box.x + box.width + 200, y: centre(box).y };
};
const before = async (explorer, loop) => {
  const { box } = await explorer.get(`builder.loop.${loop}`);
  return { x: box.x + 2, y: centre(box).y };
};

async function drag(explorer, id, to) {
  const from = centre((await explorer.get(id)).box);
  await explorer.page.mouse.move(from.x, from.y);
  await explorer.page.mouse.down();
  await explorer.page.mouse.move(to.x, to.y, { steps: 2 });
  await explorer.page.mouse.up();
  await explorer.settle();
}

async function dragByFinger(explorer, id, to) {
  const from = centre((await explorer.get(id)).box);
  const touch = await explorer.page.context().newCDPSession(explorer.page);
  const send = (type, ...touchPoints) => touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  await send('touchStart', from);
  await send('touchMove', { x: from.x + 24, y: from.y });
  await send('touchMove', to);
  await send('touchEnd');
  await explorer.settle();
}

test('a mapping is edited by hand to the optimum, and undone', async () => {
  const explorer = await browser.open({ state: { request: { dataflow: 'K|N' }, view: { tab: 'practice' } } });
  const start = await line(explorer);
  assert.equal(start, 'DRAM: M256 N32 K32; GB: rows K16 cols N16; RF:');
  assert.match(await explorer.text('difference.cause'), /between DRAM and GB/);

  await drag(explorer, 'builder.loop.DRAM.M', await onShelf(explorer, 'RF'));
  assert.match(await explorer.text('builder.shelf.RF'), /962 B over/);
  assert.match(await explorer.text('builder.fault.0'), /need 1,?026 B/);
  assert.match(await explorer.text('difference.rank'), /no rank/);
  await assertTidy(explorer, 'an overflow');
  await explorer.press('ControlOrMeta+z');
  assert.equal(await line(explorer), start);

  for (const id of ['loop.DRAM.M', 'factor.128', 'to.GB']) await explorer.click(`builder.${id}`);
  await drag(explorer, 'builder.factor.2', await onShelf(explorer, 'RF'));
  for (const id of ['loop.DRAM.N', 'factor.8']) await explorer.click(`builder.${id}`);
  await drag(explorer, 'builder.loop.DRAM.N', await onShelf(explorer, 'GB'));
  await drag(explorer, 'builder.factor.4', await onShelf(explorer, 'RF'));
  await explorer.click('builder.loop.DRAM.K');
  await drag(explorer, 'builder.factor.4', await onShelf(explorer, 'RF'));
  assert.match(await explorer.text('difference.ratio'), /× the least energy/);
  await drag(explorer, 'builder.loop.GB.N', await before(explorer, 'GB.M'));

  assert.equal(await line(explorer), 'DRAM: M2 N4 K8; GB: N2 M64 rows K16 cols N16; RF: M2 N4 K4');
  assert.match(await explorer.text('difference.ratio'), /Optimal/);
  assert.match(await explorer.text('difference.rank'), /ranks 1 of 113,796/);
  assert.equal(await explorer.text('builder.energy'), await explorer.text('headline.energy'));

  await explorer.drag('size.M.slider', 0.5, 0.05);
  assert.ok(await explorer.find('builder.refitted'));
  await explorer.press('ControlOrMeta+z');
  assert.match(await explorer.text('difference.ratio'), /Optimal/);
  await explorer.press('ControlOrMeta+z');
  assert.match(await line(explorer), /GB: M64 N2/);
  await explorer.press('ControlOrMeta+y');
  assert.match(await line(explorer), /GB: N2 M64/);
  await explorer.close();
});

test('a bar loads a mapping, and a pinned result is compared with it', async () => {
  const explorer = await browser.open();
  await explorer.click('pin');
  assert.match(await explorer.text('pin.energy'), /same as pinned/);

  const bar = centre((await explorer.get('mappings.bar')).box);
  await explorer.page.mouse.move(bar.x, bar.y);
  await explorer.settle();
  const [from, to] = (await explorer.get('explanation')).label
    .match(/from (\S+) to (\S+)/)
    .slice(1)
    .map(Number);
  await explorer.click('mappings.bar');
  const energy = parseFloat(await explorer.text('headline.energy'));
  assert.ok(from <= energy && energy <= to, `${energy} should lie between ${from} and ${to}`);
  assert.match(await explorer.text('nest.title'), /Your mapping/);
  assert.match(await explorer.text('mappings.own'), /ranks [\d,]+ of 113,796/);
  assert.match(await explorer.text('pin.energy'), /× the pinned 5\.13/);
  await assertTidy(explorer, 'a pin');

  await explorer.page.waitForFunction(() =>
    atob(location.hash.split('.')[1]?.replace(/[-_]/g, 'A') ?? '').includes('"own"'),
  );
  await explorer.page.reload();
  await explorer.settle();
  assert.match(await explorer.text('pin.energy'), /× the pinned 5\.13/);
  await explorer.click('show.best');
  assert.match(await explorer.text('pin.energy'), /same as pinned/);
  await explorer.click('pin');
  assert.equal(await explorer.find('pin.energy'), undefined);
  await explorer.close();
});

const homework = { request: { dataflow: 'K|N' }, view: { practice: { homework: true } } };

test('the keyboard alone splits, reorders and moves a loop', async () => {
  const explorer = await browser.open({ state: homework, prepare: withoutWebGl });
  for (const id of ['loop.DRAM.N', 'factor.4', 'split', 'inwards', 'to.GB']) {
    for (let presses = 0; !(await explorer.get(`builder.${id}`)).focused; presses++) {
      assert.ok(presses < 60, `Tab should reach ${id}`);
      await explorer.press(id === 'to.GB' ? 'Shift+Tab' : 'Tab');
    }
    await explorer.press('Enter');
    if (id === 'inwards') assert.match(await line(explorer), /DRAM: M256 N8 K32 N4;/);
  }
  assert.equal(await line(explorer), 'DRAM: M256 N8 K32; GB: N4 rows K16 cols N16; RF:');
  await explorer.close();
});

test('homework is done on a phone without a sight of the optimum, handed in and graded', async (t) => {
  const explorer = await browser.open({
    state: homework,
    viewport: sizes.phone,
    hasTouch: true,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const folder = mkdtempSync(join(tmpdir(), 'homework-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const [problem, answers] = [join(folder, 'problem.json'), join(folder, 'answers.csv')];
  writeFileSync(problem, JSON.stringify(await explorer.state()));
  assert.match(await explorer.text('homework.sizes'), /M\s=\s256/);
  const start = await line(explorer);

  await explorer.reveal('builder.text');
  for (const id of ['loop.DRAM.M', 'factor.64', 'to.GB']) await explorer.tap(`builder.${id}`);
  await dragByFinger(explorer, 'builder.loop.DRAM.K', await before(explorer, 'GB.M'));
  assert.equal(await line(explorer), 'DRAM: M4 N32; GB: K32 M64 rows K16 cols N16; RF:');
  await explorer.tap('builder.factor.2');
  await explorer.tap('builder.to.DRAM');
  await assertTidy(explorer, 'homework');

  await explorer.type('builder.text', 'DRAM: M2');
  assert.match(await explorer.text('builder.text.error'), /cover 2 of its 256/);
  await explorer.click('answer.copy');
  const copied = await explorer.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, 'DRAM: M4 N32 K2; GB: K16 M64 rows K16 cols N16; RF:');

  const elements = await explorer.elements();
  const said = JSON.stringify(elements.map(({ label, value, hint }) => [label, value, hint]));
  assert.doesNotMatch(said + (await explorer.page.textContent('body')), /5\.13|3\.52|\bbest\b|optim/i);
  const problemControl = /^(size|level|dataflow|demo|objective|fill)\.|^builder\.(best|adopt)/;
  assert.deepEqual(
    elements.filter(({ id }) => problemControl.test(id)),
    [],
  );

  writeFileSync(answers, `name,mapping\nedited,${copied}\nuntouched,${start}\n`);
  const run = loopnest(['grade', problem, answers, '--json']);
  assert.equal(run.status, 0, run.stderr);
  const { grades } = JSON.parse(run.stdout);
  assert.deepEqual(
    grades.map(({ name, legal, rank }) => [name, legal, rank]),
    [
      ['edited', true, 1],
      ['untouched', true, 2],
    ],
  );
  const ratio = parseFloat(await explorer.text('builder.energy')) / 5.13;
  assert.ok(Math.abs(grades[0].ratio / ratio - 1) < 0.01, `graded ${grades[0].ratio}, and the page implies ${ratio}`);
  await explorer.close();
});
