'use strict';

// Packages read and write `_events`, so its shape is Node's: a name maps to one function, or to an array of several.

const { invalidArgType, outOfRange } = require('../errors');
const { checkBoolean, checkFunction, checkNumber } = require('../errors/check');

const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const capturing = Symbol('kCapture');
let EventEmitterAsyncResource;
let loadedDefaults;
/** The once wrapper that is removing itself. Those before it have gone, so it is sought from the front. */
let expiring;

function defaults() {
  loadedDefaults ??= require('./defaults');
  return loadedDefaults;
}

/**
 * @constructor
 * @param {{ captureRejections?: boolean }} [options]
 */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

function forgetAll(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

function checkLimit(limit, name) {
  if (!(checkNumber(limit, name) >= 0)) throw outOfRange(name, '>= 0', limit);
  return limit;
}

const limitOf = (emitter) => emitter._maxListeners ?? defaults().maxListeners;
const unwrap = (listener) => listener.listener ?? listener;

function registered(emitter, type) {
  const entry = emitter._events?.[type];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry.slice();
}

function add(emitter, type, listener, atFront) {
  if (typeof listener !== 'function') throw invalidArgType('listener', 'function', listener);
  if (emitter._events === undefined) forgetAll(emitter);
  if (emitter._events.newListener !== undefined) emitter.emit('newListener', type, unwrap(listener));
  const table = emitter._events;
  let entry = table[type];
  if (entry === undefined) {
    table[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof entry === 'function') entry = table[type] = [entry];
  if (atFront) entry.unshift(listener);
  else entry.push(listener);
  const limit = limitOf(emitter);
  if (limit > 0 && entry.length > limit && !entry.warned) {
    entry.warned = true;
    require('./problems').warnOfLeak(emitter, type, entry.length, limit);
  }
  return emitter;
}

function singleUse(emitter, type, listener) {
  checkFunction(listener, 'listener');
  let spent = false;
  function onceWrapper(...args) {
    if (spent) return undefined;
    spent = true;
    expiring = onceWrapper;
    emitter.removeListener(type, onceWrapper);
    expiring = undefined;
    return listener.apply(emitter, args);
  }
  onceWrapper.listener = listener;
  return onceWrapper;
}

function watchForRejection(emitter, result, type, args) {
  const deliver = (reason) => {
    if (typeof emitter[captureRejectionSymbol] === 'function') {
      emitter[captureRejectionSymbol](reason, type, ...args);
      return;
    }
    // An error listener that rejects must not be called again with its own rejection.
    emitter[capturing] = false;
    try {
      emitter.emit('error', reason);
    } finally {
      emitter[capturing] = true;
    }
  };
  try {
    const then = result?.then;
    if (typeof then === 'function')
      then.call(result, undefined, (reason) => require('../timers/tasks').nextTick(deliver, reason));
  } catch (error) {
    emitter.emit('error', error);
  }
}

// Enumerable functions, as mixins copy them with for-in or Object.assign.
const { prototype } = EventEmitter;
Object.defineProperty(prototype, capturing, { value: false, writable: true });
prototype._events = undefined;
prototype._eventsCount = 0;
prototype._maxListeners = undefined;

prototype.setMaxListeners = function setMaxListeners(limit) {
  this._maxListeners = checkLimit(limit, 'setMaxListeners');
  return this;
};

prototype.getMaxListeners = function getMaxListeners() {
  return limitOf(this);
};

prototype.emit = function emit(type, ...args) {
  const table = this._events;
  if (type === 'error') {
    if (table?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
    if (table?.error === undefined) throw args[0] instanceof Error ? args[0] : require('./problems').unhandled(args[0]);
  }
  const entry = table?.[type];
  if (entry === undefined) return false;
  if (typeof entry === 'function') {
    const result = entry.apply(this, args);
    if (result !== undefined && this[capturing]) watchForRejection(this, result, type, args);
    return true;
  }
  const listeners = entry.slice();
  for (let i = 0; i < listeners.length; i++) {
    const result = listeners[i].apply(this, args);
    if (result !== undefined && this[capturing]) watchForRejection(this, result, type, args);
  }
  return true;
};

prototype.addListener = function addListener(type, listener) {
  return add(this, type, listener, false);
};
prototype.on = prototype.addListener;

prototype.prependListener = function prependListener(type, listener) {
  return add(this, type, listener, true);
};

prototype.once = function once(type, listener) {
  this.on(type, singleUse(this, type, listener));
  return this;
};

prototype.prependOnceListener = function prependOnceListener(type, listener) {
  this.prependListener(type, singleUse(this, type, listener));
  return this;
};

prototype.removeListener = function removeListener(type, listener) {
  checkFunction(listener, 'listener');
  const table = this._events;
  const entry = table?.[type];
  if (entry === undefined) return this;
  if (typeof entry === 'function') {
    if (entry !== listener && entry.listener !== listener) return this;
    delete table[type];
    this._eventsCount--;
  } else {
    const matches = (each) => each === listener || each.listener === listener;
    const index = listener === expiring ? entry.findIndex(matches) : entry.findLastIndex(matches);
    if (index < 0) return this;
    entry.splice(index, 1);
    if (entry.length === 1) table[type] = entry[0];
  }
  if (table.removeListener !== undefined) {
    this.emit('removeListener', type, typeof entry === 'function' ? unwrap(entry) : listener);
  }
  return this;
};
prototype.off = prototype.removeListener;

prototype.removeAllListeners = function removeAllListeners(type) {
  const table = this._events;
  if (table === undefined) return this;
  const observed = table.removeListener !== undefined;
  if (arguments.length === 0) {
    if (observed) {
      const others = Reflect.ownKeys(table).filter((name) => name !== 'removeListener');
      for (const name of [...others, 'removeListener']) this.removeAllListeners(name);
    }
    forgetAll(this);
  } else if (observed) {
    for (const listener of registered(this, type).reverse()) this.removeListener(type, listener);
  } else if (table[type] !== undefined) {
    delete table[type];
    this._eventsCount--;
  }
  return this;
};

prototype.listeners = function listeners(type) {
  return registered(this, type).map(unwrap);
};

prototype.rawListeners = function rawListeners(type) {
  return registered(this, type);
};

prototype.listenerCount = function listenerCount(type, listener) {
  const entry = this._events?.[type];
  if (entry === undefined) return 0;
  if (listener === undefined || listener === null) return typeof entry === 'function' ? 1 : entry.length;
  return registered(this, type).filter((each) => each === listener || each.listener === listener).length;
};

prototype.eventNames = function eventNames() {
  return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
};

function stateOfTarget(target, name) {
  const state = require('../web/targets').stateOf(target);
  if (!state) throw invalidArgType(name, ['EventEmitter', 'EventTarget'], target);
  return state;
}

module.exports = Object.assign(EventEmitter, {
  addAbortListener: (signal, listener) => require('./waiting').addAbortListener(signal, listener),
  once: (emitter, name, options) => require('./waiting').once(emitter, name, options),
  on: (emitter, name, options) => require('./waiting').on(emitter, name, options),
  getEventListeners(emitter, type) {
    if (typeof emitter?.listeners === 'function') return emitter.listeners(type);
    return stateOfTarget(emitter, 'emitter').callbacks(type);
  },
  getMaxListeners(emitter) {
    if (typeof emitter?.getMaxListeners === 'function') return limitOf(emitter);
    return stateOfTarget(emitter, 'emitter').limit ?? defaults().maxListeners;
  },
  setMaxListeners(limit = defaults().maxListeners, ...targets) {
    checkLimit(limit, 'setMaxListeners');
    if (targets.length === 0) defaults().maxListeners = limit;
    for (const target of targets) {
      if (typeof target?.setMaxListeners === 'function') target.setMaxListeners(limit);
      else stateOfTarget(target, 'eventTargets').limit = limit;
    }
  },
  listenerCount(emitter, type) {
    if (typeof emitter?.listenerCount === 'function') return emitter.listenerCount(type);
    return stateOfTarget(emitter, 'emitter').count(type);
  },
  init(options) {
    // A table inherited through `Child.prototype = new EventEmitter()` must not be shared.
    if (this._events === undefined || this._events === Object.getPrototypeOf(this)?._events) forgetAll(this);
    this._maxListeners ||= undefined;
    const wanted = options?.captureRejections;
    this[capturing] = wanted ? checkBoolean(wanted, 'options.captureRejections') : prototype[capturing];
  },
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol,
  errorMonitor,
});

Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => prototype[capturing],
    set(value) {
      prototype[capturing] = checkBoolean(value, 'EventEmitter.captureRejections');
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaults().maxListeners,
    set(limit) {
      defaults().maxListeners = checkLimit(limit, 'defaultMaxListeners');
    },
  },
  EventEmitterAsyncResource: {
    enumerable: true,
    configurable: true,
    get() {
      EventEmitterAsyncResource ??= require('./resource').extend(EventEmitter);
      return EventEmitterAsyncResource;
    },
  },
});
