'use strict';

const STDOUT = 1;
const STDERR = 2;

/**
 * @typedef {object} Output
 * @property {(fd: 1 | 2, text: string) => void} write
 * @property {(fd: 1 | 2) => { isTTY?: boolean } | undefined} terminal the stream, if it may be a terminal
 */

const printerKey = Symbol('printer');

/** One console's output and state. */
class Printer {
  indent = '';
  counts = new Map();
  timers = new Map();

  constructor(output, { colorMode = 'auto', inspectOptions, groupIndentation = 2 }) {
    this.output = output;
    this.colorMode = colorMode;
    this.inspectOptions = inspectOptions;
    this.step = groupIndentation;
  }

  options(fd) {
    const given = this.inspectOptions instanceof Map ? this.inspectOptions.get(this.output.terminal(fd)) : this.inspectOptions;
    const colors = this.colorMode === 'auto' ? require('../util/colors').wantsColor(this.output.terminal(fd)) : this.colorMode;
    return colors ? { colors, ...given } : given;
  }

  format(fd, args) {
    if (args.length === 1 && typeof args[0] === 'string') return args[0];
    if (args.every((arg) => typeof arg === 'string') && !args[0]?.includes('%')) return args.join(' ');
    return require('../util/format').formatList(this.options(fd), args);
  }

  line(fd, text) {
    this.output.write(fd, `${this.indent ? this.indent + text.replaceAll('\n', `\n${this.indent}`) : text}\n`);
  }

  print(fd, args) {
    this.line(fd, this.format(fd, args));
  }
}

const warn = (message) => require('../process').emitWarning(message);
const now = () => Number(require('../process/native').nanoseconds()) / 1e6;

function duration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const seconds = ((milliseconds % 60000) / 1000).toFixed(3).padStart(6, '0');
  const minutes = Math.floor(milliseconds / 60000);
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

function logElapsed(console, method, label, data) {
  const start = console[printerKey].timers.get(label);
  if (start === undefined) warn(`No such label '${label}' for console.${method}()`);
  else console.log('%s: %s', label, duration(now() - start), ...data);
}

// The compound methods go through this.log and its kin, which scripts replace to capture output.
const methods = {
  log(...args) {
    this[printerKey].print(STDOUT, args);
  },
  info(...args) {
    this[printerKey].print(STDOUT, args);
  },
  debug(...args) {
    this[printerKey].print(STDOUT, args);
  },
  warn(...args) {
    this[printerKey].print(STDERR, args);
  },
  error(...args) {
    this[printerKey].print(STDERR, args);
  },
  dir(value, options) {
    const printer = this[printerKey];
    const { inspect } = require('../util/inspect');
    printer.line(STDOUT, inspect(value, { customInspect: false, ...printer.options(STDOUT), ...options }));
  },
  time(label = 'default') {
    const { timers } = this[printerKey];
    if (timers.has(`${label}`)) warn(`Label '${label}' already exists for console.time()`);
    else timers.set(`${label}`, now());
  },
  timeEnd(label = 'default') {
    logElapsed(this, 'timeEnd', `${label}`, []);
    this[printerKey].timers.delete(`${label}`);
  },
  timeLog(label = 'default', ...data) {
    logElapsed(this, 'timeLog', `${label}`, data);
  },
  trace(...args) {
    const trace = { name: 'Trace', message: this[printerKey].format(STDERR, args) };
    Error.captureStackTrace(trace, methods.trace);
    this.error(trace.stack);
  },
  assert(condition, ...args) {
    if (condition) return;
    if (typeof args[0] === 'string') this.warn(`Assertion failed: ${args[0]}`, ...args.slice(1));
    else this.warn('Assertion failed', ...args);
  },
  clear() {
    const { output } = this[printerKey];
    if (output.terminal(STDOUT)?.isTTY && require('../process/env').TERM !== 'dumb') output.write(STDOUT, '\x1b[1;1H\x1b[0J');
  },
  count(label = 'default') {
    const { counts } = this[printerKey];
    const count = (counts.get(`${label}`) ?? 0) + 1;
    counts.set(`${label}`, count);
    this.log(`${label}: ${count}`);
  },
  countReset(label = 'default') {
    if (!this[printerKey].counts.delete(`${label}`)) warn(`Count for '${label}' does not exist`);
  },
  group(...label) {
    const printer = this[printerKey];
    if (label.length > 0) this.log(...label);
    printer.indent += ' '.repeat(printer.step);
  },
  groupEnd() {
    const printer = this[printerKey];
    printer.indent = printer.indent.slice(printer.step);
  },
  table(data, columns) {
    if (columns !== undefined) require('../errors/check').checkArray(columns, 'properties');
    if (data === null || typeof data !== 'object') this.log(data);
    else this.log(require('./table').table(data, columns, this[printerKey].options(STDOUT)));
  },
};
methods.dirxml = methods.log;
methods.groupCollapsed = methods.group;

/**
 * Makes target a console whose methods work when detached from it.
 * @template T
 * @param {T} target
 * @param {Output} output
 * @param {import('console').ConsoleConstructorOptions} [options]
 * @returns {T & Console}
 */
function equip(target, output, options = {}) {
  Object.defineProperty(target, printerKey, { value: new Printer(output, options) });
  for (const name of Object.keys(methods)) {
    target[name] = Object.defineProperty((target[name] ?? methods[name]).bind(target), 'name', { value: name });
  }
  return target;
}

/**
 * @param {import('stream').Writable | import('console').ConsoleConstructorOptions} stdout
 * @param {import('stream').Writable} [stderr]
 * @param {boolean} [ignoreErrors]
 */
function Console(stdout, stderr, ignoreErrors) {
  if (!new.target) return new Console(stdout, stderr, ignoreErrors);
  const options = !stdout || typeof stdout.write === 'function' ? { stdout, stderr, ignoreErrors } : stdout;
  equip(this, require('./streams').attach(this, options), options);
}

Object.assign(Console.prototype, methods);
Object.defineProperty(Console, Symbol.hasInstance, { value: (value) => value?.[printerKey] !== undefined });

module.exports = { Console, equip };
