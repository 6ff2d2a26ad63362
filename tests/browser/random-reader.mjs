// A reader who clicks, drags and types at random, with the real mouse and keys. A seed fixes the choices.
const roles = ['button', 'tab', 'option', 'checkbox', 'slider', 'field', 'text_area', 'image'];
// What plays moves on by the clock; the others leave the page, or take megabytes under which a leak could hide.
const avoided = /\.play$|^export\.png$|^embed\.open$|\.preview$/;
const numbers = ['1', '2', '3', '16', '48', '0', '-1', '2147483648', '1e99', '', '4 KB', 'any', 'M|N', '中文'];
const sources = ['O[i] += A[i,j] * B[j]', 'y[i] = x[i,j]', 'for (int i = 0; i < 9; i++) a[i] = a[i + 1];', '=<b>'];
const keys = ['Tab', 'Shift+Tab', 'Enter', 'Space', 'ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'Escape'];
const shortcuts = ['ControlOrMeta+z', 'ControlOrMeta+Shift+z'];

/** In the page: waits until it is at rest, then gives its controls and whatever looks broken. */
async function look(controlRoles) {
  while (!window.loopnest.settled()) await new Promise((done) => setTimeout(done));
  const elements = window.loopnest.elements();
  const ids = new Set();
  const faults = [];
  for (const { id, label, value, hint, box } of elements) {
    const words = `${label} ${value} ${hint}`;
    if (ids.has(id)) faults.push(`${id} is there twice`);
    if (/\{\w+\}|\b(nan|inf)\b/.test(words)) faults.push(`${id} says ${words}`);
    if (!Number.isFinite(box.x + box.y + box.width + box.height)) faults.push(`${id} has no place`);
    ids.add(id);
  }
  const controls = elements
    .filter(({ role, visible, disabled }) => controlRoles.includes(role) && visible && !disabled)
    .map(({ id, parent, role, box, focused }) => ({ id, parent, role, box, focused }));
  const focus = document.activeElement?.dataset.id;
  const typing = document.activeElement?.tagName === 'TEXTAREA';
  return JSON.stringify({ controls, faults, typing, focus, state: JSON.stringify(window.loopnest.state()) });
}

/** In the page: the states after each. It presses the mirror's buttons, which leaves the focus and any pop-up alone. */
async function undoAndRedo() {
  const states = [];
  for (const id of ['undo', 'redo']) {
    document.querySelector(`[data-id="${id}"]`).click();
    await window.twoFrames();
    await window.twoFrames();
    states.push(JSON.stringify(window.loopnest.state()));
  }
  return states;
}

export class RandomReader {
  actions = [];
  edits = 0;
  moves = 0;
  #page;
  #seed;
  #seen;

  constructor(page, seed) {
    this.#page = page;
    this.#seed = seed;
  }

  /** Gives the faults seen, each with the actions that led to it. */
  async wander(actions) {
    await this.#look();
    for (let count = 0; count < actions && this.#seen.faults.length === 0; count++) {
      const { state, focus } = this.#seen;
      const action = await this.#act();
      this.actions.push(action);
      await this.#look();
      if (this.#seen.state === state) continue;
      this.edits++;
      const faults = [...(await this.#undoes(action, state, focus)), ...(await this.#goesBack(state))];
      await this.#look();
      this.#seen.faults.push(...faults);
    }
    return this.#seen.faults;
  }

  async #look() {
    this.#seen = JSON.parse(await this.#page.evaluate(look, roles));
  }

  async #undoes(action, before, focus) {
    const travels = /^(undo|redo)$/.test(keys.includes(action) ? focus : action.split(' ')[1]);
    // A run of typing in a text area is one step, however many actions it took.
    if (this.#seen.typing || shortcuts.includes(action) || travels) return [];
    const [undone, redone] = await this.#page.evaluate(undoAndRedo);
    if (undone !== before) return [`undo gives ${undone}, and not ${before}`];
    return redone === this.#seen.state ? [] : [`redo gives ${redone}, and not ${this.#seen.state}`];
  }

  async #goesBack(before) {
    const place = ({ page, view }) => (page === 'lessons' ? `${view.lesson?.id} ${view.lesson?.step}` : page);
    const [from, to] = [before, this.#seen.state].map((state) => place(JSON.parse(state)));
    if (from === to) return [];
    this.moves++;
    const faults = [];
    for (const [way, wanted] of Object.entries({ goBack: from, goForward: to })) {
      await this.#page[way]();
      const state = await this.#page.evaluate(() => window.loopnest?.state());
      if (!state || place(state) !== wanted) faults.push(`${way} does not lead to ${wanted}`);
    }
    return faults;
  }

  #below(count) {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#seed / 2 ** 32) * count);
  }

  #pick(items) {
    return items[this.#below(items.length)];
  }

  #pointIn({ box }) {
    const { width, height } = this.#page.viewportSize();
    const within = (start, length, end) => Math.max(1, Math.min(end - 1, start + 1 + this.#below(length - 2)));
    return [within(box.x, box.width, width), within(box.y, box.height, height)];
  }

  async #act() {
    const { controls } = this.#seen;
    const usable = controls.filter(({ id }) => !avoided.test(id));
    const kind = this.#below(10);
    if (kind === 0 || usable.length === 0) return this.#scroll();
    if (kind <= 2 && !controls.some(({ id, focused }) => focused && avoided.test(id))) {
      const key = this.#pick(this.#below(4) === 0 ? shortcuts : keys);
      await this.#page.keyboard.press(key);
      return key;
    }
    const inPopup = usable.filter(({ parent }) => parent.endsWith('.popup'));
    const target = this.#pick(inPopup.length > 0 ? inPopup : usable);
    // A visit would seldom get far if the tabs of the pages were as likely as anything else.
    return this.#operate(target.id.startsWith('page.') ? this.#pick(usable) : target);
  }

  async #scroll() {
    const pixels = this.#below(900) - 300;
    await this.#page.mouse.move(...this.#pointIn({ box: { x: 0, y: 0, ...this.#page.viewportSize() } }));
    await this.#page.mouse.wheel(0, pixels);
    // Unlike other input, the wheel reaches the page after the call has returned.
    await this.#page.evaluate(() => window.twoFrames());
    return `wheel ${pixels}`;
  }

  async #operate(target) {
    const { mouse, keyboard } = this.#page;
    const { id, role } = target;
    if (role === 'slider' || this.#below(12) === 0) {
      await mouse.move(...this.#pointIn(target));
      await mouse.down();
      await mouse.move(...this.#pointIn(role === 'slider' ? target : this.#pick(this.#seen.controls)), { steps: 2 });
      await mouse.up();
      return `drag ${id}`;
    }
    await mouse.click(...this.#pointIn(target));
    if (role !== 'field' && role !== 'text_area') return `click ${id}`;
    const text = this.#pick(role === 'field' && this.#below(8) > 0 ? numbers : sources);
    await keyboard.press('ControlOrMeta+a');
    await (text ? keyboard.insertText(text) : keyboard.press('Backspace'));
    await keyboard.press('Enter');
    return `type ${id} ${text}`;
  }
}
