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
const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

/** @param {EventTarget | null} target */
export const isField = (target) => target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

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
 */
function bindKeys(node, actionByKey, { act }) {
  node.addEventListener('keydown', (event) => {
    const kind = actionByKey[event.key];
    if (!kind || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act(kind);
  });
}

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
 * @returns {Control}
 */
function button({ act }, choice) {
  const node = make('button', { className: 'item', type: 'button', onclick: () => act('press') });
  if (choice === 'ariaChecked') node.role = 'checkbox';
  return {
    node,
    update(element) {
      setText(node, spoken(element));
      node.disabled = element.disabled;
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
  let typing = false;
  const send = () => {
    if (typing) wiring.act('set_text', input.value);
    typing = false;
  };
  input.addEventListener('input', () => (typing = true));
  input.addEventListener('blur', send);
  input.addEventListener('keydown', ({ key, isComposing }) => {
    if (isComposing) return;
    if (key === 'Escape') [typing, input.value] = [false, shown];
    if (key === 'Enter' || key === 'ArrowUp' || key === 'ArrowDown') send();
    // On a phone, leaving the field puts its keyboard away.
    if (key === 'Escape' || (key === 'Enter' && matchMedia('(pointer: coarse)').matches)) input.blur();
  });
  bindKeys(input, { ArrowUp: 'increase', ArrowDown: 'decrease' }, wiring);
  const node = make('label', { className: 'item' });
  node.append(name, input);
  return {
    node,
    update({ label, value, disabled, invalid }) {
      setText(name, label);
      Object.assign(input, { disabled, ariaInvalid: String(invalid) });
      if (!typing && input.value !== value) input.value = value;
      shown = value;
    },
  };
}

// Where the canvas was last pressed, until a key is.
/** @type {PointerEvent | undefined} */
let lastPress;
addEventListener('pointerdown', (event) => (lastPress = event.target instanceof HTMLCanvasElement ? event : undefined));
addEventListener('keydown', () => (lastPress = undefined));

/**
 * The canvas took the press, so the browser could not put the caret there itself.
 * @param {HTMLTextAreaElement} area
 * @param {PointerEvent} press
 */
function placeCaret(area, { clientX, clientY }) {
  // As ui/kit/fields.cpp draws the text.
  const [padding, lineHeight, letterWidth] = [7, 17, 7.8];
  const { left, top } = area.getBoundingClientRect();
  const lines = area.value.split('\n');
  const row = Math.max(
    0,
    Math.min(lines.length - 1, Math.floor((clientY - top - padding + area.scrollTop) / lineHeight)),
  );
  const column = Math.max(0, Math.min(lines[row].length, Math.round((clientX - left - padding) / letterWidth)));
  const at = lines.slice(0, row).reduce((sum, line) => sum + line.length + 1, column);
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
  area.addEventListener('focus', () => {
    if (lastPress) placeCaret(area, lastPress);
    tellScroll();
  });
  area.addEventListener('input', () => {
    sent.push(area.value);
    act('set_text', area.value);
  });
  area.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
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
    update({ label, value, disabled, invalid, hint }) {
      setText(name, label);
      Object.assign(area, { disabled, placeholder: hint, ariaInvalid: String(invalid) });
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
  tab: (wiring) => button(wiring, 'ariaPressed'),
  option: (wiring) => button(wiring, 'ariaPressed'),
  checkbox: (wiring) => button(wiring, 'ariaChecked'),
  slider,
  field,
  text_area: textArea,
};
