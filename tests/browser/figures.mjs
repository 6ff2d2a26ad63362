// What the page should show, according to the core alone.
import assert from 'node:assert/strict';
import { load } from '../../build/site/loopnest.mjs';

export const core = await load();

/** The first number in a text such as "262,144 cycles". */
export const numberIn = (text) => Number(/\d[\d,]*(\.\d+)?/.exec(text)[0].replaceAll(',', ''));

/** The page writes three digits. */
export function assertRounded(text, value) {
  assert.ok(Math.abs(numberIn(text) - value) <= 0.0051 * value, `"${text}" should say ${value}`);
}

/** Checks the headline against the core's answer to the page's own request, and gives that answer. */
export async function assertHeadline(explorer) {
  const result = await core.run((await explorer.state()).request);
  assertRounded((await explorer.get('headline.energy')).value, result.best.pj_per_mac);
  const percent = numberIn((await explorer.get('headline.utilization')).value);
  assert.ok(Math.abs(percent - 100 * result.best.utilization) < 1, `${percent}% should be ${result.best.utilization}`);
  return result;
}
