// The module that Emscripten builds from bindings.cpp and input.cpp.

export type Role =
  | 'group'
  | 'heading'
  | 'text'
  | 'status'
  | 'alert'
  | 'image'
  | 'button'
  | 'tab'
  | 'option'
  | 'checkbox'
  | 'slider'
  | 'field'
  | 'text_area';

export type ActionKind = 'press' | 'set_text' | 'increase' | 'decrease' | 'focus' | 'scroll' | 'next' | 'previous';

/** See ui/element.hpp. */
export interface UiElement {
  id: string;
  parent: string;
  role: Role;
  label: string;
  value: string;
  box: { x: number; y: number; width: number; height: number };
  visible: boolean;
  selected: boolean;
  focused: boolean;
  disabled: boolean;
  invalid: boolean;
  hint: string;
  repeats: boolean;
  keypad: string;
  caret: number;
}

/** See app/files.hpp. */
export interface OpenedFile {
  name: string;
  bytes: string | Uint8Array;
  outlined: boolean;
}

/** See app/host.hpp. */
export interface Host {
  submit(request: string, priority: number): number;
  cancel(ticket: number): void;
  leaveLink(): void;
  showLink(fragment: string): void;
  linkTo(fragment: string): string;
  openPage(fragment: string): void;
  copyText(text: string): void;
  prefersDark(): boolean;
  language(): string;
  stored(name: string): string;
  store(name: string, text: string): void;
  fetch(path: string): number;
  /** The bytes are a view of the module's memory, good only during the call. */
  saveFile(name: string, bytes: Int8Array<ArrayBuffer>): void;
  savePicture(name: string, width: number, bytes: Uint8Array<ArrayBuffer>): void;
  chooseFile(): void;
}

export interface Page {
  openWindow(): void;
  resize(width: number, height: number, ratio: number): void;
  setDrawing(drawing: boolean): void;
  frame(): void;
  busy(): boolean;
  changedElements(): UiElement[] | null;
  reply(ticket: number, done: boolean, progress: number, json: string | Uint8Array): void;
  act(id: string, kind: ActionKind, text: string): void;
  contentHeight(): number;
  openLink(fragment: string): string;
  returnTo(fragment: string): void;
  setState(json: string): string;
  openFiles(files: OpenedFile[]): void;
  state(): string;
  dark(): boolean;
  text(id: string): string;
}

/** See input.cpp. */
export interface Devices {
  /** The listeners of Emscripten's GLFW. */
  GLFW: Record<'onMousemove' | 'onMouseButtonDown' | 'onMouseButtonUp', (event: MouseEvent) => void>;
  pointWith(finger: boolean): void;
  removePointer(): void;
  countClick(second: boolean): void;
  scroll(x: number, y: number, pixels: number): boolean;
  pressEscape(): void;
  pressUndo(redo: boolean): void;
  cursor(): string;
  heapBytes(): number;
}

export default function createUi(options: {
  canvas: HTMLCanvasElement;
}): Promise<Devices & { Page: new (host: Host) => Page; unavailableFile(path: string): string }>;
