'use strict';

const { coded, invalidArgType, invalidArgValue } = require('../errors');
const { checkFunction, checkObject } = require('../errors/check');
const { checkInternal, firstString, internal, select } = require('./entries');
const timeline = require('./timeline');

const supportedTypes = Object.freeze(['function', 'mark', 'measure', 'resource']);

/** For each connected observer, the function that offers it an entry. */
const inboxes = new Map();

/** What an observer's callback receives. */
class PerformanceObserverEntryList {
  #entries;

  constructor(key, entries) {
    checkInternal(key);
    this.#entries = entries;
  }

  getEntries() {
    return select(this.#entries);
  }

  getEntriesByType(...args) {
    return select(this.#entries, undefined, firstString(args, 'type'));
  }

  getEntriesByName(...args) {
    return select(this.#entries, firstString(args, 'name'), args[1] ?? undefined);
  }
}

/** Calls back with new entries, once per turn of the loop. */
class PerformanceObserver {
  #callback;
  #mode;
  #types = new Set();
  #pending = [];

  constructor(callback) {
    this.#callback = checkFunction(callback, 'callback');
  }

  static get supportedEntryTypes() {
    return supportedTypes;
  }

  observe(options = {}) {
    const { entryTypes, type, buffered } = checkObject(options, 'options');
    if (entryTypes === undefined && type === undefined) {
      throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "options.entryTypes" and "options.type" arguments must be specified');
    }
    if (entryTypes !== undefined && type !== undefined) {
      throw invalidArgValue('options.entryTypes', entryTypes, 'options.entryTypes can not set with options.type together');
    }
    const mode = type === undefined ? 'multiple observations' : 'single observation';
    this.#mode ??= mode;
    if (this.#mode !== mode) {
      throw new (require('../web/exception').DOMException)(
        `PerformanceObserver can not change to ${mode}`,
        'InvalidModificationError',
      );
    }
    if (type !== undefined) this.#types.add(type);
    else if (Array.isArray(entryTypes)) this.#types = new Set(entryTypes);
    else throw invalidArgType('options.entryTypes', 'string[]', entryTypes);
    inboxes.set(this, (entry) => this.#offer(entry));
    if (buffered && type !== undefined) for (const entry of timeline.find(undefined, type)) this.#offer(entry);
  }

  disconnect() {
    inboxes.delete(this);
    this.#types.clear();
    this.#pending = [];
    this.#mode = undefined;
  }

  takeRecords() {
    return this.#pending.splice(0);
  }

  #offer(entry) {
    if (!this.#types.has(entry.entryType) || this.#pending.push(entry) > 1) return;
    require('../timers').setImmediate(() => {
      if (this.#pending.length) this.#callback(new PerformanceObserverEntryList(internal, this.takeRecords()), this);
    });
  }
}

/** @type {(entry: import('./entries').PerformanceEntry) => void} */
function notify(entry) {
  for (const offer of inboxes.values()) offer(entry);
}

/** @type {<T extends import('./entries').PerformanceEntry>(entry: T) => T} */
function publish(entry) {
  timeline.add(entry);
  notify(entry);
  return entry;
}

module.exports = { PerformanceObserver, PerformanceObserverEntryList, notify, publish };
