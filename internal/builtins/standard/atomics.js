/**
 * With one thread, every access to a typed array is atomic already.
 * @type {(memoryOf: (buffer: object) => { waiters?: Set<object> } | undefined, sleep: (milliseconds: number) => void) => object}
 */
(memoryOf, sleep) => {
  const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
  const { max, trunc } = Math;
  const { asIntN } = BigInt;
  const NativePromise = (async () => {})().constructor;

  function reader(key) {
    const { get } = getOwnPropertyDescriptor(getPrototypeOf(Int8Array.prototype), key);
    return (array) => apply(get, array, []);
  }
  const kindOf = reader(Symbol.toStringTag);
  const lengthOf = reader('length');
  const bufferOf = reader('buffer');
  const offsetOf = reader('byteOffset');
  const integerKinds = {
    __proto__: null,
    Int8Array,
    Uint8Array,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    BigInt64Array,
    BigUint64Array,
  };
  const waitableKinds = { __proto__: null, Int32Array, BigInt64Array };

  const toInteger = (value) => trunc(+value) || 0;
  const isBig = (array) => kindOf(array)[0] === 'B';
  const toElement = (array, value) => (isBig(array) ? toBigInt(value) : toInteger(value));

  function toBigInt(value) {
    const primitive = Object(value) === value ? toPrimitive(value) : value;
    if (typeof primitive === 'number') throw new TypeError(`Cannot convert ${primitive} to a BigInt`);
    return BigInt(primitive);
  }

  function toPrimitive(object) {
    const convert = object[Symbol.toPrimitive] ?? Date.prototype[Symbol.toPrimitive];
    return apply(convert, object, ['number']);
  }

  function checkAttached(array) {
    if (lengthOf(array) === 0 && !memoryOf(bufferOf(array)) && bufferOf(array).detached) {
      throw new TypeError('Cannot perform Atomics operations on a detached ArrayBuffer');
    }
  }

  function checkArray(array, kinds) {
    if (!kinds[kindOf(array)]) {
      const wanted = kinds === waitableKinds ? 'int32 or BigInt64' : 'integer';
      const shown = Object(array) === array ? `[object ${kindOf(array) ?? 'Object'}]` : String(array);
      throw new TypeError(`${shown} is not an ${wanted} typed array.`);
    }
    checkAttached(array);
  }

  function locate(array, index, kinds = integerKinds) {
    checkArray(array, kinds);
    const length = lengthOf(array);
    const at = toInteger(index);
    if (at < 0 || at >= length) throw new RangeError('Invalid atomic access index');
    return at;
  }

  function update(array, index, value, combine) {
    const at = locate(array, index);
    const operand = toElement(array, value);
    checkAttached(array);
    const old = array[at];
    array[at] = combine(old, narrow(array, operand));
    return old;
  }

  /** Returns what an element would hold. */
  function narrow(array, value) {
    const cell = new integerKinds[kindOf(array)](1);
    cell[0] = value;
    return cell[0];
  }

  const addressOf = (array, at) => offsetOf(array) + at * (isBig(array) ? 8 : 4);

  function prepareWait(array, index, value, timeout) {
    checkArray(array, waitableKinds);
    const memory = memoryOf(bufferOf(array));
    if (!memory) throw new TypeError(`[object ${kindOf(array)}] is not a shared typed array.`);
    const at = locate(array, index);
    const expected = isBig(array) ? asIntN(64, value) : value | 0;
    const limit = max(+timeout, 0);
    return { memory, address: addressOf(array, at), equal: array[at] === expected, limit: limit >= 0 ? limit : Infinity };
  }

  const methods = {
    load(array, index) {
      const at = locate(array, index);
      checkAttached(array);
      return array[at];
    },
    store(array, index, value) {
      const at = locate(array, index);
      const stored = toElement(array, value);
      checkAttached(array);
      array[at] = stored;
      return stored;
    },
    add: (array, index, value) => update(array, index, value, (a, b) => a + b),
    sub: (array, index, value) => update(array, index, value, (a, b) => a - b),
    and: (array, index, value) => update(array, index, value, (a, b) => a & b),
    or: (array, index, value) => update(array, index, value, (a, b) => a | b),
    xor: (array, index, value) => update(array, index, value, (a, b) => a ^ b),
    exchange: (array, index, value) => update(array, index, value, (_, b) => b),
    compareExchange(array, index, expected, replacement) {
      const at = locate(array, index);
      const wanted = narrow(array, toElement(array, expected));
      return update(array, at, replacement, (old, value) => (old === wanted ? value : old));
    },
    isLockFree: (size) => [1, 2, 4, 8].includes(toInteger(size)),
    wait(array, index, value, timeout) {
      const { equal, limit } = prepareWait(array, index, value, timeout);
      if (!equal) return 'not-equal';
      if (limit === Infinity) throw new TypeError('Atomics.wait needs a timeout, since there is no other thread to notify it');
      sleep(limit);
      return 'timed-out';
    },
    waitAsync(array, index, value, timeout) {
      const { memory, address, equal, limit } = prepareWait(array, index, value, timeout);
      if (!equal || limit === 0) return { async: false, value: equal ? 'timed-out' : 'not-equal' };
      if (limit < Infinity && typeof setTimeout !== 'function') {
        throw new TypeError('Atomics.waitAsync needs setTimeout for a timeout');
      }
      memory.waiters ??= new Set();
      const outcome = new NativePromise((resolve) => {
        let timer;
        const waiter = {
          address,
          wake(result) {
            memory.waiters.delete(waiter);
            if (timer !== undefined) clearTimeout(timer);
            resolve(result);
          },
        };
        memory.waiters.add(waiter);
        if (limit > 0x7fffffff) return; // longer than a timer can be
        timer = setTimeout(() => waiter.wake('timed-out'), Math.ceil(limit));
        timer?.unref?.(); // as in Node, a wait does not keep the process alive
      });
      return { async: true, value: outcome };
    },
    notify(array, index, count) {
      const at = locate(array, index, waitableKinds);
      const limit = count === undefined ? Infinity : toInteger(count);
      let woken = 0;
      for (const waiter of memoryOf(bufferOf(array))?.waiters ?? []) {
        if (woken >= limit) break;
        if (waiter.address !== addressOf(array, at)) continue;
        waiter.wake('ok');
        woken++;
      }
      return woken;
    },
    pause(count = undefined) {
      if (count !== undefined && !Number.isInteger(count)) {
        throw new TypeError('Argument to Atomics.pause must be either undefined or an integer');
      }
    },
  };

  const atomics = {};
  for (const name of ownKeys(methods))
    defineProperty(atomics, name, { value: methods[name], writable: true, configurable: true });
  defineProperty(atomics, Symbol.toStringTag, { value: 'Atomics', configurable: true });
  return atomics;
};
