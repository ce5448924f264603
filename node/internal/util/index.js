'use strict';

const { checkObject, checkOneOf, checkSignal } = require('../errors/check');
const { format, formatWithOptions } = require('./format');

Object.assign(exports, require('./functions'), {
  format,
  formatWithOptions,
  isArray: Array.isArray,
  toUSVString: (text) => `${text}`.toWellFormed(),

  _extend(target, source) {
    if (source !== null && typeof source === 'object') for (const key of Object.keys(source).reverse()) target[key] = source[key];
    return target;
  },

  transferableAbortController: () => require('../web/abort').transferableAbortController(),
  transferableAbortSignal: (signal) => require('../web/abort').transferableAbortSignal(signal),
  async aborted(signal, resource) {
    checkSignal(signal ?? null, 'signal');
    if (Object(resource) !== resource) checkObject(resource, 'resource');
    if (!signal.aborted) return await new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
  },

  convertProcessSignalToExitCode(signal) {
    const { signals } = require('../os').constants;
    return 128 + signals[checkOneOf(signal, 'signalCode', Object.keys(signals))];
  },

  markPromiseAsHandled(promise) {
    if (!exports.types.isPromise(promise)) throw require('../errors').invalidArgType('promise', 'Promise', promise);
    Promise.prototype.then.call(promise, undefined, () => {});
  },
});

function defineLazily(name, load) {
  // Reflect, since a frozen module keeps its accessors.
  const settle = (owner, value) => {
    Reflect.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true });
    return value;
  };
  Object.defineProperty(exports, name, {
    get: () => settle(exports, load()),
    set(value) {
      settle(this, value);
    },
    enumerable: true,
    configurable: true,
  });
}

defineLazily('inspect', () => {
  const { checks, inspect } = require('./inspect');
  checks.defaultOptions = (options) => checkObject(options, 'options');
  return inspect;
});

const namesByFile = {
  './terminal': ['debuglog', 'stripVTControlCharacters', 'styleText'],
  './systemerrors': ['_errnoException', 'getSystemErrorMap', 'getSystemErrorMessage', 'getSystemErrorName'],
  './equal': ['isDeepStrictEqual'],
  './args': ['parseArgs'],
  './dotenv': ['parseEnv'],
  './diff': ['diff'],
  './mime': ['MIMEParams', 'MIMEType'],
  './callsites': ['getCallSites'],
  '../buffer/text': ['TextDecoder', 'TextEncoder'],
};
for (const [file, names] of Object.entries(namesByFile)) {
  for (const name of names) defineLazily(name, () => require(file)[name]);
}
defineLazily('debug', () => require('./terminal').debuglog);
defineLazily('types', () => require('./types'));
