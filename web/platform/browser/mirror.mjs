// The explorer as HTML. It holds the keyboard focus, serves screen readers, and is the page where WebGL is missing.
import { controlByRole, setText, spoken } from './controls.mjs';

/** @import { Control } from './controls.mjs' */
/** @import { ActionKind, UiElement } from './loopnest-ui.mjs' */

// A slider being dragged changes the figures many times a second; only the last are worth saying.
const announceAfterMs = 250;

/**
 * Moves as few nodes as it can, since a node that is moved loses the focus.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function arrange(parent, children) {
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @param {UiElement[]} elements */
const focusedId = (elements) => elements.find(({ focused }) => focused)?.id ?? '';

export class Mirror {
  /** @type {UiElement[]} */
  elements = [];
  /** @type {Map<string, Control & {role: string, last?: string}>} */
  #controls = new Map();
  #root;
  #live;
  #act;
  #text;
  #updating = false;
  #status = '';
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #announcing;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} live
   * @param {(id: string, kind: ActionKind, text: string) => void} act
   * @param {(id: string) => string} text
   */
  constructor(root, live, act, text) {
    this.#root = root;
    this.#live = live;
    this.#act = act;
    this.#text = text;
    root.addEventListener('focusout', () => this.#tellFocus(''));
  }

  get pending() {
    return this.#announcing !== undefined;
  }

  /** The control that leads into the results: their chosen tab, or else the first menu among them. */
  get results() {
    const element =
      this.elements.find(({ parent, selected }) => parent === 'tabs' && selected) ??
      this.elements.find(({ id }) => id.startsWith('export.'));
    return element && this.#controls.get(element.id)?.node;
  }

  /**
   * Whether a slider lies at this point and has the focus, as it does from the frame in which it is pressed.
   * @param {number} x
   * @param {number} y
   */
  focusedSliderAt(x, y) {
    const box = this.elements.find(({ role, focused }) => focused && role === 'slider')?.box;
    return box !== undefined && x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
  }

  /** @param {UiElement[]} elements */
  show(elements) {
    const wasFocused = focusedId(this.elements);
    this.#updating = true;
    this.elements = elements;
    this.#dropAllBut(elements);
    /** @type {Map<HTMLElement, HTMLElement[]>} */
    const childrenOf = new Map([[this.#root, []]]);
    for (const element of elements) {
      const node = this.#update(element);
      if (element.role === 'group') childrenOf.set(node, []);
      const parent = this.#controls.get(element.parent)?.node;
      (childrenOf.get(parent ?? this.#root) ?? childrenOf.get(this.#root))?.push(node);
    }
    for (const [parent, children] of childrenOf) arrange(parent, children);
    if (focusedId(elements) !== wasFocused) this.#follow(focusedId(elements));
    this.#updating = false;
    this.#announce(elements.filter(({ role }) => role === 'status'));
  }

  /**
   * Follows the explorer's focus. For a field this shows the real input, for paste, phone keyboards and input methods.
   * @param {string} id
   */
  #follow(id) {
    const node = this.#controls.get(id)?.node;
    if (!node || node.contains(document.activeElement)) return;
    const target = node.querySelector('input, textarea, [tabindex]') ?? node;
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    if (target instanceof HTMLInputElement) target.select();
  }

  /** @param {string} id */
  #tellFocus(id) {
    if (!this.#updating) this.#act(id, 'focus', '');
  }

  /** @param {UiElement[]} elements */
  #dropAllBut(elements) {
    const roleById = new Map(elements.map(({ id, role }) => [id, role]));
    for (const [id, { node, role }] of this.#controls) {
      if (roleById.get(id) === role) continue;
      node.remove();
      this.#controls.delete(id);
    }
  }

  /** @param {UiElement} element */
  #update(element) {
    const control = this.#controls.get(element.id) ?? this.#create(element);
    const current = JSON.stringify(element);
    if (control.last !== current) {
      control.last = current;
      control.update(element);
      control.node.title = element.hint;
      control.node.classList.toggle('away', !element.visible);
      for (const [name, pixels] of Object.entries(element.box)) {
        if (element.role !== 'group') control.node.style.setProperty(`--${name}`, `${pixels}px`);
      }
    }
    return control.node;
  }

  /**
   * @param {UiElement} element
   * @returns {Control & {role: string, last?: string}}
   */
  #create({ id, role }) {
    const wiring = { act: (/** @type {ActionKind} */ kind, text = '') => this.#act(id, kind, text), text: this.#text };
    const control = { ...controlByRole[role](wiring), role };
    control.node.classList.add(role);
    control.node.dataset.id = id;
    if (role !== 'group') control.node.addEventListener('focusin', () => this.#tellFocus(id));
    this.#controls.set(id, control);
    return control;
  }

  /** @param {UiElement[]} statuses */
  #announce(statuses) {
    const status = statuses.map(spoken).join('. ');
    if (status === this.#status) return;
    this.#status = status;
    clearTimeout(this.#announcing);
    this.#announcing = setTimeout(() => {
      this.#announcing = undefined;
      setText(this.#live, status);
    }, announceAfterMs);
  }
}
