'use strict';

// The members of RequestInit that are plain values.

const { lowerToken } = require('./native');
const { parseURL } = require('./urls');
const { byteString } = require('./webidl');

const CHOICES = Object.entries({
  referrerPolicy: [
    '',
    'no-referrer',
    'no-referrer-when-downgrade',
    'same-origin',
    'origin',
    'strict-origin',
    'origin-when-cross-origin',
    'strict-origin-when-cross-origin',
    'unsafe-url',
  ],
  mode: ['navigate', 'same-origin', 'no-cors', 'cors'],
  credentials: ['omit', 'same-origin', 'include'],
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  redirect: ['follow', 'manual', 'error'],
  duplex: ['half'],
  priority: ['high', 'low', 'auto'],
});
const MEMBERS = [
  'method',
  'headers',
  'body',
  'referrer',
  'integrity',
  'keepalive',
  'signal',
  'window',
  'dispatcher',
  ...CHOICES.map(([name]) => name),
];

const DEFAULTS = {
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  redirect: 'follow',
  integrity: '',
  keepalive: false,
};

function checkReferrer(text) {
  return text && parseURL(text, `Referrer "${text}" is not a valid URL.`).href;
}

/** @type {(inherited: typeof DEFAULTS, init: RequestInit) => typeof DEFAULTS} */
function mergeOptions(inherited, init) {
  if (MEMBERS.every((name) => init[name] === undefined)) return inherited;
  const options = { ...inherited, referrer: DEFAULTS.referrer, referrerPolicy: '' };
  for (const [name, choices] of CHOICES) {
    if (init[name] === undefined) continue;
    options[name] = `${init[name]}`;
    if (!choices.includes(options[name])) {
      throw new TypeError(
        `Request constructor: ${options[name]} is not an accepted type. Expected one of ${choices.join(', ')}.`,
      );
    }
  }
  const { window, referrer, integrity, keepalive, dispatcher } = init;
  if (window !== undefined && window !== null) throw new TypeError("'window' option 'client' must be null");
  if (referrer !== undefined) options.referrer = checkReferrer(`${referrer}`);
  if (integrity !== undefined) options.integrity = `${integrity}`;
  if (keepalive !== undefined) options.keepalive = Boolean(keepalive);
  if (dispatcher) options.dispatcher = dispatcher;
  if (options.mode === 'navigate') throw new TypeError('Request constructor: invalid request mode navigate.');
  if (options.cache === 'only-if-cached' && options.mode !== 'same-origin') {
    throw new TypeError("'only-if-cached' can be set only with 'same-origin' mode");
  }
  return options;
}

/** @type {(method: unknown) => string} */
function checkMethod(method) {
  const text = `${method}`;
  const lower = lowerToken(text);
  if (lower === null) throw new TypeError(`'${byteString(text)}' is not a valid HTTP method.`);
  if (['connect', 'trace', 'track'].includes(lower)) throw new TypeError(`'${text}' HTTP method is unsupported.`);
  return ['delete', 'get', 'head', 'options', 'post', 'put'].includes(lower) ? text.toUpperCase() : text;
}

module.exports = { DEFAULTS, checkMethod, mergeOptions };
