'use strict';

const inspect = (value, options) => require('./inspect').inspect(value, options);

function number(value, options) {
  return inspect(value, { ...options, colors: false });
}

/** Reports whether a script, and not the language, says how the object turns into a string. */
function hasOwnConversion(object) {
  const { kindOf, proxyParts } = require('./native');
  if (kindOf(object) === 'Proxy') {
    const parts = proxyParts(object);
    return parts !== undefined && hasOwnConversion(parts[0]);
  }
  // Node takes the class that all typed arrays extend for a script's own.
  if (kindOf(object) === 'TypedArray') return true;
  const keys = ['toString', Symbol.toPrimitive].filter((key) => typeof object[key] === 'function');
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    if (!keys.some((key) => Object.hasOwn(owner, key))) continue;
    return owner === object || !require('./inspect').isBuiltIn(Object.getOwnPropertyDescriptor(owner, 'constructor')?.value);
  }
  return false;
}

const numeric = (convert) => (value, options) => number(typeof value === 'symbol' ? NaN : convert(value), options);

const directives = {
  __proto__: null,
  s(value, options) {
    if (typeof value === 'number' || typeof value === 'bigint') return number(value, options);
    if (typeof value !== 'object' || value === null || hasOwnConversion(value)) return String(value);
    return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
  },
  d: numeric((value) => (typeof value === 'bigint' ? value : Number(value))),
  // biome-ignore lint/correctness/useParseIntRadix: %i reads hexadecimal too
  i: numeric((value) => (typeof value === 'bigint' ? value : Number.parseInt(value))),
  f: numeric(Number.parseFloat),
  j(value) {
    try {
      return JSON.stringify(value);
    } catch (error) {
      if (error instanceof TypeError && error.message.includes('circular structure')) return '[Circular]';
      throw error;
    }
  },
  o: (value, options) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: inspect,
  c: () => '',
};

/** @type {(options: import('util').InspectOptions | undefined, args: unknown[]) => string} */
function formatList(options, args) {
  const template = args[0];
  let text = '';
  let used = 0;
  if (typeof template === 'string' && args.length > 1) {
    let copied = 0;
    used = 1;
    for (let at = template.indexOf('%'); at >= 0; at = template.indexOf('%', at + 2)) {
      const letter = template.charAt(at + 1);
      if (letter !== '%' && !(letter in directives && used < args.length)) continue;
      text += template.slice(copied, at) + (letter === '%' ? '%' : directives[letter](args[used++], options));
      copied = at + 2;
    }
    text += template.slice(copied);
  }
  for (; used < args.length; used++) {
    const value = args[used];
    text += (used > 0 ? ' ' : '') + (typeof value === 'string' ? value : inspect(value, options));
  }
  return text;
}

/** @type {(...args: unknown[]) => string} */
function format(...args) {
  return formatList(undefined, args);
}

/** @type {(options: import('util').InspectOptions, ...args: unknown[]) => string} */
function formatWithOptions(options, ...args) {
  if (options === null || typeof options !== 'object')
    throw require('../errors').invalidArgType('inspectOptions', 'object', options);
  return formatList(options, args);
}

module.exports = { format, formatList, formatWithOptions };
