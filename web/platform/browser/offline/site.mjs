// Stands in for ../site.mjs in the offline file, which holds all that the page would load.
import { files, worker } from 'loopnest:packed';

// Taken before the page changes anything, this is the file itself.
const self = `<!doctype html>\n${document.documentElement.outerHTML}`;
const workerAddress = URL.createObjectURL(new Blob([worker], { type: 'text/javascript' }));

/** @param {string} path */
export async function readSiteFile(path) {
  if (path === 'loopnest-offline.html') return self;
  if (!Object.hasOwn(files, path)) throw new Error(`${path} is not in this file`);
  return files[path];
}

export const startWorker = () => new Worker(workerAddress);
