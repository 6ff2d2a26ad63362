// The module that tools/offline.mjs makes while it bundles.
declare module 'loopnest:packed' {
  /** Each file under lessons/ and languages/, by its path in the site. */
  export const files: Record<string, Uint8Array>;
  /** The source of a worker, with the core and its modules inside. */
  export const worker: string;
}
