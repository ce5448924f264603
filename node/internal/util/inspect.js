'use strict';

const { colors } = require('./colors');
const { arrange, title } = require('./layout');
const { kindOf, proxyParts } = require('./native');
const { escapeText, quote, showPrimitive } = require('./primitives');
const { shapeOf } = require('./shapes');
const { isModuleNamespaceObject } = require('./types');

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;
const custom = Symbol.for('nodejs.util.inspect.custom');
const identifier = /^[a-zA-Z_][a-zA-Z_0-9]*$/;

// Running out of stack cannot be caught in this engine, so deep objects are cut off before that.
const DEEPEST = 200;
// Once this much text is written at one level, no further object is opened.
const MOST_TEXT = 2 ** 27;

const defaults = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

const unstyled = (text) => text;

function colored(text, style) {
  const color = inspect.styles[style];
  if (typeof color === 'function') return color(text);
  const codes = inspect.colors[color];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

function isInstance(value, Class) {
  try {
    return value instanceof Class;
  } catch {
    return false;
  }
}

/** @type {(Class: unknown) => boolean} */
function isBuiltIn(Class) {
  if (typeof Class !== 'function' || !/^[A-Z]/.test(Class.name)) return false;
  return Function.prototype.toString.call(Class).endsWith('{ [native code] }');
}

/** One call of inspect. */
class View {
  indent = 0;
  /** The objects that are being shown, outermost first. */
  path = [];
  /** The numbers of the objects that contain themselves. */
  references;
  /** The level of the object that was opened last. */
  lastLevel = 0;
  hidesBytes = false;
  /** How much text each level has taken. */
  written = [];

  constructor(options) {
    this.options = options;
    this.depth = options.depth === null ? Infinity : options.depth;
    this.stylize = options.colors ? colored : (options.stylize ?? unstyled);
  }

  show(value, level) {
    const kind = kindOf(value);
    if (kind === '') return showPrimitive(this, value);
    if (kind === 'Proxy') return this.proxy(value, level);
    return this.customized(value, value, level) ?? this.object(value, kind, level);
  }

  /** Shows what an object at the given level holds. */
  nested(value, level, indent = 2) {
    this.indent += indent;
    const text = this.show(value, level + 1);
    this.indent -= indent;
    return text;
  }

  /** Sets off no trap. */
  proxy(proxy, level, receiver = proxy) {
    if (isModuleNamespaceObject(proxy)) return this.object(proxy, 'Module', level);
    const parts = proxyParts(proxy);
    if (!parts) return this.stylize('<Revoked Proxy>', 'special');
    if (this.options.showProxy) {
      if (level > this.depth) return this.stylize('Proxy [Array]', 'special');
      const entries = parts.map((part) => this.nested(part, level));
      return arrange(this, { label: '', open: 'Proxy [', close: ']' }, entries, this.lastLevel - level);
    }
    const wrap = (text) => this.stylize('Proxy(', 'special') + text + this.stylize(')', 'special');
    const kind = kindOf(parts[0]);
    if (kind === 'Proxy') return wrap(this.proxy(parts[0], level, receiver));
    return this.customized(parts[0], receiver, level) ?? wrap(this.object(parts[0], kind, level));
  }

  customized(value, receiver, level) {
    const method = this.options.customInspect && value[custom];
    if (typeof method !== 'function' || method === inspect) return undefined;
    if (getOwnPropertyDescriptor(value, 'constructor')?.value?.prototype === value) return undefined;
    const depth = this.options.depth === null ? null : this.depth - level;
    const result = method.call(receiver, depth, { stylize: this.stylize, ...this.options, depth }, inspect);
    if (result === receiver) return undefined;
    if (typeof result === 'object') return this.show(result, level);
    return `${result}`.replaceAll('\n', `\n${' '.repeat(this.indent)}`);
  }

  className(value, level) {
    for (let owner = value; owner !== null; owner = getPrototypeOf(owner)) {
      const Class = getOwnPropertyDescriptor(owner, 'constructor')?.value;
      if (typeof Class === 'function' && Class.name !== '' && isInstance(value, Class)) return String(Class.name);
    }
    const parent = getPrototypeOf(value);
    if (parent === null) return null;
    const own = typeof value === 'function' ? 'Function' : 'Object';
    if (level > this.depth) return `${own} <Complex prototype>`;
    return `${own} <${this.className(parent, level + 1) ?? inspect(parent, { ...this.options, customInspect: false, depth: -1 })}>`;
  }

  tag(value, className) {
    const tag = value[Symbol.toStringTag];
    if (typeof tag !== 'string' || tag === className) return '';
    const own = getOwnPropertyDescriptor(value, Symbol.toStringTag);
    return own && (own.enumerable || this.options.showHidden) ? '' : tag;
  }

  object(value, kind, level) {
    if (this.path.includes(value)) {
      this.references ??= new Map();
      if (!this.references.has(value)) this.references.set(value, this.references.size + 1);
      return this.stylize(`[Circular *${this.references.get(value)}]`, 'special');
    }
    let className = this.className(value, level);
    let tag = this.tag(value, className);
    // A tag such as Intl.Locale is the class's full name.
    if (className && tag.slice(1).endsWith(`.${className}`)) [className, tag] = [tag, ''];
    const subject = { value, kind, className, tag, level };
    const shape = shapeOf(this, subject);
    const inherited = this.options.showHidden && level <= this.depth ? this.inherited(value) : [];
    if (!shape.contents && shape.keys.length + inherited.length === 0) {
      if (!shape.label) return shape.open + shape.close;
      return shape.style ? this.stylize(shape.label, shape.style) : shape.label;
    }
    if (level > this.depth) {
      if (kind === 'RegExp') return this.stylize(shape.label, 'regexp');
      const name = title(subject, kind === 'Module' ? 'Object' : kind);
      return this.stylize(className === null ? name : `[${name}]`, 'special');
    }
    if (this.path.length >= DEEPEST) {
      const name = title(subject, kind);
      return this.stylize(`[${name}: Inspection interrupted prematurely. Maximum call stack size exceeded.]`, 'special');
    }
    const entries = this.entries(subject, shape, inherited);
    const reference = this.references?.get(value);
    if (reference) {
      const part = shape.label && this.options.compact !== true ? 'label' : 'open';
      shape[part] = `${this.stylize(`<ref *${reference}>`, 'special')} ${shape[part]}`;
    }
    const text = arrange(this, shape, entries, this.lastLevel - level);
    this.written[level] = (this.written[level] ?? 0) + text.length;
    if (this.written[level] > MOST_TEXT) this.depth = -1;
    return text;
  }

  entries({ value, level }, { contents, keys, list }, inherited) {
    this.path.push(value);
    this.lastLevel = level;
    const items = contents ? contents() : [];
    const properties = keys.map((key) => {
      const descriptor = getOwnPropertyDescriptor(value, key) ?? { value: value[key], enumerable: true };
      return this.property(key, descriptor, value, level, list);
    });
    for (const [key, descriptor] of inherited) {
      const text = this.property(key, descriptor, value, level);
      properties.push(this.options.colors ? `\x1b[2m${text}\x1b[22m` : text);
    }
    this.path.pop();
    const { sorted } = this.options;
    if (!sorted) return items.concat(properties);
    const compare = sorted === true ? undefined : sorted;
    return list ? items.concat(properties.sort(compare)) : items.concat(properties).sort(compare);
  }

  /** Returns the data and accessors of the nearest three prototypes that scripts made. */
  inherited(value) {
    const found = [];
    const shadowed = new Set(['constructor', ...Reflect.ownKeys(value)]);
    let owner = getPrototypeOf(value);
    for (let i = 0; i < 3 && owner !== null; i++, owner = getPrototypeOf(owner)) {
      if (isBuiltIn(getOwnPropertyDescriptor(owner, 'constructor')?.value)) break;
      for (const key of Reflect.ownKeys(owner)) {
        const descriptor = getOwnPropertyDescriptor(owner, key);
        if (!shadowed.has(key) && typeof descriptor.value !== 'function') found.push([key, descriptor]);
        shadowed.add(key);
      }
    }
    return found;
  }

  key(key, enumerable) {
    let text;
    if (typeof key === 'symbol') text = this.stylize(escapeText(key.toString()), 'symbol');
    else if (key === '__proto__') text = "['__proto__']";
    else text = identifier.test(key) ? this.stylize(key, 'name') : this.stylize(quote(key), 'string');
    return enumerable ? text : `[${text}]`;
  }

  property(key, descriptor, owner, level, inList) {
    const name = this.key(key, descriptor.enumerable);
    if (this.options.compact !== true || inList) return `${name}: ${this.member(descriptor, owner, level, 2)}`;
    const text = this.member(descriptor, owner, level, 3);
    const isLong = 'value' in descriptor && require('./native').width(text) > this.options.breakLength;
    return `${name}:${isLong ? `\n${' '.repeat(this.indent + 3)}` : ' '}${text}`;
  }

  member(descriptor, owner, level, indent) {
    const { get, set, value } = descriptor;
    if (value !== undefined || !(get || set)) return this.nested(value, level, indent);
    const special = (text) => this.stylize(text, 'special');
    if (!get) return special('[Setter]');
    const label = set ? 'Getter/Setter' : 'Getter';
    const { getters } = this.options;
    if (getters !== true && getters !== (set ? 'set' : 'get')) return special(`[${label}]`);
    let result;
    try {
      result = get.call(owner);
    } catch (error) {
      return `${special(`[${label}:`)} <Inspection threw (${this.nested(error, level)})>${special(']')}`;
    }
    const text = this.nested(result, level);
    return Object(result) === result ? `${special(`[${label}]`)} ${text}` : `${special(`[${label}:`)} ${text}${special(']')}`;
  }
}

/**
 * @param {unknown} value
 * @param {import('util').InspectOptions | boolean} [options] or showHidden, followed by depth and colors
 * @returns {string}
 */
function inspect(value, options, ...positional) {
  const settings = { ...defaults };
  if (positional[0] !== undefined) settings.depth = positional[0];
  if (positional[1] !== undefined) settings.colors = positional[1];
  Object.assign(settings, typeof options === 'boolean' ? { showHidden: options } : options);
  return new View(settings).show(value, 0);
}

/** Errors show values with inspect, so the util module supplies the check that throws one. */
const checks = { defaultOptions: (options) => options };

inspect.custom = custom;
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaults,
  set(options) {
    Object.assign(defaults, checks.defaultOptions(options));
  },
});
inspect.colors = colors;
inspect.styles = {
  __proto__: null,
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: 'red',
  module: 'underline',
};

module.exports = { checks, inspect, isBuiltIn };
