// What the user takes away and brings back: files, and text through the clipboard.

// One byte more than the core accepts, so that it refuses a huge file without the whole being read.
const mostBytesRead = 16 * 2 ** 20 + 1;
// Safari reads the address only once the user has agreed to the download.
const keepDownloadMs = 60_000;

/** @param {File} file */
const read = (file) => file.slice(0, mostBytesRead).text();

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function saveFile(name, content) {
  // Without a type, some browsers add ".txt" to the name.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), keepDownloadMs);
}

/**
 * @param {string} name
 * @param {number} width
 * @param {Uint8Array} bytes rows of red, green, blue and alpha
 */
export function savePicture(name, width, bytes) {
  const image = new ImageData(new Uint8ClampedArray(bytes), width);
  const canvas = Object.assign(document.createElement('canvas'), { width, height: image.height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  canvas.toBlob((png) => png && saveFile(name, png));
}

/** @param {(text: string) => void} onText */
export function chooseFile(onText) {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.json,application/json' });
  input.onchange = () => input.files?.length && read(input.files[0]).then(onText);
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
 * Hears of a saved state or a link that is dropped on the page or pasted outside a field. Other text is ignored.
 * @param {(json: string) => void} onState
 * @param {(fragment: string) => void} onLink
 */
export function acceptDropsAndPastes(onState, onLink) {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function take(event, data) {
    const [file] = data?.files ?? [];
    if (!data || (!file && event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    const text = data.getData('text/plain').trim();
    const fragment = /(?:^|#)(v\d+\.[\w-]{8,}(\.\w+)?)/.exec(text)?.[1];
    if (file) void read(file).then(onState);
    else if (text.startsWith('{')) onState(text);
    else if (fragment) onLink(fragment);
  }
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => take(event, event.dataTransfer));
  addEventListener('paste', (event) => take(event, event.clipboardData));
}
