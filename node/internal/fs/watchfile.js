'use strict';

// fs.watchFile polls, as Node's does, so it sees every change on any filesystem.

const { checkFunction, checkInteger } = require('../errors/check');
const EventEmitter = require('../events');
const { resolve } = require('../path');
const { clearInterval, setInterval } = require('../timers');
const { afterIO, nextTick } = require('../timers/tasks');
const { toPath } = require('./arguments');
const { toStats } = require('./stats');
const { native } = require('./system');

const ABSENT = Array(16).fill(0);
// Places in a status that do not count as a change: links, blocks and the time of access.
const UNCOMPARED = [2, 9, 10, 11];

/** @type {Map<string, StatWatcher>} */
const watchers = new Map();

/** Returns the numbers of a status, or the code of an error. */
function statusOf(path) {
  try {
    return native.stat(path, true, false);
  } catch (thrown) {
    if (typeof thrown !== 'string') throw thrown;
    return thrown;
  }
}

function isSame(a, b) {
  if (typeof a === 'string' || typeof b === 'string') return a === b;
  return a.every((number, i) => number === b[i] || UNCOMPARED.includes(i));
}

class StatWatcher extends EventEmitter {
  #path;
  #timer;

  constructor(path, { interval = 5007, persistent = true, bigint }) {
    super();
    checkInteger(interval, 'interval', 0, 2 ** 32 - 1);
    let latest = statusOf(path);
    let lastFound = typeof latest === 'string' ? ABSENT : latest;
    const report = () => {
      const [current, previous] = [typeof latest === 'string' ? ABSENT : latest, lastFound];
      if (current !== ABSENT) lastFound = current;
      if (this.#timer) this.emit('change', toStats(current, { bigint }), toStats(previous, { bigint }));
    };
    const poll = () => {
      const before = latest;
      latest = statusOf(path);
      if (!isSame(latest, before)) report();
    };
    this.#path = path;
    this.#timer = setInterval(poll, Math.min(interval, 2 ** 31 - 1));
    if (!persistent) this.unref();
    if (lastFound === ABSENT) afterIO(report);
  }

  stop() {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    watchers.delete(this.#path);
    nextTick(() => this.emit('stop'));
  }

  ref() {
    this.#timer?.ref();
    return this;
  }

  unref() {
    this.#timer?.unref();
    return this;
  }
}

/** @type {typeof import('node:fs').watchFile} */
exports.watchFile = (path, options, listener) => {
  const name = resolve(toPath(path));
  const hasOptions = options !== null && typeof options === 'object';
  const onChange = checkFunction(hasOptions ? listener : options, 'listener');
  if (!watchers.has(name)) watchers.set(name, new StatWatcher(name, hasOptions ? options : {}));
  return watchers.get(name).on('change', onChange);
};

/** @type {typeof import('node:fs').unwatchFile} */
exports.unwatchFile = (path, listener) => {
  const watcher = watchers.get(resolve(toPath(path)));
  if (!watcher) return;
  if (typeof listener === 'function') watcher.off('change', listener);
  else watcher.removeAllListeners('change');
  if (watcher.listenerCount('change') === 0) watcher.stop();
};
