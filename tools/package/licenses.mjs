// The licences of all that a package holds, read from the sources and conda packages that it was built from.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {[title: string, text: string]} Notice */

const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), 'utf8');
const tools = process.env.CONDA_PREFIX ?? '';

/**
 * A file of a library that cmake/sources.cmake fetched.
 * @param {string} build
 * @param {string} library
 * @param {string} file
 */
function fromSource(build, library, file) {
  const setting = new RegExp(`^FETCHCONTENT_SOURCE_DIR_${library.toUpperCase()}:\\w+=(.+)$`, 'm');
  return read(setting.exec(read(build, 'CMakeCache.txt'))?.[1] ?? join(build, '_deps', `${library}-src`), file);
}

/**
 * Conda leaves a package's licence in its own cache, not in the environment.
 * @param {string} name
 */
function fromConda(name) {
  const [record] = globSync(join(tools, 'conda-meta', `${name}-[0-9]*.json`));
  const folder = join(JSON.parse(read(record)).link.source, 'info/licenses');
  if (!existsSync(folder)) throw new Error(`Conda's cache has lost ${name}'s licence: remove ${tools}, and run again`);
  return globSync(join(folder, '*'))
    .map((file) => read(file))
    .join('\n');
}

const relinking =
  'libcsv is linked statically, unchanged. To use another version of it, build loopnest from its source, where\n' +
  'cmake/libcsv.cmake names the copy to use.\n\n';

/** @type {Record<string, (build: string) => Notice[]>} */
const noticesOf = {
  core: (build) => [
    ['loopnest', read('LICENSE')],
    ['isl', fromSource(build, 'isl', 'LICENSE')],
    ['imath', fromSource(build, 'isl', 'imath/imath.h').split('*/')[0].replace('/*', '')],
    ['yaml-cpp', fromSource(build, 'yaml-cpp', 'LICENSE')],
    ['ONNX', fromSource(build, 'onnx', 'LICENSE')],
    ['Protocol Buffers', fromSource(build, 'protobuf', 'LICENSE')],
    ['nlohmann/json', fromConda('nlohmann_json')],
    ['inih', fromSource(build, 'libinih', 'LICENSE.txt')],
    ['libcsv', relinking + fromSource(build, 'libcsv', 'COPYING.LESSER')],
  ],
  explorer: (build) => [
    ['Dear ImGui', fromSource(build, 'imgui', 'LICENSE.txt')],
    ['stb, in Dear ImGui', fromSource(build, 'imgui', 'imstb_truetype.h').split('/*').at(-1)?.replace('*/', '') ?? ''],
    [
      'ProggyClean, in Dear ImGui',
      fromSource(build, 'imgui', 'imgui_draw.cpp')
        .match(/^\/\/ .*(Tristan Grimmer|MIT license \().*$/gm)
        ?.join('\n') ?? '',
    ],
    ['IBM Plex Sans', fromConda('font-ttf-ibm-plex-sans')],
    ['Source Code Pro', fromConda('font-ttf-source-code-pro')],
    ['Noto Sans CJK', fromConda('font-ttf-noto-cjk')],
  ],
  wasm() {
    const [emscripten] = globSync(join(tools, 'lib/emscripten-*'));
    return [
      ['Emscripten', read(emscripten, 'LICENSE')],
      ['musl', read(emscripten, 'system/lib/libc/musl/COPYRIGHT')],
      ["LLVM's runtime libraries", read(emscripten, 'system/lib/libcxx/LICENSE.TXT')],
    ];
  },
  native: () => [
    ['CLI11', fromConda('cli11')],
    ['GLFW', fromConda('glfw')],
    ['libpng', fromConda('libpng')],
    ['zlib', fromConda('libzlib')],
    ["GCC's runtime libraries", read(tools, 'share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION')],
  ],
};

/**
 * @param {string} build the folder of the CMake build
 * @param {string[]} parts among core, explorer, wasm and native
 */
export function licenses(build, ...parts) {
  const notices = parts.flatMap((part) => noticesOf[part](build));
  return notices.map(([title, text]) => `==== ${title} ====\n\n${text.trim()}\n`).join('\n\n');
}
