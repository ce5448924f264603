'use strict';

const EventEmitter = require('../events');

/**
 * The ancestor of every stream, and all that streams of the oldest style have.
 * @param {{ captureRejections?: boolean }} [options]
 */
function Stream(options) {
  EventEmitter.call(this, options);
}

/** @type {(Child: Function, Parent: Function) => void} */
function inherit(Child, Parent) {
  Object.setPrototypeOf(Child, Parent);
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
}

/**
 * Adds an object literal's members to a prototype. Methods stay enumerable, since packages copy them with for-in.
 * @type {(Class: Function, members: object) => void}
 */
function extend(Class, members) {
  for (const key of Reflect.ownKeys(members)) {
    const descriptor = Object.getOwnPropertyDescriptor(members, key);
    Object.defineProperty(Class.prototype, key, { ...descriptor, enumerable: !descriptor.get });
  }
}

/**
 * Adds listeners, and returns the function that removes them.
 * @type {(emitter: EventEmitter, listeners: Record<string, Function>) => () => void}
 */
function listen(emitter, listeners) {
  const events = Object.keys(listeners);
  for (const event of events) emitter.on(event, listeners[event]);
  return () => {
    for (const event of events) emitter.removeListener(event, listeners[event]);
  };
}

/**
 * Listens ahead of the others, where the emitter allows it.
 * @type {(emitter: EventEmitter, event: string, listener: Function) => void}
 */
function listenFirst(emitter, event, listener) {
  if (emitter.prependListener) emitter.prependListener(event, listener);
  else emitter.on(event, listener);
}

inherit(Stream, EventEmitter);

/** Node's streams reserve places for these events, so they are listed first. */
const OWN_EVENTS = ['close', 'error', 'prefinish', 'finish', 'drain', 'data', 'end', 'readable'];

Stream.prototype.eventNames = function eventNames() {
  const names = EventEmitter.prototype.eventNames.call(this);
  if (!this._readableState && !this._writableState) return names;
  return [...new Set([...OWN_EVENTS.filter((name) => names.includes(name)), ...names])];
};

Stream.prototype.pipe = function pipe(target, options) {
  const ends = !target._isStdio && options?.end !== false;
  const concluding = (method) => () => {
    detach();
    if (ends) target[method]?.();
  };
  const detach = () => {
    leaveSource();
    leaveTarget();
    for (const side of [this, target]) side.removeListener('error', failed);
  };
  function failed(error) {
    detach();
    if (this.listeners('error').length === 0) this.emit('error', error);
  }
  const leaveSource = listen(this, {
    data: (chunk) => target.writable && target.write(chunk) === false && this.pause?.(),
    end: concluding('end'),
    close: concluding('destroy'),
  });
  const leaveTarget = listen(target, { drain: () => this.readable && this.resume?.(), close: detach });
  for (const side of [this, target]) listenFirst(side, 'error', failed);
  target.emit('pipe', this);
  return target;
};

module.exports = { Stream, extend, inherit, listen, listenFirst };
