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
const editedField = (elements) => elements.find(({ role, focused }) => role === 'field' && focused)?.id ?? '';

export class Mirror {
  /** @type {UiElement[]} */
  elements = [];
  /** @type {Map<string, Control & {role: string, last?: string}>} */
  #controls = new Map();
  #root;
  #live;
  #act;
  #text;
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
    root.addEventListener('focusout', () => act('', 'focus', ''));
  }

  get pending() {
    return this.#announcing !== undefined;
  }

  /** @param {UiElement[]} elements */
  show(elements) {
    const wasEdited = editedField(this.elements);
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
    if (editedField(elements) !== wasEdited) this.#edit(editedField(elements));
    this.#announce(elements.filter(({ role }) => role === 'status'));
  }

  /**
   * Shows the real input over a field, for paste, phone keyboards and input methods.
   * @param {string} id
   */
  #edit(id) {
    const input = this.#controls.get(id)?.node.querySelector('input');
    // Where the focus is in the mirror already, the explorer is only following it.
    if (!input || this.#root.contains(document.activeElement)) return;
    input.focus({ preventScroll: true });
    input.select();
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
    if (role !== 'group') control.node.addEventListener('focusin', () => wiring.act('focus'));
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
