import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

const read = (file) => readFileSync(file, 'utf8');
const argumentsOf = (pattern) => [...new Set(pattern.match(/\{[\w:]+\}/g))].sort();

function language(tag) {
  const texts = new Map();
  for (const file of globSync(`web/content/${tag}/*.json`)) {
    for (const [id, pattern] of Object.entries(JSON.parse(read(file)))) {
      assert.ok(!texts.has(id), `${id} is defined twice in ${tag}`);
      texts.set(id, pattern);
    }
  }
  return texts;
}

// The command line's own messages never reach the page.
const sources = globSync('{core,web}/**/*.{cpp,hpp}', { exclude: ['core/cli/**', 'web/command/**'] }).map(read);

function englishWithMessages() {
  const texts = language('en');
  for (const source of sources) {
    for (const [, code, parts] of source.matchAll(/\b(?:message|fail)\(\s*"(\w+)",\s*((?:"(?:[^"\\]|\\.)*"\s*)+)/g)) {
      texts.set(`message.${code}`, parts);
    }
  }
  return texts;
}

test('every text and message has a Chinese translation with the same arguments, and none is left over', () => {
  const english = englishWithMessages();
  const chinese = language('zh');
  assert.deepEqual(
    [...english.keys()].filter((id) => !chinese.has(id)),
    [],
    'missing in Chinese',
  );
  assert.deepEqual(
    [...chinese.keys()].filter((id) => !english.has(id)),
    [],
    'only in Chinese',
  );
  for (const [id, pattern] of english) assert.deepEqual(argumentsOf(chinese.get(id)), argumentsOf(pattern), id);
});

test('no sentence is left in English', () => {
  const untranslated = [...language('zh')].filter(([, text]) => /\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b/.test(text));
  assert.deepEqual(untranslated, []);
});

test('every id that the page asks for by name exists', () => {
  const english = language('en');
  const asked = sources.flatMap((source) => [...source.matchAll(/\bui_?\.text\("([\w.]+)"[,)]/g)].map((m) => m[1]));
  assert.ok(asked.length > 100);
  assert.deepEqual(
    asked.filter((id) => !english.has(id)),
    [],
  );
});
