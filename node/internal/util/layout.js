'use strict';

// Decides how an inspected object is headed, and where its lines break.

const { width } = require('./native');

const GAP = ', '.length;

function totalLength(view, entries) {
  const joined = entries.join('');
  // biome-ignore lint/suspicious/noControlCharactersInRegex: colours take no room
  return (view.options.colors ? joined.replace(/\x1b\[\d\d?m/g, '') : joined).length;
}

/** Aims at a block that looks square, given that a character is 2.5 times as tall as it is wide. */
function columnCount(view, widths, entryCount) {
  const { breakLength, compact } = view.options;
  const widest = widths.reduce((a, b) => Math.max(a, b), 0);
  const total = widths.reduce((sum, size) => sum + size + GAP, 0);
  const cell = widest + GAP;
  const areAlike = widest <= 6 || total / cell > 5;
  if (!areAlike || cell * 3 + view.indent >= breakLength) return 1;
  const weightedCell = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const square = Math.round(Math.sqrt(2.5 * weightedCell * widths.length) / weightedCell);
  return Math.min(square, Math.floor((breakLength - view.indent) / cell), compact * 4, 15);
}

/** Returns the entries of a list as rows of aligned columns, or as they are if they do not suit. */
function inColumns(view, list, entries) {
  const cells = entries.length > (view.options.maxArrayLength ?? Infinity) ? entries.slice(0, -1) : entries;
  const widths = cells.map((cell) => width(cell));
  const count = columnCount(view, widths, entries.length);
  if (count <= 1) return entries;
  const columnWidths = new Array(count).fill(0);
  widths.forEach((size, i) => {
    if (size > columnWidths[i % count]) columnWidths[i % count] = size;
  });
  const alignRight = entries.every((_, i) => typeof list[i] === 'number' || typeof list[i] === 'bigint');
  const rows = [];
  let row = '';
  cells.forEach((cell, i) => {
    const padding = ' '.repeat(columnWidths[i % count] - widths[i]);
    if (i % count < count - 1 && i < cells.length - 1) {
      row += alignRight ? `${padding}${cell}, ` : `${cell}, ${padding}`;
    } else {
      rows.push(row + (alignRight ? padding : '') + cell);
      row = '';
    }
  });
  return rows.concat(entries.slice(cells.length));
}

/** The layout of `compact: true`. */
function packed(view, { label, open, close }, entries) {
  const lead = label ? `${open} ${label}` : open;
  if (entries.length + totalLength(view, entries) <= view.options.breakLength && !label.includes('\n')) {
    return `${lead} ${entries.join(', ')} ${close}`;
  }
  const newline = `\n${' '.repeat(view.indent + 2)}`;
  return `${lead}${lead.length === 1 ? ' ' : newline}${entries.join(`,${newline}`)} ${close}`;
}

/**
 * @param {import('./inspect').View} view
 * @param {import('./shapes').Shape} shape
 * @param {string[]} entries
 * @param {number} height how many levels are open beneath this object
 * @returns {string}
 */
exports.arrange = (view, shape, entries, height) => {
  const { compact, breakLength } = view.options;
  if (compact === true) return packed(view, shape, entries);
  const { label, open, close, list } = shape;
  const lead = label ? `${label} ${open}` : open;
  let lines = entries;
  if (typeof compact === 'number' && compact >= 1) {
    if (list && entries.length > 6) lines = inColumns(view, list, entries);
    if (height < compact && lines.length === entries.length) {
      const needed = totalLength(view, lines) + lines.length * GAP + view.indent + open.length + label.length + 10;
      const line = `${lead} ${lines.join(', ')} ${close}`;
      if (needed <= breakLength && !line.includes('\n')) return line;
    }
  }
  const newline = `\n${' '.repeat(view.indent)}`;
  return `${lead}${newline}  ${lines.join(`,${newline}  `)}${newline}${close}`;
};

/** @type {(subject: import('./shapes').Subject, fallback: string, size?: string) => string} */
exports.title = ({ className, tag }, fallback, size = '') => {
  if (className === null) return `[${fallback}${size}: null prototype]${tag && tag !== fallback ? ` [${tag}]` : ''}`;
  return `${className}${size}${tag ? ` [${tag}]` : ''}`;
};
