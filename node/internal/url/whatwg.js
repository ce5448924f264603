'use strict';

const { INSPECT, expose, invalidURL, requireArguments } = require('./interface');
const native = require('./native');

// In the order in which the bindings list them.
const PARTS = ['href', 'protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'];
const SHOWN = ['href', 'origin', ...PARTS.slice(1, -1), 'searchParams', 'hash'];
const WITH_ORIGIN = ['http:', 'https:', 'ws:', 'wss:', 'ftp:'];

const optionalText = (value) => (value === undefined ? undefined : `${value}`);

function parseOrThrow(input, base) {
  const parts = native.parse(input, base);
  if (parts === null) throw invalidURL(input, base);
  return parts;
}

class URL {
  #parts;
  #params;
  // The query is written when it is next read, or appending many parameters would take quadratic time.
  #paramsChanged = false;

  /**
   * @param {string | URL} input
   * @param {string | URL} [base]
   */
  constructor(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    this.#parts = parseOrThrow(`${input}`, optionalText(base));
  }

  static canParse(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    return native.parse(`${input}`, optionalText(base)) !== null;
  }

  static parse(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    const parts = native.parse(`${input}`, optionalText(base));
    return parts && new URL(parts[0]);
  }

  static createObjectURL(blob) {
    return require('../buffer/objecturls').createObjectURL(blob);
  }

  static revokeObjectURL(url) {
    requireArguments(arguments.length, 'url');
    require('../buffer/objecturls').revokeObjectURL(url);
  }

  #read(index) {
    if (this.#paramsChanged) {
      this.#paramsChanged = false;
      this.#parts = native.withPart(this.#parts[0], 'search', this.#params.toString());
    }
    return this.#parts[index];
  }

  #write(part, text) {
    const href = this.#read(0);
    this.#parts = part === 'href' ? parseOrThrow(text) : native.withPart(href, part, text);
    if (this.#params && (part === 'href' || part === 'search')) this.#connectParams();
  }

  #connectParams() {
    this.#params[require('./params').CONNECT](this.search, () => {
      this.#paramsChanged = true;
    });
  }

  toString() {
    return this.#read(0);
  }

  static {
    PARTS.forEach((part, index) => {
      Object.defineProperty(URL.prototype, part, {
        configurable: true,
        get() {
          return this.#read(index);
        },
        set(value) {
          this.#write(part, `${value}`);
        },
      });
    });
  }

  get origin() {
    if (WITH_ORIGIN.includes(this.protocol)) return `${this.protocol}//${this.host}`;
    const inner = this.protocol === 'blob:' ? URL.parse(this.pathname) : null;
    return inner?.protocol.startsWith('http') ? inner.origin : 'null';
  }

  get searchParams() {
    if (!this.#params) {
      this.#params = new (require('./params').URLSearchParams)();
      this.#connectParams();
    }
    return this.#params;
  }

  toJSON() {
    return this.#read(0);
  }

  [INSPECT](depth, options) {
    if (depth < 0) return this;
    const fields = Object.fromEntries(SHOWN.map((name) => [name, this[name]]));
    return `${this.constructor.name} ${require('../util/inspect').inspect(fields, options)}`;
  }
}
expose(URL);

module.exports = {
  URL,
  get URLSearchParams() {
    return require('./params').URLSearchParams;
  },
};
