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

  static parse(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    const parts = native.parse(`${input}`, optionalText(base));
    return parts && new URL(parts[0]);
  }

  static canParse(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    return native.parse(`${input}`, optionalText(base)) !== null;
  }

  static createObjectURL(blob) {
    return require('../buffer/objecturls').createObjectURL(blob);
  }

  static revokeObjectURL(url) {
    requireArguments(arguments.length, 'url');
    require('../buffer/objecturls').revokeObjectURL(url);
  }

  /** Returns the parts, with the query up to date. */
  static #current(url) {
    if (Object(url) !== url || !(#parts in url)) throw new TypeError('Receiver must be an instance of class URL');
    if (url.#paramsChanged) {
      url.#paramsChanged = false;
      url.#parts = native.withPart(url.#parts[0], 'search', url.#params.toString());
    }
    return url.#parts;
  }

  #write(part, text) {
    const href = URL.#current(this)[0];
    this.#parts = part === 'href' ? parseOrThrow(text) : native.withPart(href, part, text);
    if (this.#params && (part === 'href' || part === 'search')) this.#connectParams();
  }

  #connectParams() {
    this.#params[require('./params').CONNECT](this.search, () => {
      this.#paramsChanged = true;
    });
  }

  toString() {
    return URL.#current(this)[0];
  }

  static {
    PARTS.forEach((part, index) => {
      const holdsQuery = part === 'href' || part === 'search';
      const { get, set } = {
        get() {
          return (holdsQuery ? URL.#current(this) : this.#parts)[index];
        },
        set(value) {
          this.#write(part, `${value}`);
        },
      };
      for (const accessor of [get, set]) Object.defineProperty(accessor, 'name', { value: `${accessor.name} ${part}` });
      Object.defineProperty(URL.prototype, part, { configurable: true, get, set });
    });
  }

  get origin() {
    const [, protocol] = this.#parts;
    if (WITH_ORIGIN.includes(protocol)) return `${protocol}//${this.host}`;
    const inner = protocol === 'blob:' ? URL.parse(this.pathname) : null;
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
    return URL.#current(this)[0];
  }

  [INSPECT](depth, options) {
    if (depth < 0) return this;
    const fields = Object.fromEntries(SHOWN.map((name) => [name, this[name]]));
    return `${this.constructor.name} ${require('../util/inspect').inspect(fields, options)}`;
  }
}
expose(URL);
for (const name of ['parse', 'canParse', 'createObjectURL', 'revokeObjectURL']) {
  Object.defineProperty(URL, name, { enumerable: true });
}

module.exports = {
  URL,
  get URLSearchParams() {
    return require('./params').URLSearchParams;
  },
};
