import assert from 'node:assert/strict';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

const prose = (file) => readFileSync(file, 'utf8').replace(/^```.*?^```/gms, '');

// As GitHub names them.
const anchors = (file) =>
  [...prose(file).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...prose(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

test('every relative link in the documentation leads to a file and its heading', () => {
  for (const page of globSync(['README.md', '{docs,tests}/**/*.md'])) {
    for (const { file, anchor } of linksOf(page)) {
      assert.ok(existsSync(file), `${page}: ${file}`);
      if (anchor) assert.ok(anchors(file).includes(anchor), `${page}: ${file}#${anchor}`);
    }
  }
});

test('the README leads to every page of the manual', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  for (const page of globSync('docs/*.md')) assert.ok(linked.includes(page), page);
});
