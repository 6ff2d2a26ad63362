// A student's work in the browser's own storage.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, sizes } from './driver.mjs';

const browser = await launch({ hurried: true });
after(() => browser.close());

const improved = 'DRAM: M4 N8 K8; RF: M2';

async function workOnChallenge(prepare) {
  const explorer = await browser.open({ viewport: sizes.small, prepare });
  await explorer.turnTo('lessons');
  for (const id of ['lesson.open.loop-nest', 'lesson.step.challenge', 'lesson.hint']) await explorer.click(id);
  await explorer.type('builder.text', improved);
  return explorer;
}

async function assertKept(explorer) {
  assert.equal((await explorer.get('builder.text')).value, improved);
  assert.ok(await explorer.find('lesson.hint.1.1'));
}

test("a challenge is as it was left after the browser's Back, and at the plain address", async () => {
  const explorer = await workOnChallenge();
  await explorer.page.goBack();
  await explorer.settle();
  await explorer.click('lesson.step.challenge');
  await assertKept(explorer);

  await explorer.page.goto(explorer.page.url().split('#')[0]);
  await explorer.settle();
  await explorer.turnTo('lessons');
  await explorer.click('lesson.open.loop-nest');
  await assertKept(explorer);
  await explorer.close();
});

test('where the storage throws, the link keeps the progress', async () => {
  const explorer = await workOnChallenge((page) =>
    page.addInitScript(() => {
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Refused', 'SecurityError');
        },
      });
    }),
  );
  await explorer.click('lesson.all');
  await explorer.page.reload();
  await explorer.settle();
  await explorer.click('lesson.open.loop-nest');
  await assertKept(explorer);
  await explorer.close();
});

test('homework that is opened again has the answer', async () => {
  const answer = 'DRAM: M128 N32 K32; GB: rows K16 cols N16; RF: M2';
  const state = { request: { dataflow: 'K|N' }, view: { practice: { homework: true } } };
  const explorer = await browser.open({ state });
  const handedOut = explorer.page.url();
  await explorer.type('builder.text', answer);
  await explorer.page.goto('about:blank');
  await explorer.page.goto(handedOut);
  await explorer.settle();
  assert.equal((await explorer.get('builder.text')).value, answer);
  await explorer.close();
});
