'use strict';

const { coded, invalidArgType } = require('../errors');
const { checkObject, checkSignal } = require('../errors/check');
const { nextTick, report } = require('../timers/tasks');
const { checkGiven, defineConstants, expose } = require('./idl');
const { attachState, stateOf, unstoppable } = require('./targets');

/** @type {(value: unknown) => object | undefined} */
let progressOf;

class Event {
  #state;

  static {
    progressOf = (value) => (Object(value) === value && #state in value ? value.#state : undefined);
  }

  /**
   * @param {string} type
   * @param {{ bubbles?: boolean, cancelable?: boolean, composed?: boolean }} [options]
   */
  constructor(type, options = undefined) {
    checkGiven(arguments.length, 'type');
    const { bubbles, cancelable, composed } = checkObject(options ?? {}, 'options');
    this.#state = {
      type: `${type}`,
      bubbles: Boolean(bubbles),
      cancelable: Boolean(cancelable),
      composed: Boolean(composed),
      timeStamp: require('../process/native').nanoseconds() / 1e6,
      target: null,
      dispatching: false,
      prevented: false,
      stopped: false,
      silenced: false,
      passive: false,
      trusted: false,
    };
  }

  initEvent(type, bubbles = false, cancelable = false) {
    checkGiven(arguments.length, 'type');
    if (this.#state.dispatching) return;
    Object.assign(this.#state, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
  }

  stopImmediatePropagation() {
    this.#state.stopped = this.#state.silenced = true;
  }

  stopPropagation() {
    this.#state.stopped = true;
  }

  preventDefault() {
    if (this.#state.cancelable && !this.#state.passive) this.#state.prevented = true;
  }

  composedPath() {
    return this.#state.dispatching ? [this.#state.target] : [];
  }

  get cancelBubble() {
    return this.#state.stopped;
  }

  set cancelBubble(value) {
    if (value) this.#state.stopped = true;
  }
}

const readings = {
  type: (state) => state.type,
  target: (state) => state.target,
  srcElement: (state) => state.target,
  currentTarget: (state) => (state.dispatching ? state.target : null),
  bubbles: (state) => state.bubbles,
  cancelable: (state) => state.cancelable,
  composed: (state) => state.composed,
  defaultPrevented: (state) => state.prevented,
  returnValue: (state) => !state.prevented,
  eventPhase: (state) => (state.dispatching ? Event.AT_TARGET : Event.NONE),
  timeStamp: (state) => state.timeStamp,
  isTrusted: (state) => state.trusted,
};
for (const [name, read] of Object.entries(readings)) {
  Object.defineProperty(Event.prototype, name, {
    configurable: true,
    get() {
      return read(progressOf(this) ?? refuseThis('Event'));
    },
  });
}

class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    checkGiven(arguments.length, 'type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

function refuseThis(name) {
  throw coded(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${name}`);
}

// A listener's failure is an uncaught exception, and the dispatch goes on.
function invoke(callback, target, event) {
  const fail = (error) => nextTick(report, error);
  try {
    const result = typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent?.(event);
    if (typeof result?.then === 'function') result.then(undefined, fail);
  } catch (error) {
    fail(error);
  }
}

function dispatch(target, event) {
  const state = stateOf(target) ?? refuseThis('EventTarget');
  const progress = progressOf(event);
  if (!progress) throw invalidArgType('event', 'Event', event);
  const { type } = event;
  if (progress.dispatching) throw coded(Error, 'ERR_EVENT_RECURSION', `The event "${type}" is already being dispatched`);
  progress.target = target;
  progress.dispatching = true;
  for (const listener of state.listeners(type)) {
    if (listener.removed || (progress.silenced && !listener.unstoppable)) continue;
    if (listener.once) state.remove(type, listener);
    progress.passive = listener.passive;
    invoke(listener.callback, target, event);
  }
  progress.dispatching = progress.passive = false;
  return !progress.prevented;
}

class EventTarget {
  constructor() {
    attachState(this);
  }

  addEventListener(type, callback, options = undefined) {
    const state = stateOf(this) ?? refuseThis('EventTarget');
    checkGiven(arguments.length, 'type', 'listener');
    const settings = typeof options === 'boolean' ? { capture: options } : (options ?? {});
    if (Object(settings) !== settings) throw invalidArgType('options', 'object', options);
    const { once, capture, passive, signal } = settings;
    checkSignal(signal, 'options.signal');
    if (callback === undefined || callback === null) return;
    if (Object(callback) !== callback) throw invalidArgType('listener', 'EventListener', callback);
    const name = `${type}`;
    if (signal?.aborted || state.find(name, callback, Boolean(capture))) return;
    const listener = { callback, once, passive, capture: Boolean(capture), unstoppable: settings[unstoppable] };
    signal?.addEventListener('abort', () => state.remove(name, listener), { once: true, [unstoppable]: true });
    state.add(this, name, listener);
  }

  removeEventListener(type, callback, options = undefined) {
    const state = stateOf(this) ?? refuseThis('EventTarget');
    checkGiven(arguments.length, 'type', 'listener');
    const listener = state.find(`${type}`, callback, options === true || Boolean(options?.capture));
    if (listener) state.remove(`${type}`, listener);
  }

  dispatchEvent(event) {
    checkGiven(arguments.length, 'event');
    return dispatch(this, event);
  }
}

/**
 * Dispatches an event that the platform made.
 * @type {(target: EventTarget, event: Event) => void}
 */
function fire(target, event) {
  progressOf(event).trusted = true;
  dispatch(target, event);
}

expose(Event, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);
expose(CustomEvent);
expose(EventTarget, []);
defineConstants(Event, { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 });

module.exports = { CustomEvent, Event, EventTarget, fire };
