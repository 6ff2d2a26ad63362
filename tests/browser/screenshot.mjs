// Takes screenshots of the built site, for looking at a change.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launch } from './driver.mjs';

const usage = `node tests/browser/screenshot.mjs [OPTION...] [STEP...]
  STEP            ID clicks an element, ID=TEXT types in it, @ID scrolls to it and points at it
  --sizes LIST    default 1440x900,800x500,390x844
  --themes LIST   default light,dark
  --ratio N       device pixels to a CSS pixel
  --state JSON    given to setState
  --link TEXT     what follows # in a link
  --elements      also lists the elements
  --out PREFIX    default build/screenshots/explore`;

const { values, positionals: steps } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: 'string', default: '1440x900,800x500,390x844' },
    themes: { type: 'string', default: 'light,dark' },
    ratio: { type: 'string', default: '1' },
    state: { type: 'string', default: 'null' },
    link: { type: 'string' },
    elements: { type: 'boolean' },
    out: { type: 'string', default: 'build/screenshots/explore' },
    help: { type: 'boolean' },
  },
});

async function perform(explorer, step) {
  const equals = step.indexOf('=');
  if (equals > 0) return explorer.type(step.slice(0, equals), step.slice(equals + 1));
  if (!step.startsWith('@')) return explorer.click(step);
  const { x, y, width, height } = await explorer.reveal(step.slice(1));
  await explorer.page.mouse.move(x + width / 2, y + height / 2);
  return explorer.settle();
}

async function shoot(browser, size) {
  const [width, height] = size.split('x').map(Number);
  const explorer = await browser.open({
    viewport: { width, height },
    deviceScaleFactor: Number(values.ratio),
    state: JSON.parse(values.state),
    path: values.link ? `#${values.link}` : '',
  });
  for (const step of steps) await perform(explorer, step);
  for (const colorScheme of values.themes.split(',')) {
    await explorer.page.emulateMedia({ colorScheme });
    await explorer.settle();
    const path = `${values.out}-${size}-${colorScheme}.png`;
    await explorer.page.screenshot({ path });
    console.log(path);
  }
  for (const { id, role, label, value, box } of values.elements ? await explorer.elements() : []) {
    console.log(id, role, JSON.stringify(label), JSON.stringify(value), Object.values(box).map(Math.round).join(' '));
  }
  await explorer.close();
}

if (values.help) {
  console.log(usage);
} else {
  mkdirSync(join(values.out, '..'), { recursive: true });
  const browser = await launch();
  try {
    for (const size of values.sizes.split(',')) await shoot(browser, size);
  } finally {
    await browser.close();
  }
}
