'use strict';

function isConstructor(value) {
  try {
    Reflect.construct(Object, [], value);
    return true;
  } catch {
    return false;
  }
}

/** @type {(items: AsyncIterable<unknown> | Iterable<unknown> | ArrayLike<unknown>, map?: Function, self?: unknown) => Promise<unknown[]>} */
exports.fromAsync = async function fromAsync(items, map = undefined, self = undefined) {
  if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`);
  const Class = isConstructor(this) ? this : Array;
  const iterable = (items[Symbol.asyncIterator] ?? items[Symbol.iterator] ?? null) !== null;
  const length = iterable ? 0 : Math.max(0, Math.trunc(items.length) || 0);
  const result = iterable ? new Class() : new Class(length);
  let count = 0;
  const add = (value) => Object.defineProperty(result, count++, { value, writable: true, enumerable: true, configurable: true });
  if (iterable) for await (const item of items) add(map ? await map.call(self, item, count) : item);
  while (count < length) {
    const item = await items[count];
    add(map ? await map.call(self, item, count) : item);
  }
  result.length = count;
  return result;
};
