// <loopnest-explorer>: the explorer in a frame of another page. docs/teaching.md is its manual.
import { Roster } from './embed-roster.mjs';

/** @import { News, Options, Order } from './guest.mjs' */
/** @typedef {{order: Order, resolve: (state: string) => void, reject: (error: Error) => void}} Call */

const optionNames = ['panels', 'locked', 'lesson', 'lang', 'theme'];
const patienceMs = 120_000;
const leastInViewPx = 120;
const words = {
  en: { name: 'loopnest explorer', start: 'Start the explorer' },
  zh: { name: 'loopnest 探索器', start: '启动探索器' },
};

// The page's own CSS outranks all of :host, the fitted height included.
const css = `
  :host { display: block; height: 360px; overflow: hidden; border: 1px solid #8885; border-radius: 10px;
          box-sizing: content-box !important }
  :host([hidden]) { display: none }
  iframe, button { display: block; width: 100%; height: 100%; border: 0 }
  button { background: #8881; color: inherit; font: inherit; cursor: pointer; outline-offset: -3px }`;

/**
 * What is read from its top.
 * @param {Record<string, any>} state
 */
const placeIn = ({ page, view }) => [page, view?.lesson?.id, view?.lesson?.step].join();

const roster = new Roster();

class LoopnestExplorer extends HTMLElement {
  static observedAttributes = ['link', 'state', ...optionNames];

  #root = this.attachShadow({ mode: 'open' });
  #sheet = new CSSStyleSheet();
  #button = document.createElement('button');
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** @type {MessagePort | undefined} */
  #port;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #deadline;
  /** The state as JSON, once a frame has given it. It outlives the frame. */
  #state = '';
  /**
   * Not yet answered, oldest first. A frame answers in order.
   * @type {Call[]}
   */
  #calls = [];
  #seat = {
    element: this,
    wake: () => this.#wake(),
    sleep: () => this.#sleep(),
    asked: () => this.#calls.length > 0,
  };

  constructor() {
    super();
    this.#sheet.replaceSync(css);
    this.#root.adoptedStyleSheets = [this.#sheet];
    this.#root.append(this.#button);
    this.#button.onclick = () => roster.use(this.#seat);
  }

  connectedCallback() {
    this.#button.textContent = [this.#words.start, this.getAttribute('label')].filter(Boolean).join(' · ');
    roster.add(this.#seat);
  }

  disconnectedCallback() {
    roster.remove(this.#seat);
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    // One that has not started will read its attributes when it does.
    if (before === value || !(this.#state || this.#port)) return;
    const order = optionNames.includes(name) ? { options: { [name]: value } } : this.#opening();
    // The embed itself shows what is wrong with an attribute.
    this.#call(order).catch(() => {});
  }

  /** @returns {Promise<Record<string, any>>} the whole state, as in a link or a saved file */
  async getState() {
    const known = !this.#port && this.#calls.length === 0 && this.#state;
    return JSON.parse(known || (await this.#call({})));
  }

  /**
   * A state that cannot be read changes nothing, and rejects with an Error whose `cause` has its code, args and path.
   * @param {object} state
   */
  async setState(state) {
    await this.#call({ json: JSON.stringify(state) ?? '', options: this.#options() });
  }

  get #words() {
    return this.closest('[lang]')?.matches(':lang(zh)') ? words.zh : words.en;
  }

  /** @returns {Options} */
  #options() {
    const given = optionNames.filter((name) => this.hasAttribute(name));
    return Object.fromEntries(given.map((name) => [name, this.getAttribute(name)]));
  }

  /** @returns {Order} */
  #opening() {
    const json = this.getAttribute('state');
    const link = this.getAttribute('link')?.trim().split('#').pop() ?? '';
    return { ...(json === null ? { link } : { json }), options: this.#options() };
  }

  /**
   * @param {Order} order
   * @returns {Promise<string>}
   */
  #call(order) {
    return new Promise((resolve, reject) => {
      this.#calls.push({ order, resolve, reject });
      this.#port?.postMessage(order);
      roster.review();
    });
  }

  #wake() {
    const frame = document.createElement('iframe');
    const sandbox = this.getAttribute('sandbox');
    if (sandbox !== null) frame.setAttribute('sandbox', sandbox || 'allow-scripts');
    // A frame that has its address before it joins the page adds nothing to the history.
    Object.assign(frame, {
      src: new URL('index.html', import.meta.url).href,
      name: 'loopnest-explorer',
      title: this.getAttribute('label') ?? this.#words.name,
      allow: 'clipboard-write',
    });
    const focused = this.#root.activeElement !== null;
    this.#frame = frame;
    this.#root.replaceChildren(frame);
    if (focused) frame.focus({ preventScroll: true });
    addEventListener('message', this.#greet);
    this.#deadline = setTimeout(() => this.#giveUp(frame.src), patienceMs);
  }

  #sleep() {
    removeEventListener('message', this.#greet);
    clearTimeout(this.#deadline);
    this.#port?.close();
    this.#port = this.#frame = undefined;
    this.#root.replaceChildren(this.#button);
  }

  /** @param {string} address */
  #giveUp(address) {
    for (const { reject } of this.#calls.splice(0)) reject(new Error(`The explorer at ${address} did not start`));
    roster.review();
  }

  /**
   * The frame's one message to the window hands over a port, which nothing else can write to.
   * @param {MessageEvent} event
   */
  #greet = ({ source, data, ports: [port] }) => {
    if (!source || source !== this.#frame?.contentWindow || data !== 'loopnest-ready' || !port) return;
    clearTimeout(this.#deadline);
    this.#port = port;
    port.onmessage = (event) => port === this.#port && this.#hear(event.data);
    const order = this.#state ? { json: this.#state } : this.#opening();
    this.#calls.unshift({ order, resolve() {}, reject() {} });
    for (const call of this.#calls) port.postMessage(call.order);
  };

  /**
   * After the reader has pressed something at the foot of a tall embed, what comes of it may lie above the window.
   * @param {ScrollLogicalPosition} block
   */
  #bringBack(block) {
    const inUse = this.#root.activeElement !== null;
    if (inUse && this.getBoundingClientRect().top < 0) this.scrollIntoView({ block, behavior: 'instant' });
  }

  /** @param {News} news */
  #hear(news) {
    if (news.kind === 'height') {
      const wasInView = this.getBoundingClientRect().bottom >= leastInViewPx;
      /** @type {CSSStyleRule} */ (this.#sheet.cssRules[0]).style.height = `${news.pixels}px`;
      if (this.getBoundingClientRect().bottom < leastInViewPx && wasInView) this.#bringBack('nearest');
    } else if (news.kind === 'answer') {
      this.#state = news.state;
      const call = this.#calls.shift();
      if (news.error) call?.reject(new Error(news.error.message, { cause: news.error }));
      else call?.resolve(news.state);
      roster.review();
    } else if (news.state !== this.#state) {
      const detail = JSON.parse(news.state);
      if (this.#state && placeIn(detail) !== placeIn(JSON.parse(this.#state))) this.#bringBack('start');
      this.#state = news.state;
      this.dispatchEvent(new CustomEvent('loopnest-change', { detail, bubbles: true, composed: true }));
    }
  }
}

if (!customElements.get('loopnest-explorer')) customElements.define('loopnest-explorer', LoopnestExplorer);
