// Transforms kernels with the command line, and compiles and runs the results.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { asLines, jsonLines, loopnest } from '../cli/command.mjs';

/** The results of { source, steps } requests, from one process. */
export function transform(requests) {
  const results = jsonLines(
    loopnest(['run', '-'], asLines(requests.map((request) => ({ task: 'transform', ...request })))).stdout,
  );
  assert.equal(results.length, requests.length);
  return results;
}

/** What a C program prints. Any warning about it is an error, but for unused variables and `#pragma scop`. */
export function runC(program, moreFlags = []) {
  const folder = mkdtempSync(join(tmpdir(), 'loopnest-'));
  const flags = [
    '-std=c99',
    '-pedantic',
    '-Wall',
    '-Werror',
    '-Wno-unused',
    '-Wno-unknown-pragmas',
    '-ffp-contract=off',
    ...moreFlags,
  ];
  try {
    execFileSync('clang', [...flags, '-x', 'c', '-', '-lm', '-o', join(folder, 'program')], { input: program });
    // The notebook's array takes 8 MB of stack.
    return execFileSync('sh', ['-c', 'ulimit -s 32768 && ./program'], {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      timeout: 60_000,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
