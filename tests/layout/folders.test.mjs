import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

// What each folder may include from. Each names only those above it, so there can be no cycle.
const lecture = ['base', 'model'];
const core = [...lecture, 'document', 'catalog', 'search', 'study', 'formats', 'npu', 'transform', 'api', 'report'];
const uses = {
  'core/base': [],
  'core/document': ['base'],
  'core/model': ['base'],
  'core/catalog': lecture,
  'core/search': lecture,
  'core/study': [...lecture, 'catalog', 'search'],
  'core/formats': [...lecture, 'document', 'catalog', 'search'],
  'core/npu': [...lecture, 'catalog'],
  'core/transform': lecture,
  'core/api': core.filter((folder) => folder !== 'report'),
  'core/report': core,
  'core/cli': core,
  'web/js': core,
  'web/app': core,
  'web/command': [...core, 'cli', 'app'],
  'web/ui': [...core, 'app'],
  'web/platform': [...core, 'app', 'ui'],
};

// Where each library's headers may appear, so that a program links only what it offers.
const libraries = {
  'isl/': ['core/transform'],
  'yaml-cpp/': ['core/formats'],
  'onnx/': ['core/formats'],
  'google/': ['core/formats'],
  'csv.h': ['core/formats'],
  'ini.h': ['core/formats'],
  'nlohmann/': ['core/document'],
  imgui: ['web/ui', 'web/platform'],
  emscripten: ['web/js', 'web/platform'],
};

const includes = globSync('{core,web}/**/*.{hpp,cpp}').flatMap((file) =>
  Array.from(readFileSync(file, 'utf8').matchAll(/^#include (["<])(\S+)[">]/gm), ([, mark, header]) => ({
    folder: file.split('/', 2).join('/'),
    header,
    own: mark === '"',
    line: `${file} includes ${header}`,
  })),
);

test('folders depend on each other one way only', () => {
  assert.deepEqual(new Set(includes.map(({ folder }) => folder)), new Set(Object.keys(uses)));
  const allowed = ({ folder, header }) => [...uses[folder], folder.split('/')[1]].includes(header.split('/')[0]);
  const wrong = includes.filter((include) => include.own && include.header.includes('/') && !allowed(include));
  assert.deepEqual(
    wrong.map(({ line }) => line),
    [],
  );
});

test('each library stays in its own folders', () => {
  for (const [prefix, folders] of Object.entries(libraries)) {
    const users = includes.filter(({ header, own }) => !own && header.startsWith(prefix));
    assert.ok(users.length > 0, prefix);
    assert.deepEqual(
      users.filter(({ folder }) => !folders.includes(folder)).map(({ line }) => line),
      [],
    );
  }
});

test('each folder has its namespace', () => {
  const strays = globSync('{core,web}/**/*.{hpp,cpp}').filter((file) => {
    const opened = Array.from(readFileSync(file, 'utf8').matchAll(/^namespace (loopnest.*) \{/gm), ([, name]) => name);
    // Any before the last only declare another folder's types.
    return opened.length > 0 && !opened.at(-1).startsWith(`loopnest::inline ${file.split('/')[1]}`);
  });
  assert.deepEqual(strays, []);
});
