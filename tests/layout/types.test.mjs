import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

const typesIn = (file) =>
  Array.from(
    readFileSync(file, 'utf8').matchAll(/^(?:struct|class|enum class) (\w+)[^;{\n]*\{/gm),
    (match) => match[1],
  );

// No compiler sees both, and the linker would quietly give one the other's constructors.
for (const [program, headers] of [
  ['explorer', globSync('{core,web}/**/*.hpp', { exclude: ['core/cli/**'] })],
  ['command line', globSync('core/**/*.hpp')],
]) {
  test(`no two headers of the ${program} define the same type`, () => {
    const names = headers.flatMap(typesIn);
    assert.ok(names.length > 50);
    assert.deepEqual(
      names.filter((name, index) => names.indexOf(name) !== index),
      [],
    );
  });
}
