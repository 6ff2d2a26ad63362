// The HTML that stands for one element of the explorer. Users' text only ever becomes text or an attribute's value.

/** @import { ActionKind, UiElement } from './loopnest-ui.mjs' */

/**
 * @typedef {object} Control
 * @property {HTMLElement} node
 * @property {(element: UiElement) => void} update
 */

/**
 * @typedef {object} Wiring
 * @property {(kind: ActionKind, text?: string) => void} act
 * @property {(id: string) => string} text
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

/** @param {EventTarget | null} target */
export const isField = (target) => target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

/** @type {WeakSet<EventTarget>} The inputs whose text has changed since it was last entered. */
const typing = new WeakSet();

/**
 * Once a line has been entered, it is the explorer's to undo.
 * @param {EventTarget | null} target
 */
export const hasOwnUndo = (target) => target instanceof HTMLTextAreaElement || (target !== null && typing.has(target));

/**
 * Safari ends a composition before the key that ends it arrives, and marks that key only by its code.
 * @param {KeyboardEvent} event
 */
const composing = (event) => event.isComposing || event.keyCode === 229;

/** @param {UiElement} element */
export const spoken = ({ label, value }) => [label, value].filter(Boolean).join(': ');

/**
 * Writing the same text again would make a screen reader repeat an alert.
 * @param {HTMLElement} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, ActionKind | undefined>} actionByKey
 * @param {Wiring} wiring
 * @param {() => boolean | undefined} applies
 */
function bindKeys(node, actionByKey, { act }, applies = () => true) {
  node.addEventListener('keydown', (event) => {
    const kind = actionByKey[event.key];
    if (!kind || !applies() || composing(event) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act(kind);
  });
}

/** @type {Record<string, ActionKind>} */
const sideways = { ArrowLeft: 'previous', ArrowRight: 'next' };
/** @type {Record<string, ActionKind>} */
const upAndDown = { ArrowUp: 'previous', ArrowDown: 'next' };

/** @returns {Control} */
function group() {
  const node = make('section', { role: 'group' });
  return { node, update: ({ label }) => (node.ariaLabel = label) };
}

/**
 * @param {HTMLElement} node
 * @returns {Control}
 */
function prose(node) {
  node.className = 'item';
  return {
    node,
    update(element) {
      setText(node, spoken(element));
      if (node.role === 'img') node.ariaLabel = spoken(element);
    },
  };
}

/**
 * @param {Wiring} wiring
 * @param {'ariaPressed' | 'ariaChecked'} [choice] the attribute that says whether it is selected
 * @param {Record<string, ActionKind>} arrows
 * @returns {Control}
 */
function button(wiring, choice, arrows = {}) {
  let repeats = false;
  const node = make('button', { className: 'item', type: 'button' });
  node.addEventListener('click', ({ detail }) => (detail <= 1 || repeats) && wiring.act('press'));
  node.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && event.repeat && !repeats) event.preventDefault();
  });
  bindKeys(node, arrows, wiring);
  if (!choice) bindKeys(node, upAndDown, wiring, () => node.nextElementSibling?.matches('[data-id$=".popup"]'));
  if (choice === 'ariaChecked') node.role = 'checkbox';
  return {
    node,
    update(element) {
      setText(node, spoken(element));
      node.disabled = element.disabled;
      repeats = element.repeats;
      if (choice) node[choice] = String(element.selected);
    },
  };
}

/**
 * @param {Wiring} wiring
 * @returns {Control}
 */
function slider(wiring) {
  const name = make('span', { className: 'name', ariaHidden: 'true' });
  const track = make('span', { role: 'slider', tabIndex: 0 });
  bindKeys(
    track,
    { ArrowUp: 'increase', ArrowRight: 'increase', ArrowDown: 'decrease', ArrowLeft: 'decrease' },
    wiring,
  );
  const step = (/** @type {ActionKind} */ kind, /** @type {string} */ sign) =>
    make('button', { className: 'step', textContent: sign, onclick: () => wiring.act(kind) });
  const less = step('decrease', '−');
  const more = step('increase', '+');
  const node = make('div', { className: 'item' });
  node.append(name, track, less, more);
  return {
    node,
    update({ label, value, disabled }) {
      setText(name, label);
      setText(track, value);
      const ariaValueNow = String(parseFloat(value.replaceAll(',', '')) || 0);
      Object.assign(track, { ariaLabel: label, ariaValueText: value, ariaValueNow, ariaDisabled: String(disabled) });
      Object.assign(less, { ariaLabel: `${wiring.text('platform.decrease')} ${label}`, disabled });
      Object.assign(more, { ariaLabel: `${wiring.text('platform.increase')} ${label}`, disabled });
    },
  };
}

/**
 * @param {Wiring} wiring
 * @returns {Control}
 */
function field(wiring) {
  const name = make('span', { className: 'name' });
  const input = make('input', { autocomplete: 'off', autocapitalize: 'off', spellcheck: false, enterKeyHint: 'done' });
  let shown = '';
  // What is being typed stays as it is until Enter or leaving the field sends it.
  const send = () => typing.delete(input) && wiring.act('set_text', input.value);
  input.addEventListener('input', () => typing.add(input));
  input.addEventListener('blur', send);
  input.addEventListener('keydown', (event) => {
    if (composing(event)) return;
    const { key } = event;
    if (key === 'Escape' && typing.delete(input)) input.value = shown;
    if (key === 'Enter' || key === 'ArrowUp' || key === 'ArrowDown') send();
    // On a phone, leaving the field puts its keyboard away.
    if (key === 'Escape' || (key === 'Enter' && matchMedia('(pointer: coarse)').matches)) input.blur();
  });
  bindKeys(input, { ArrowUp: 'increase', ArrowDown: 'decrease' }, wiring);
  const node = make('label', { className: 'item' });
  node.append(name, input);
  return {
    node,
    update({ label, value, disabled, invalid, keypad }) {
      setText(name, label);
      Object.assign(input, { disabled, ariaInvalid: String(invalid), inputMode: keypad });
      if (!typing.has(input) && input.value !== value) input.value = value;
      shown = value;
    },
  };
}

/**
 * The explorer counts bytes of UTF-8, and a text area its own units, with no carriage returns.
 * @param {HTMLTextAreaElement} area
 * @param {string} value
 * @param {number} bytes
 */
function placeCaret(area, value, bytes) {
  const before = new TextDecoder().decode(new TextEncoder().encode(value).subarray(0, bytes));
  const at = before.replaceAll('\r\n', '\n').length;
  area.setSelectionRange(at, at);
}

/**
 * Tab moves on, as everywhere, so Enter keeps the indentation.
 * @param {Wiring} wiring
 * @returns {Control}
 */
function textArea({ act }) {
  const name = make('span', { className: 'name' });
  const area = make('textarea', { autocapitalize: 'off', spellcheck: false, wrap: 'off', rows: 8 });
  let shown = '';
  /** @type {string[]} Edits on their way back, which must not overwrite what was typed since. */
  let sent = [];
  const tellScroll = () => act('scroll', String(area.scrollTop));
  area.addEventListener('scroll', tellScroll);
  area.addEventListener('focus', tellScroll);
  area.addEventListener('input', () => {
    sent.push(area.value);
    act('set_text', area.value);
  });
  area.addEventListener('keydown', (event) => {
    if (composing(event)) return;
    if (event.key === 'Escape') area.blur();
    if (event.key !== 'Enter') return;
    const before = area.value.slice(0, area.selectionStart);
    const indentation = /^[ \t]*/.exec(before.slice(before.lastIndexOf('\n') + 1))?.[0];
    // Unlike setting the value, this can be undone.
    if (indentation && document.execCommand('insertText', false, `\n${indentation}`)) event.preventDefault();
  });
  const node = make('label', { className: 'item field' });
  node.append(name, area);
  return {
    node,
    update({ label, value, disabled, invalid, hint, caret }) {
      setText(name, label);
      Object.assign(area, { disabled, placeholder: hint, ariaInvalid: String(invalid) });
      if (caret >= 0 && document.activeElement !== area) placeCaret(area, value, caret);
      if (value === shown) return;
      shown = value;
      const echo = sent.indexOf(value);
      sent = echo < 0 ? [] : sent.slice(echo + 1);
      if (echo < 0) Object.assign(area, { value, scrollTop: 0 });
    },
  };
}

/** @type {Record<UiElement['role'], (wiring: Wiring) => Control>} */
export const controlByRole = {
  group,
  heading: () => prose(make('h2')),
  text: () => prose(make('p')),
  status: () => prose(make('p')),
  alert: () => prose(make('p', { role: 'alert' })),
  image: () => prose(make('div', { role: 'img' })),
  button: (wiring) => button(wiring),
  tab: (wiring) => button(wiring, 'ariaPressed', sideways),
  option: (wiring) => button(wiring, 'ariaPressed', { ...sideways, ...upAndDown }),
  checkbox: (wiring) => button(wiring, 'ariaChecked'),
  slider,
  field,
  text_area: textArea,
};
