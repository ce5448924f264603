'use strict';

// A domain that is left by a throw stays on the stack, which is how the uncaught exception finds it.

const { createHook, executionAsyncResource } = require('../asynchooks');
const { onRejection } = require('../asynchooks/native');
const { coded } = require('../errors');
const EventEmitter = require('../events');
const lifecycle = require('../process/lifecycle');

const process = require('../process/native').current();
const { apply } = Reflect;
const { init } = EventEmitter;
const { emit } = EventEmitter.prototype;

/** The domains that have been entered, innermost last. */
const stack = [];

const isObject = (value) => Object(value) === value;
const assignDomain = (target, value) =>
  Reflect.defineProperty(target, 'domain', { value, writable: true, configurable: true, enumerable: false });

function activate(domain) {
  exports.active = process.domain = domain;
}

function leaveAll() {
  stack.length = 0;
  activate(null);
}

function annotate(error, domain, facts) {
  if (!isObject(error)) return;
  assignDomain(error, domain);
  for (const [name, value] of Object.entries(facts)) Reflect.set(error, name, value);
}

function callIn(domain, callback, self, args) {
  domain.enter();
  const result = apply(callback, self, args);
  domain.exit();
  return result;
}

/** Gathers the errors of the callbacks and emitters that were made while it was active. */
class Domain extends EventEmitter {
  /** @type {object[]} */
  members = [];

  enter() {
    stack.push(this);
    activate(this);
  }

  /** Also leaves the domains that were entered since this one. */
  exit() {
    const index = stack.lastIndexOf(this);
    if (index < 0) return;
    stack.length = index;
    activate(stack.at(-1));
  }

  /** @param {object} member an emitter or a timer */
  add(member) {
    if (member.domain === this) return;
    member.domain?.remove(member);
    // Domains that belonged to each other would pass an error round for ever.
    for (let outer = this.domain; outer; outer = outer.domain) if (outer === member) return;
    assignDomain(member, this);
    this.members.push(member);
  }

  /** @param {object} member */
  remove(member) {
    member.domain = null;
    const index = this.members.indexOf(member);
    if (index >= 0) this.members.splice(index, 1);
  }

  /** @type {<R>(callback: (...args: unknown[]) => R, ...args: unknown[]) => R} */
  run(callback, ...args) {
    return callIn(this, callback, this, args);
  }

  /** @type {(callback: Function) => Function} */
  intercept(callback) {
    const domain = this;
    return function runIntercepted(error, ...args) {
      if (!(error instanceof Error)) return callIn(domain, callback, this, args);
      annotate(error, domain, { domainBound: callback, domainThrown: false });
      domain.emit('error', error);
      return undefined;
    };
  }

  /** @type {<F extends Function>(callback: F) => F} */
  bind(callback) {
    const domain = this;
    function runBound(...args) {
      return callIn(domain, callback, this, args);
    }
    assignDomain(runBound, this);
    return runBound;
  }

  /**
   * Takes an uncaught exception. What the listeners throw goes to the next domain out.
   * @type {(error: unknown) => boolean}
   */
  _errorHandler(error) {
    annotate(error, this, { domainThrown: true });
    while (stack.at(-1) === this) this.exit();
    let heard = false;
    try {
      if (stack.length > 0 || this.listenerCount('error') > 0) heard = this.emit('error', error);
    } catch (next) {
      if (stack.length === 0) throw next;
      heard = stack.at(-1)._errorHandler(next);
    }
    leaveAll();
    return heard;
  }
}

// The listeners run outside the domain, so that what they throw does not come back to them.
function redirect(emitter, domain, given) {
  const error = given || coded(Error, 'ERR_UNHANDLED_ERROR', 'Unhandled error.');
  if (typeof error === 'object') annotate(error, domain, { domainEmitter: emitter, domainThrown: false });
  const entered = [...stack];
  const active = process.domain;
  while (stack.length > 0 && stack.at(-1) === active) stack.pop();
  activate(stack.at(-1) ?? null);
  domain.emit('error', error);
  stack.splice(0, stack.length, ...entered);
  activate(active);
}

EventEmitter.usingDomains = true;

EventEmitter.init = function initInDomain(options) {
  assignDomain(this, this instanceof Domain ? null : (exports.active ?? null));
  return init.call(this, options);
};

EventEmitter.prototype.emit = function emitInDomain(...args) {
  const { domain } = this;
  const isError = args[0] === 'error';
  if (!domain || this === process || (isError && this.listenerCount('error') > 0)) return apply(emit, this, args);
  if (!isError) return callIn(domain, emit, this, args);
  redirect(this, domain, args[1]);
  return false;
};

/** The domain of each callback under way, which a resource may leave meanwhile. */
const enteredFor = new Map();

createHook({
  init(_id, _type, _trigger, resource) {
    if (process.domain) assignDomain(resource, process.domain);
  },
  before(id) {
    const { domain } = executionAsyncResource();
    if (!(domain instanceof Domain)) return;
    enteredFor.set(id, domain);
    domain.enter();
  },
  after(id) {
    enteredFor.get(id)?.exit();
    enteredFor.delete(id);
  },
}).enable();

const rejectedIn = new WeakMap();
onRejection((promise) => {
  if (stack.length > 0) rejectedIn.set(promise, stack.at(-1));
});

lifecycle.divert({
  uncaught(error) {
    if (stack.some((each) => each.listenerCount('error') > 0)) return stack.at(-1)._errorHandler(error);
    leaveAll();
    return false;
  },
  unhandled: (reason, promise) => rejectedIn.get(promise)?.emit('error', reason),
});

exports._stack = stack;
exports.Domain = Domain;
/** @returns {Domain} */
exports.createDomain = function createDomain() {
  return new Domain();
};
exports.create = exports.createDomain;
/** @type {Domain | null | undefined} */
exports.active = null;
