// The top bar, the Share dialog, a locked embed, and every file that the page hands out.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launch, site, sizes } from './driver.mjs';
import { assertTidy } from './layout.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

const permissions = ['clipboard-read', 'clipboard-write'];

async function copy(explorer, id) {
  await explorer.click(`${id}.copy`);
  return explorer.page.evaluate(() => navigator.clipboard.readText());
}

async function download(explorer, ...ids) {
  const started = explorer.page.waitForEvent('download');
  for (const id of ids) await explorer.click(id);
  const file = await started;
  return { name: file.suggestedFilename(), buffer: await readFile(await file.path()) };
}

/** The browser's own reading of a picture: its size, and the share of it that has this colour. */
function measure(page, buffer, type, colour) {
  return page.evaluate(
    async ([source, [red, green, blue]]) => {
      const image = Object.assign(new Image(), { src: source });
      await image.decode();
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) {
        if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) count++;
      }
      return { width, height, share: count / (width * height) };
    },
    [`data:${type};base64,${buffer.toString('base64')}`, colour],
  );
}

test('the top bar fits a phone, and undoes by button and by key', async () => {
  const explorer = await browser.open({ viewport: sizes.phone });
  const size = async () => (await explorer.get('size.M')).value;
  assert.ok((await explorer.get('undo')).disabled);
  await explorer.drag('size.M.slider', 0.55, 0.2);
  const dragged = await size();
  assert.notEqual(dragged, '256');
  await explorer.click('undo');
  assert.equal(await size(), '256');
  for (const [key, expected] of [
    ['Control+y', dragged],
    ['Control+z', '256'],
    ['Control+Shift+Z', dragged],
  ]) {
    await explorer.press(key);
    assert.equal(await size(), expected, key);
  }
  await assertTidy(explorer, 'English');
  await explorer.click('language');
  assert.equal((await explorer.get('pages')).value, '探索');
  await assertTidy(explorer, 'Chinese');
  await explorer.turnTo('lessons');
  assert.equal((await explorer.state()).page, 'lessons');
  await explorer.close();
});

test('the dialog makes a locked embed, which explains but does not change', async () => {
  const teacher = await browser.open({ permissions });
  await teacher.type('size.M', '64');
  const energy = await teacher.text('headline.energy');
  for (const id of ['', '.subject.panels', '.panel.workload', '.panel.compare', '.locked', '.theme.dark']) {
    await teacher.click(`share${id}`);
  }
  const link = await copy(teacher, 'share.link');
  const snippets = (await copy(teacher, 'share.iframe')) + (await copy(teacher, 'share.element'));
  const addresses = await teacher.page.evaluate((html) => {
    const notes = new DOMParser().parseFromString(html, 'text/html');
    const attribute = (tag, name) => notes.querySelector(tag).getAttribute(name);
    return [attribute('iframe', 'src'), attribute('script', 'src'), attribute('loopnest-explorer', 'link')];
  }, snippets);
  const fragment = link.split('#')[1];
  assert.deepEqual(addresses, [link, new URL('embed.mjs', link).href, fragment]);
  await teacher.close();

  const student = await browser.open({ path: `#${fragment}`, viewport: { width: 900, height: 1100 } });
  await assertTidy(student, 'the embed');
  assert.equal(await student.find('share'), undefined);
  assert.equal(await student.text('headline.energy'), energy);
  const before = await student.state();
  assert.equal(before.view.theme, 'dark');
  await student.drag('size.M.slider', 0.3, 0.9);
  await student.click('compare.M|N');
  await student.type('size.N', '8');
  assert.deepEqual(await student.state(), before);
  assert.ok(await student.page.getByRole('textbox', { name: 'N', exact: true }).isDisabled());
  await student.click('headline.energy');
  assert.match(await student.text('explanation'), /pJ/);

  const opened = student.page.context().waitForEvent('page');
  await student.click('embed.open');
  const whole = await opened;
  await whole.waitForFunction(() => window.loopnest?.elements().some(({ id }) => id === 'share'));
  assert.deepEqual(await whole.evaluate(() => window.loopnest.state().request), before.request);
  await student.close();
});

test('a chart is saved as SVG, PNG and CSV, and the scenario opens again', async () => {
  const explorer = await browser.open();
  const { page } = explorer;
  const tensorA = [0xed, 0xa9, 0x2b];
  const svg = await download(explorer, 'export.energy', 'export.svg');
  const png = await download(explorer, 'export.energy', 'export.png');
  const csv = await download(explorer, 'export.energy', 'export.csv');
  assert.deepEqual(
    [svg, png, csv].map(({ name }) => name),
    ['svg', 'png', 'csv'].map((format) => `loopnest-energy.${format}`),
  );
  assert.match(String(svg.buffer), />DRAM<\/text>/);
  const vector = await measure(page, svg.buffer, 'image/svg+xml', tensorA);
  const raster = await measure(page, png.buffer, 'image/png', tensorA);
  assert.deepEqual([raster.width, raster.height], [2 * vector.width, 2 * vector.height]);
  assert.ok(vector.share > 0.01 && Math.abs(raster.share / vector.share - 1) < 0.2, `${vector.share} ${raster.share}`);
  const [header, ...rows] = String(csv.buffer).trimEnd().split(/\r?\n/);
  assert.match(header, /^\uFEFFlevel,tensor,.*energy_pj$/);
  const total = rows.reduce((sum, row) => sum + Number(row.split(',').at(-1)), 0);
  assert.equal(`${(total / (256 * 512 * 512)).toFixed(2)} pJ/MAC`, await explorer.text('headline.energy'));

  await explorer.type('size.K', '96');
  const saved = await explorer.state();
  const scenario = await download(explorer, 'share', 'share.save');
  await explorer.click('share.close');
  await explorer.click('demo.1b');
  assert.notDeepEqual(await explorer.state(), saved);
  await explorer.click('share');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), explorer.click('share.open')]);
  await chooser.setFiles({ ...scenario, mimeType: 'application/json' });
  await page.waitForFunction(() => window.loopnest.elements().find(({ id }) => id === 'size.K').value === '96');
  assert.deepEqual(await explorer.state(), saved);

  const offline = await download(explorer, 'share', 'share.offline');
  assert.equal(offline.name, 'loopnest-offline.html');
  assert.ok(offline.buffer.equals(await readFile(join(site, offline.name))));
  await explorer.close();
});
