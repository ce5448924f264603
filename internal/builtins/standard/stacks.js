/** @type {(dispose: symbol, asyncDispose: symbol, SuppressedError: Function) => Record<string, Function>} */
(dispose, asyncDispose, SuppressedError) => {
  const { apply, defineProperty, setPrototypeOf } = Reflect;

  function callable(value, role) {
    if (typeof value !== 'function') throw new TypeError(`${role} is not a function`);
    return value;
  }

  /** Adds an error to what has failed so far, which is undefined or `{ error }`. */
  const failing = (failure, error) => ({
    error: failure ? new SuppressedError(error, failure.error, 'An error was suppressed during disposal') : error,
  });

  /**
   * Makes a class of stack. Its entries are a list of `{ release, below }`, latest first.
   * @param {string} name
   * @param {symbol} symbol
   * @param {(resource: object) => Function} releaseOf
   * @param {(end: (stack: object) => object | undefined) => object} disposer returns an object with the method that disposes
   */
  function stackClass(name, symbol, releaseOf, disposer) {
    class State extends function (object) {
      return object;
    } {
      #state = { disposed: false, top: undefined };
      static of(stack) {
        if (Object(stack) !== stack || !(#state in stack)) throw new TypeError(`Receiver is not a ${name}`);
        return stack.#state;
      }
    }
    function open(stack) {
      const state = State.of(stack);
      if (state.disposed) throw new ReferenceError(`Cannot use an already-disposed ${name}`);
      return state;
    }
    function push(state, release) {
      state.top = { release, below: state.top };
    }
    function end(stack) {
      const state = State.of(stack);
      const { top } = state;
      state.disposed = true;
      state.top = undefined;
      return top;
    }
    class Stack extends null {
      constructor() {
        const { prototype } = new.target;
        // biome-ignore lint/correctness/noConstructorReturn: a subclass with no prototype gets this one
        return new State({ __proto__: Object(prototype) === prototype ? prototype : Stack.prototype });
      }

      get disposed() {
        return State.of(this).disposed;
      }

      use(resource) {
        const state = open(this);
        if (resource === null || resource === undefined) push(state, undefined);
        else if (Object(resource) !== resource) throw new TypeError('An object is expected with `using` declarations');
        else {
          const release = releaseOf(resource);
          push(state, () => apply(release, resource, []));
        }
        return resource;
      }

      adopt(value, release) {
        const state = open(this);
        callable(release, 'onDispose');
        push(state, () => release(value));
        return value;
      }

      defer(release) {
        push(open(this), callable(release, 'onDispose'));
      }

      move() {
        open(this);
        const heir = new Stack();
        State.of(heir).top = end(this);
        return heir;
      }
    }
    const { prototype } = Stack;
    const [value] = Object.values(disposer(end));
    setPrototypeOf(prototype, Object.prototype);
    defineProperty(Stack, 'name', { value: name });
    defineProperty(prototype, value.name, { value, writable: true, configurable: true });
    defineProperty(prototype, symbol, { value, writable: true, configurable: true });
    defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
    return Stack;
  }

  const syncRelease = (resource) => callable(resource[dispose], 'Symbol(Symbol.dispose)');

  function asyncRelease(resource) {
    const method = resource[asyncDispose];
    if (method !== undefined && method !== null) return callable(method, 'Symbol(Symbol.asyncDispose)');
    const release = syncRelease(resource);
    return async () => void apply(release, resource, []);
  }

  return {
    DisposableStack: stackClass('DisposableStack', dispose, syncRelease, (end) => ({
      dispose() {
        let failure;
        for (let entry = end(this); entry; entry = entry.below) {
          const { release } = entry;
          try {
            release?.();
          } catch (error) {
            failure = failing(failure, error);
          }
        }
        if (failure) throw failure.error;
      },
    })),
    AsyncDisposableStack: stackClass('AsyncDisposableStack', asyncDispose, asyncRelease, (end) => ({
      async disposeAsync() {
        let failure;
        let awaited = false;
        let owesAwait = false;
        for (let entry = end(this); entry; entry = entry.below) {
          const { release } = entry;
          owesAwait ||= !release;
          if (!release) continue;
          try {
            const result = release();
            awaited = true;
            await result;
          } catch (error) {
            failure = failing(failure, error);
          }
        }
        if (owesAwait && !awaited) await undefined;
        if (failure) throw failure.error;
      },
    })),
  };
};
