/** @type {(asyncIterator: symbol, iterator: symbol, isConstructor: (value: unknown) => boolean) => Function} */
(asyncIterator, iterator, isConstructor) => {
  const { apply } = Reflect;
  const { defineProperty, setPrototypeOf } = Object;
  const List = [].constructor;

  function method(object, key) {
    const found = object[key] ?? undefined;
    if (found !== undefined && typeof found !== 'function') throw new TypeError(`${String(key)} is not a function`);
    return found;
  }

  function checkObject(value) {
    if (Object(value) !== value) throw new TypeError(`Iterator result ${String(value)} is not an object`);
    return value;
  }

  const add = (list, index, value) =>
    defineProperty(list, index, { __proto__: null, value, writable: true, enumerable: true, configurable: true });

  /** What `for await` does with a step of a synchronous iterator. */
  async function settle(source, step) {
    const { done, value } = checkObject(step);
    try {
      return { done, value: await value };
    } catch (error) {
      try {
        if (!done) source.return?.();
      } catch {} // the first error wins
      throw error;
    }
  }

  const { fromAsync } = {
    async fromAsync(items, map = undefined, self = undefined) {
      if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`);
      const Class = isConstructor(this) ? this : List;
      const startAsync = method(items, asyncIterator);
      const start = startAsync ?? method(items, iterator);
      let count = 0;
      if (!start) {
        const length = Math.min(Math.max(0, Math.trunc(items.length) || 0), Number.MAX_SAFE_INTEGER);
        const list = new Class(length);
        for (; count < length; count++) {
          const item = await items[count];
          add(list, count, map ? await apply(map, self, [item, count]) : item);
        }
        list.length = length;
        return list;
      }
      const list = new Class();
      const source = checkObject(apply(start, items, []));
      for (const { next } = source; ; count++) {
        const pending = apply(next, source, []);
        const step = checkObject(await (startAsync ? pending : settle(source, pending)));
        if (step.done) break;
        const item = step.value;
        try {
          add(list, count, map ? await apply(map, self, [item, count]) : item);
        } catch (error) {
          try {
            await source.return?.();
          } catch {} // the first error wins
          throw error;
        }
      }
      list.length = count;
      return list;
    },
  };
  setPrototypeOf(fromAsync, Function.prototype);
  return fromAsync;
};
