'use strict';

const { inspect } = require('../util/inspect');
const { kindOf, preview, width } = require('../util/native');

function draw(columns) {
  const height = Math.max(...columns.map((cells) => cells.length));
  const widths = columns.map((cells) => cells.reduce((widest, cell) => Math.max(widest, width(cell)), 0));
  const rule = (left, middle, right) => left + widths.map((size) => '─'.repeat(size + 2)).join(middle) + right;
  const [head, ...body] = Array.from({ length: height }, (_, row) => {
    const cells = columns.map(({ [row]: cell = '' }, column) => cell + ' '.repeat(widths[column] - width(cell)));
    return `│ ${cells.join(' │ ')} │`;
  });
  return [rule('┌', '┬', '┐'), head, rule('├', '┼', '┤'), ...body, rule('└', '┴', '┘')].join('\n');
}

function iterationColumns(items, paired, show) {
  const index = ['(iteration index)', ...items.map((_, position) => show(position))];
  if (!paired) return [index, ['Values', ...items.map(show)]];
  return [index, ['Key', ...items.map(([key]) => show(key))], ['Values', ...items.map(([, value]) => show(value))]];
}

function propertyColumns(data, wanted, show) {
  const rows = Object.keys(data);
  const columns = Object.create(null);
  const primitives = ['Values'];
  rows.forEach((name, position) => {
    const row = data[name];
    const isObject = Object(row) === row;
    if (!isObject && !wanted) {
      primitives[position + 1] = show(row);
      return;
    }
    for (const key of wanted ?? Object.keys(row)) {
      columns[key] ??= [String(key)];
      if (isObject && Object.hasOwn(row, key)) columns[key][position + 1] = show(row[key]);
    }
  });
  return [['(index)', ...rows], ...Object.values(columns), ...(primitives.length > 1 ? [primitives] : [])];
}

/**
 * @param {object} data
 * @param {string[] | undefined} wanted the properties to make columns of
 * @param {import('util').InspectOptions} [options]
 * @returns {string}
 */
exports.table = (data, wanted, options) => {
  const show = (value) => {
    const isList = Array.isArray(value) || kindOf(value) === 'TypedArray';
    const isWide = value !== null && typeof value === 'object' && !isList && Object.keys(value).length > 2;
    return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...options });
  };
  const kind = kindOf(data);
  if (kind === 'Map' || kind === 'Set') return draw(iterationColumns([...data], kind === 'Map', show));
  if (kind === 'MapIterator' || kind === 'SetIterator') {
    const [paired, items] = preview(data, Infinity) ?? [];
    if (!items) throw new TypeError('console.table cannot look into an iterator with this version of goja: pass an array');
    if (kind === 'MapIterator') return draw(iterationColumns(items, paired, show));
    return draw(iterationColumns(paired ? items.flat() : items, false, show));
  }
  return draw(propertyColumns(data, wanted, show));
};
