// Files: those beside the explorer, and what the user takes away and brings back, also through the clipboard.
import { isField, make } from './controls.mjs';
import { readSiteFile } from './site.mjs';

/** @import { OpenedFile } from './loopnest-ui.mjs' */
/** @import { Pool } from './pool.mjs' */

// One byte more than the core accepts, so that it refuses a huge file without the whole being read.
const mostBytesRead = 16 * 2 ** 20 + 1;
const firstOnnxByte = 8;
// Safari reads the address only once the user has agreed to the download.
const keepDownloadMs = 60_000;
// Names only: a path can come from a link, and must not lead out of the site.
const withinSite = /^[\p{L}\p{N}_-][\p{L}\p{N}_. -]*(\/[\p{L}\p{N}_-][\p{L}\p{N}_. -]*)*$/u;

/**
 * The bytes of a file that lies beside the explorer, or null if it cannot be read.
 * @param {string} file
 */
export async function download(file) {
  return withinSite.test(file) ? readSiteFile(file).catch(() => null) : null;
}

/**
 * A folder cannot be read, and counts as empty.
 * @param {File} file
 * @param {number} length
 */
async function firstBytes(file, length) {
  const buffer = await file
    .slice(0, length)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  return new Uint8Array(buffer);
}

/**
 * As bytes, so that the explorer can tell a file that is not UTF-8. An ONNX model is told as core/formats/onnx does.
 * @param {File} file
 * @param {Pool} pool
 * @returns {Promise<OpenedFile>}
 */
async function read(file, pool) {
  const [first] = await firstBytes(file, 1);
  const outlined = first === firstOnnxByte || (first !== undefined && /\.onnx$/i.test(file.name));
  return { name: file.name, bytes: await (outlined ? pool.outline(file) : firstBytes(file, mostBytesRead)), outlined };
}

let reading = 0;
export const readingFiles = () => reading > 0;

/**
 * @param {FileList} files
 * @param {Pool} pool
 */
function readAll(files, pool) {
  reading++;
  return Promise.all(Array.from(files, (file) => read(file, pool))).finally(() => reading--);
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function saveFile(name, content) {
  // Without a type, some browsers add ".txt" to the name.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), keepDownloadMs);
}

/**
 * @param {string} name
 * @param {number} width
 * @param {Uint8Array} bytes rows of red, green, blue and alpha
 */
export function savePicture(name, width, bytes) {
  const image = new ImageData(new Uint8ClampedArray(bytes), width);
  const canvas = make('canvas', { width, height: image.height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  canvas.toBlob((png) => png && saveFile(name, png));
}

/**
 * @param {Pool} pool
 * @param {(files: OpenedFile[]) => void} onFiles
 */
export function chooseFiles(pool, onFiles) {
  const accept = '.json,.csv,.tsv,.txt,.yaml,.yml,.cfg,.onnx,.c,.h,.cpp';
  const input = make('input', { type: 'file', multiple: true, accept });
  input.onchange = () => input.files && readAll(input.files, pool).then(onFiles);
  input.click();
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP and most frames may not use that, but may still copy during a click.
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    addEventListener('copy', fill);
    if (!document.execCommand('copy')) prompt('', text);
    removeEventListener('copy', fill);
  }
}

/**
 * Hears of files that are dropped or pasted on the page, and of text that is dropped or pasted outside a field.
 * @param {Pool} pool
 * @param {(files: OpenedFile[]) => void} onFiles
 */
export function acceptDropsAndPastes(pool, onFiles) {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function take(event, data) {
    if (!data) return;
    const text = data.getData('text/plain');
    // A spreadsheet copies its cells both as text and as a picture.
    const isText = Array.from(data.files).every(({ type }) => text !== '' && type.startsWith('image/'));
    if (isText && isField(event.target)) return;
    event.preventDefault();
    if (isText) onFiles([{ name: '', bytes: text, outlined: false }]);
    else void readAll(data.files, pool).then(onFiles);
  }
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => take(event, event.dataTransfer));
  addEventListener('paste', (event) => take(event, event.clipboardData));
}
