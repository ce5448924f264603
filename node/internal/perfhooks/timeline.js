'use strict';

// The marks, measures and resource timings that have not been cleared.

/** @typedef {import('./entries').PerformanceEntry} PerformanceEntry */

const { select } = require('./entries');

/** @type {Map<string, Map<string, { entry: PerformanceEntry, turn: number }[]>>} By type, then by name. */
const byType = new Map([
  ['mark', new Map()],
  ['measure', new Map()],
  ['resource', new Map()],
]);
let turns = 0;

/** @type {(entry: PerformanceEntry) => void} */
exports.add = (entry) => {
  const byName = byType.get(entry.entryType);
  if (!byName) return;
  if (!byName.has(entry.name)) byName.set(entry.name, []);
  byName.get(entry.name).push({ entry, turn: turns++ });
};

/** @type {(type: string, name?: string) => void} */
exports.clear = (type, name) => {
  if (name === undefined) byType.get(type)?.clear();
  else byType.get(type)?.delete(name);
};

/** @type {(type: string) => number} */
exports.count = (type) => [...byType.get(type).values()].reduce((sum, records) => sum + records.length, 0);

/** @type {(name: string) => PerformanceEntry | undefined} */
exports.latestMark = (name) => byType.get('mark').get(name)?.at(-1).entry;

/** @type {(name?: string, type?: string) => PerformanceEntry[]} */
exports.find = (name, type) => {
  const named = (byName) =>
    name === undefined ? [...byName.values()].flat().sort((a, b) => a.turn - b.turn) : (byName.get(name) ?? []);
  const records = [...byType].flatMap(([each, byName]) => (type === undefined || type === each ? named(byName) : []));
  return select(records.map(({ entry }) => entry));
};
