'use strict';

const { coded } = require('../errors');
const { checkBoolean } = require('../errors/check');
const native = require('./native');

const EVENTS = ['init', 'before', 'after', 'destroy', 'promiseResolve'];

/** The callbacks of the enabled hooks. It is replaced and never changed, so an event reaches those that it began with. */
let enabled = [];

// Tells the hooks that ask for no promises which ids to pass over.
const promises = new WeakSet();

function dispatcher(event) {
  const listeners = enabled.filter((each) => each[event]);
  const filters = enabled.some((each) => !each.trackPromises);
  if (listeners.length === 0 && !(filters && event === 'init')) return undefined;
  return (id, ...details) => {
    const resource = details.at(-1);
    if (filters && details[0] === 'PROMISE') promises.add(resource);
    try {
      for (const { hook, trackPromises, [event]: callback } of listeners) {
        if (!trackPromises && promises.has(resource)) continue;
        if (event === 'init') callback.call(hook, id, ...details);
        else callback.call(hook, id);
      }
    } catch (error) {
      native.fail(error);
    }
  };
}

function setEnabled(hooks) {
  enabled = hooks;
  const tracksPromises = hooks.some((each) => each.trackPromises && EVENTS.some((event) => each[event]));
  native.listen(tracksPromises, ...EVENTS.map(dispatcher));
}

class AsyncHook {
  #callbacks = { hook: this };

  /** @param {import('async_hooks').HookCallbacks & { trackPromises?: boolean }} options */
  constructor(options) {
    for (const event of EVENTS) {
      const callback = options[event];
      if (callback !== undefined && typeof callback !== 'function') {
        throw coded(TypeError, 'ERR_ASYNC_CALLBACK', `hook.${event} must be a function`);
      }
      this.#callbacks[event] = callback;
    }
    const { trackPromises = true } = options;
    this.#callbacks.trackPromises = checkBoolean(trackPromises, 'trackPromises');
    if (!trackPromises && this.#callbacks.promiseResolve) {
      const message = "The argument 'trackPromises' must not be false when promiseResolve is enabled. Received false";
      throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', message);
    }
  }

  enable() {
    if (!enabled.includes(this.#callbacks)) setEnabled([...enabled, this.#callbacks]);
    return this;
  }

  disable() {
    setEnabled(enabled.filter((each) => each !== this.#callbacks));
    return this;
  }
}

module.exports = {
  AsyncHook,
  /** @type {(event: string) => boolean} */
  listensTo: (event) => enabled.some((each) => each[event]),
};
