// The module that tools/offline.mjs makes while it bundles.
declare module 'loopnest:packed' {
  /** The text of each file under lessons/, by its path in the site. */
  export const files: Record<string, string>;
  /** The source of a worker, with the core inside. */
  export const worker: string;
}
