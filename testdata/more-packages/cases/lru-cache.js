const { LRUCache } = require('lru-cache');

const cache = new LRUCache({
  max: 2,
  ttl: 3_600_000,
  dispose: (value, key, reason) => console.log('dispose', key, value, reason),
  fetchMethod: async (key, _stale, { signal }) => `${key}:${signal.aborted}`,
});
cache.set('a', 1).set('b', 2).get('a');
cache.set('c', 3);
console.log([...cache.entries()]);
Promise.all([cache.fetch('d'), cache.fetch('d')]).then((values) => console.log(values, [...cache.keys()]));
