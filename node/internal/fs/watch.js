'use strict';

const { invalidArgType, invalidArgValue } = require('../errors');
const { checkBoolean } = require('../errors/check');
const EventEmitter = require('../events');
const { basename, matchesGlob } = require('../path');
const { nextTick } = require('../timers/tasks');
const { isRegExp } = require('../util/types');
const { encodeName, toOptions, toPath } = require('./arguments');
const { native, systemError } = require('./system');

function toMatcher(pattern, name) {
  if (typeof pattern === 'function') return pattern;
  if (isRegExp(pattern)) return (filename) => filename.search(pattern) !== -1;
  if (typeof pattern !== 'string') throw invalidArgType(name, ['string', 'RegExp', 'Function'], pattern);
  if (pattern === '') throw invalidArgValue(name, pattern, 'must be a non-empty string');
  return (filename) => matchesGlob(pattern.includes('/') ? filename : basename(filename), pattern);
}

/** What is in an ignored folder is ignored too. */
function toIgnore(ignore) {
  const matchers = Array.isArray(ignore)
    ? ignore.map((pattern, i) => toMatcher(pattern, `options.ignore[${i}]`))
    : [toMatcher(ignore, 'options.ignore')];
  return (filename) =>
    filename.split('/').some((_, i, steps) => matchers.some((matches) => matches(steps.slice(0, i + 1).join('/'))));
}

class FSWatcher extends EventEmitter {
  #close;
  #hold;

  constructor(path, { persistent = true, recursive, encoding, ignore, signal, throwIfNoEntry = true }) {
    super();
    const ignores = ignore === undefined || ignore === null ? undefined : toIgnore(ignore);
    const failure = (code) => Object.assign(systemError(code, 'watch', path), { filename: path });
    let stop;
    try {
      [stop, this.#hold] = native.watch(path, recursive, (type, name) => {
        if (type === 'error') {
          this.#close();
          this.emit('error', failure(name));
        } else if (!ignores?.(name)) this.emit('change', type, encodeName(name, encoding));
      });
    } catch (thrown) {
      if (thrown === 'ENOENT' && !throwIfNoEntry) return;
      throw typeof thrown === 'string' ? failure(thrown) : thrown;
    }
    const abort = () => this.close();
    this.#close = () => {
      this.#close = this.#hold = undefined;
      signal?.removeEventListener('abort', abort);
      stop();
    };
    this.#hold(Boolean(persistent));
    if (signal?.aborted) nextTick(abort);
    else signal?.addEventListener('abort', abort);
  }

  close() {
    if (!this.#close) return;
    this.#close();
    nextTick(() => this.emit('close'));
  }

  ref() {
    this.#hold?.(true);
    return this;
  }

  unref() {
    this.#hold?.(false);
    return this;
  }
}

/** @type {typeof import('node:fs').watch} */
exports.watch = (path, settings, listener) => {
  const options = toOptions(settings);
  if (options.recursive) {
    checkBoolean(options.recursive, 'options.recursive');
    checkBoolean(options.persistent ?? true, 'options.persistent');
  }
  const watcher = new FSWatcher(toPath(path, 'filename'), options);
  const onChange = typeof settings === 'function' ? settings : listener;
  try {
    return onChange ? watcher.on('change', onChange) : watcher;
  } catch (error) {
    watcher.close();
    throw error;
  }
};
