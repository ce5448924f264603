'use strict';

const { showCode } = require('../engine/native');

// Node throws these from C++, and their text then has no code.
const nativeCodes = [
  'ERR_CRYPTO_INVALID_',
  'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
  'ERR_CRYPTO_UNKNOWN_CIPHER',
  'ERR_ENCODING_INVALID_ENCODED_DATA',
  'ERR_OSSL_',
];
const showsCode = (code) =>
  code.startsWith('ERR_') && code !== 'ERR_INVALID_URL' && !nativeCodes.some((start) => code.startsWith(start));

function textWithCode() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/**
 * Makes an error with one of Node's codes.
 * @param {ErrorConstructor} Class
 * @param {string} code
 * @param {string} message
 * @returns {Error & { code: string }}
 */
function coded(Class, code, message) {
  const error = new Class(message);
  error.code = code;
  if (!showsCode(`${code}`)) return error;
  showCode(error, code);
  return Object.defineProperty(error, 'toString', { __proto__: null, value: textWithCode, writable: true, configurable: true });
}

/**
 * Shows a value in a message.
 * @param {unknown} value
 * @returns {string}
 */
function show(value) {
  if (typeof value === 'string') {
    const start = value.length > 28 ? `${value.slice(0, 25)}...` : value;
    return start.includes("'") ? JSON.stringify(start) : `'${start}'`;
  }
  if (typeof value === 'bigint') return `${value}n`;
  if (Object(value) === value) return require('../util/inspect').inspect(value, { depth: 0 });
  return Object.is(value, -0) ? '-0' : String(value);
}

function describe(value) {
  if (value === undefined || value === null) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object' && value.constructor?.name) return `an instance of ${value.constructor.name}`;
  return typeof value === 'object' ? show(value) : `type ${typeof value} (${show(value)})`;
}

function listed(words) {
  if (words.length < 3) return words.join(' or ');
  return `${words.slice(0, -1).join(', ')}, or ${words.at(-1)}`;
}

const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/**
 * @param {string} name such as `path` or `options.mode`
 * @param {string | string[]} expected types in lower case, and classes
 * @param {unknown} actual
 * @returns {TypeError}
 */
function invalidArgType(name, expected, actual) {
  const words = [expected].flat();
  const isClass = (word) => /^(?!Object$|Function$)[A-Z][a-zA-Z0-9]*$/.test(word);
  const isType = (word) => /^(string|number|boolean|bigint|symbol|[Oo]bject|[Ff]unction)$/.test(word);
  const classes = words.filter(isClass);
  // Beside a class, an object is told as an instance too.
  const isInstance = (word) => classes.length > 0 && /^object$/i.test(word);
  const types = words.filter((word) => isType(word) && !isInstance(word));
  const others = words.filter((word) => !isType(word) && !isClass(word));
  if (words.some(isInstance)) classes.push('Object');
  const wanted = [];
  if (types.length) wanted.push(`${types.length > 1 ? 'one of' : 'of'} type ${listed(types).toLowerCase()}`);
  if (classes.length) wanted.push(`an instance of ${listed(classes)}`);
  if (others.length) wanted.push(`${/[A-Z]/.test(others[0]) ? 'an ' : ''}${listed(others)}`);
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', `The ${subject} must be ${wanted.join(' or ')}. Received ${describe(actual)}`);
}

/**
 * @param {string} name
 * @param {unknown} actual
 * @param {string} [reason]
 * @returns {TypeError}
 */
function invalidArgValue(name, actual, reason = 'is invalid') {
  const whole = require('../util/inspect').inspect(actual);
  const shown = whole.length > 128 ? `${whole.slice(0, 128)}...` : whole;
  return coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The ${roleOf(name)} '${name}' ${reason}. Received ${shown}`);
}

/** Sets the digits of a large integer in threes. */
function showGrouped(value) {
  const isLarge = (typeof value === 'bigint' || Number.isInteger(value)) && Math.abs(Number(value)) > 2 ** 32;
  if (!isLarge) return show(value);
  return `${value}`.replace(/[^-](?=(?:.{3})+$)/g, '$&_') + (typeof value === 'bigint' ? 'n' : '');
}

/**
 * @param {string} name
 * @param {string} range such as `>= 0`
 * @param {unknown} actual
 * @returns {RangeError}
 */
function outOfRange(name, range, actual) {
  return coded(
    RangeError,
    'ERR_OUT_OF_RANGE',
    `The value of "${name}" is out of range. It must be ${range}. Received ${showGrouped(actual)}`,
  );
}

/**
 * The error for what this implementation leaves out.
 * @param {string} member such as `http.createServer`
 * @returns {Error}
 */
function notSupported(member) {
  return coded(Error, 'ERR_NOT_SUPPORTED', `${member} is not supported. A host can supply its own module with cjs.WithModule.`);
}

/** What an operation fails with when its signal aborts. */
class AbortError extends Error {
  /** @param {{ reason?: unknown }} [signal] */
  constructor(signal) {
    super('The operation was aborted', signal === undefined ? undefined : { cause: signal.reason });
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

module.exports = { AbortError, coded, invalidArgType, invalidArgValue, notSupported, outOfRange, show };
