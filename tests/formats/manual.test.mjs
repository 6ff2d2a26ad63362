import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loopnest } from '../cli/command.mjs';

test("the manual's sample of each format is read as that format, without a warning", () => {
  const samples = [...readFileSync('docs/formats.md', 'utf8').matchAll(/```\w+\n(.*?)```/gs)];
  const results = samples.map(([, text]) =>
    JSON.parse(loopnest(['run', '-'], JSON.stringify({ task: 'import', files: [{ text }] })).stdout),
  );
  assert.deepEqual(
    results.map(({ format, warnings }) => [format, warnings]),
    ['scalesim', 'huggingface'].map((format) => [format, []]),
  );
});
