'use strict';

const { checkString } = require('../errors/check');

/** @typedef {{ sign: '+' | '-' | ' ', line: string }} Edit */

// The search costs the square of the number of edits, so beyond this the rest is shown as replaced.
const mostEditsShown = 1000;
const context = 5;

/**
 * Finds a shortest edit script with Myers's algorithm.
 * @returns {Edit[]}
 */
function editsBetween(actual, expected, same, mostEdits = mostEditsShown) {
  // A path has consumed x lines of actual and y of expected, and is a list linked from its end.
  const step = (from, sign, line) => ({ from, sign, line, x: from.x + (sign !== '-'), y: from.y + (sign !== '+') });
  const slide = (start) => {
    let path = start;
    while (path.x < actual.length && path.y < expected.length && same(actual[path.x], expected[path.y])) {
      const [a, b] = [actual[path.x], expected[path.y]];
      path = step(path, ' ', a.length > b.length ? a : b);
    }
    return path;
  };
  const isComplete = ({ x, y }) => x === actual.length && y === expected.length;
  const start = slide({ x: 0, y: 0 });
  let frontier = [start];
  while (frontier.length < mostEdits && !frontier.some(isComplete)) {
    const previous = frontier;
    frontier = [];
    for (let i = 0; i <= previous.length; i++) {
      const [left, above] = [previous[i - 1], previous[i]];
      const removes = !left || (above && left.x < above.x);
      frontier.push(slide(removes ? step(above, '-', expected[above.y]) : step(left, '+', actual[left.x])));
    }
  }
  const end = frontier.find(isComplete) ?? start;
  const edits = [];
  for (let path = end; path.from; path = path.from) edits.push(path);
  const signed = (sign) => (line) => ({ sign, line });
  return edits.reverse().concat(actual.slice(end.x).map(signed('+')), expected.slice(end.y).map(signed('-')));
}

/**
 * Shows how two lists of lines differ, with long unchanged stretches cut short.
 * @param {string[]} actual
 * @param {string[]} expected
 * @param {boolean} ignoreCommas whether lines that differ in a final comma count as the same
 * @returns {{ text: string, skipped: boolean }}
 */
exports.diffLines = (actual, expected, ignoreCommas) => {
  const same = (a, b) => a === b || (ignoreCommas && (a === `${b},` || b === `${a},`));
  const lines = [];
  let unchanged = [];
  let skipped = false;
  for (const { sign, line } of editsBetween(actual, expected, same)) {
    if (sign === ' ') {
      unchanged.push(`  ${line}`);
      continue;
    }
    if (unchanged.length > context + 2) {
      unchanged.splice(context, unchanged.length - context - 1, '...');
      skipped = true;
    }
    lines.push(...unchanged, `${sign} ${line}`);
    unchanged = [];
  }
  return { text: lines.concat(unchanged.slice(0, context)).join('\n'), skipped };
};

exports.editsBetween = editsBetween;

function checkSequence(value, name) {
  if (!Array.isArray(value)) return checkString(value, name).split('');
  return Array.from(value, (item, i) => checkString(item, `${name}[${i}]`));
}

/**
 * util.diff.
 * @param {string | string[]} actual
 * @param {string | string[]} expected
 * @returns {[-1 | 0 | 1, string][]}
 */
exports.diff = function diff(actual, expected) {
  if (actual === expected) return [];
  const edits = editsBetween(checkSequence(actual, 'actual'), checkSequence(expected, 'expected'), Object.is, Infinity);
  return edits.map(({ sign, line }) => ['- +'.indexOf(sign) - 1, line]);
};
