// The module that Emscripten builds from bindings.cpp.
import type { ReadBytes } from './loopnest.mjs';

/** A request being answered, a slice at a time. */
export interface Job {
  advance(): boolean;
  progress(): number;
  /** The result or the error once `advance` has given true; before that, the best so far. */
  json(): string;
  delete(): void;
}

export interface Core {
  run(request: string): string;
  Job: new (request: string) => Job;
  /** Only in loopnest-onnx. Gives JSON: the file as an import takes it, or the error. */
  outline?(name: string, read: ReadBytes): string;
}

export default function createCore(): Promise<Core>;
