'use strict';

const hide = (object, key, value) => Object.defineProperty(object, key, { value, writable: true, configurable: true });

/** @type {new (error: unknown, suppressed: unknown, message?: string) => Error} */
function SuppressedError(error, suppressed, message) {
  const self = Reflect.construct(Error, [message], new.target ?? SuppressedError);
  return hide(hide(self, 'error', error), 'suppressed', suppressed);
}
Object.setPrototypeOf(SuppressedError, Error);
Object.setPrototypeOf(SuppressedError.prototype, Error.prototype);
hide(hide(SuppressedError.prototype, 'name', 'SuppressedError'), 'message', '');

function callable(value) {
  if (typeof value !== 'function') throw new TypeError(`${String(value)} is not a function`);
  return value;
}

function throwAll(errors) {
  if (errors.length === 0) return;
  throw errors.reduce((earlier, later) => new SuppressedError(later, earlier, 'An error was suppressed during disposal'));
}

/**
 * Makes a class of stack.
 * @param {string} name
 * @param {(resource: object) => Function} releaseOf
 * @returns {[Function, (stack: object) => Function[]]} the class, and a function that ends a stack and returns what is due
 */
function stackClass(name, releaseOf) {
  const pending = new WeakMap();
  const stateOf = (stack) => {
    if (!pending.has(stack)) throw new TypeError(`Receiver is not a ${name}`);
    return pending.get(stack);
  };
  const open = (stack) => {
    if (stateOf(stack) === null) throw new ReferenceError(`Cannot use an already-disposed ${name}`);
    return pending.get(stack);
  };
  class Stack {
    constructor() {
      pending.set(this, []);
    }

    get disposed() {
      return stateOf(this) === null;
    }

    use(resource) {
      const releases = open(this);
      if (resource !== null && resource !== undefined) releases.push(callable(releaseOf(resource)).bind(resource));
      return resource;
    }

    adopt(value, release) {
      open(this).push(callable(release).bind(undefined, value));
      return value;
    }

    defer(release) {
      open(this).push(callable(release));
    }

    move() {
      const heir = new Stack();
      pending.set(heir, open(this));
      pending.set(this, null);
      return heir;
    }
  }
  Object.defineProperty(Stack, 'name', { value: name });
  Object.defineProperty(Stack.prototype, Symbol.toStringTag, { value: name, configurable: true });
  const end = (stack) => {
    const releases = stateOf(stack) ?? [];
    pending.set(stack, null);
    return releases.reverse();
  };
  return [Stack, end];
}

const [DisposableStack, end] = stackClass('DisposableStack', (resource) => resource[Symbol.dispose]);
const [AsyncDisposableStack, endAsync] = stackClass(
  'AsyncDisposableStack',
  (resource) => resource[Symbol.asyncDispose] ?? resource[Symbol.dispose],
);

function dispose() {
  const errors = [];
  for (const release of end(this)) {
    try {
      release();
    } catch (error) {
      errors.push(error);
    }
  }
  throwAll(errors);
}

async function disposeAsync() {
  const errors = [];
  for (const release of endAsync(this)) {
    try {
      await release();
    } catch (error) {
      errors.push(error);
    }
  }
  throwAll(errors);
}

for (const key of ['dispose', Symbol.dispose]) hide(DisposableStack.prototype, key, dispose);
for (const key of ['disposeAsync', Symbol.asyncDispose]) hide(AsyncDisposableStack.prototype, key, disposeAsync);

module.exports = { AsyncDisposableStack, DisposableStack, SuppressedError };
