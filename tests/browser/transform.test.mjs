// The Transform page: a stencil that must be skewed before it can be tiled.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, sizes } from './driver.mjs';
import { core } from './figures.mjs';
import { assertTidy } from './layout.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

test('tiling the stencil is illegal, and legal once it is skewed', async () => {
  const explorer = await browser.open({ state: { page: 'transform' }, viewport: sizes.small });
  const answer = async () => core.run((await explorer.state()).request);
  for (const id of ['loop.t', 'loop.i', 'apply']) await explorer.click(`transform.${id}`);
  const { violation } = await answer();
  assert.equal(await explorer.text('headline.proof'), 'Illegal');
  const notice = await explorer.text('transform.violation');
  assert.match(notice, /Step 1, tile t i 4 4, is illegal.*S_0\(t = \d+, i = \d+\).*a\[\d+\].*S_0\(t = \d+, i = \d+\)/s);
  assert.ok(notice.includes(violation.message));

  for (const id of ['violation.action', 'op.skew', 'apply', 'op.tile']) await explorer.click(`transform.${id}`);
  // Without Enter: pressing Apply takes what is typed.
  await explorer.click('transform.argument');
  await explorer.page.keyboard.press('ControlOrMeta+a');
  await explorer.page.keyboard.insertText('2 8');
  await explorer.click('transform.apply');
  assert.equal(await explorer.text('headline.proof'), '✓ Legal');
  assert.equal(await explorer.text('transform.step.2'), 'tile t i 2 8 ✓ legal');
  assert.equal((await explorer.get('transform.code')).value, (await answer()).code);
  for (const size of ['wide', 'phone', 'small']) {
    await explorer.page.setViewportSize(sizes[size]);
    await explorer.settle();
    await assertTidy(explorer, size);
  }

  await explorer.click('transform.source');
  await explorer.page.keyboard.press('ControlOrMeta+End');
  await explorer.page.keyboard.insertText('while (x) x--;');
  await explorer.settle();
  assert.match(await explorer.text('transform.source.error'), /line 4/i);
  assert.equal((await explorer.state()).request.steps.length, 2);
  await explorer.close();
});
