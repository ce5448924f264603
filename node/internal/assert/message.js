'use strict';

// The wording of failed comparisons.

const { inspect } = require('../util/inspect');
const { FOCUS, LONG_LIST } = require('../util/shapes');
const { diffLines } = require('./diff');

const headings = {
  __proto__: null,
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
};
const legend = '+ actual - expected';
const longestListing = 50;
const lineWidth = 80;

const isObject = (value) => typeof value === 'object' && value !== null;
const clip = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 3)}...` : text);

const options = { compact: false, customInspect: false, depth: 1000, maxArrayLength: Infinity, sorted: true, getters: true };

/** Unless all is asked for, a long list is shown only where it differs, or from its start. */
const render = (value, diff, focus = new Map()) => inspect(value, { ...options, [FOCUS]: diff !== 'full' && focus });

/** Compares again only if a long list turns up, since that runs the values' getters. */
function focusOn(actual, expected) {
  let points;
  return {
    get(list) {
      points ??= require('../util/equal').partingPoints(actual, expected, LONG_LIST);
      return points.get(list);
    },
  };
}

/** Returns a line with a caret under the first difference, unless that is plain to see. */
function pointer(a, b) {
  if (a.length + b.length > lineWidth) return '';
  const column = a.split('').findIndex((character, i) => character !== b[i]);
  return column < 3 ? '' : `\n${' '.repeat(column + 2)}^`;
}

function difference({ actual, expected, operator, diff }, given) {
  const bothObjects = isObject(actual) && isObject(expected);
  const byReference =
    operator === 'strictEqual' && (bothObjects || (typeof actual === 'function' && typeof expected === 'function'));
  const heading = given || (byReference ? 'Expected "actual" to be reference-equal to "expected":' : headings[operator]);
  const focus = focusOn(actual, expected);
  const [a, b] = [render(actual, diff, focus), render(expected, diff, focus)];
  if (!bothObjects && !a.includes('\n') && !b.includes('\n')) {
    const quotes = 2 * ((typeof actual === 'string') + (typeof expected === 'string'));
    if (a.length + b.length - quotes <= 12 && (actual !== 0 || expected !== 0)) return `${heading}\n\n${a} !== ${b}\n`;
    return `${heading}\n${legend}\n\n+ ${a}\n- ${b}${pointer(a, b)}\n`;
  }
  const lines = a.split('\n');
  if (a === b) {
    const cut = diff !== 'full' && lines.length > longestListing;
    const title = given || 'Values have same structure but are not reference-equal:';
    return cut ? `${title}\n... Skipped lines\n\n${lines.slice(0, longestListing).join('\n')}\n...}\n` : `${title}\n\n${a}\n`;
  }
  const { text, skipped } = diffLines(lines, b.split('\n'), isObject(actual));
  return `${heading}\n${legend}${skipped ? '\n... Skipped lines' : ''}\n\n${text}\n`;
}

function sameness({ actual, operator, diff }) {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    const byReference = Object(actual) === actual;
    heading = `Expected "actual" ${byReference ? 'not to be reference-equal to "expected"' : 'to be strictly unequal to'}:`;
  }
  const lines = render(actual, diff).split('\n');
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  if (diff !== 'full' && lines.length > longestListing) lines.splice(46, Infinity, '...');
  return `${heading}\n\n${lines.join('\n')}\n`;
}

function sideBySide({ actual, expected, operator, diff }) {
  const limit = diff === 'full' ? Infinity : 512;
  const shown = render(actual, diff);
  const [a, b] = [clip(shown, limit), clip(render(expected, diff), limit)];
  if (operator === 'deepEqual') return `Expected values to be loosely deep-equal:\n\n${a}\n\nshould loosely deep-equal\n\n${b}`;
  if (operator !== 'notDeepEqual') return `${a} ${operator} ${b}`;
  if (shown === render(expected, diff)) return `Expected "actual" not to be loosely deep-equal to:\n\n${clip(shown, 2 * limit)}`;
  return `Expected values not to be loosely deep-equal:\n\n${a}\n\nshould not loosely deep-equal\n\n${b}`;
}

/** Two errors always differ in their stacks, which would bury the difference that matters. */
function withoutStack(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  for (const key of ['message', 'cause'])
    if (key in error) Object.defineProperty(copy, key, { __proto__: null, value: error[key] });
  return copy;
}

/**
 * @param {{ actual: unknown, expected: unknown, operator: string, diff?: string }} failure
 * @param {string} [given] the caller's words, which replace the heading of a diff
 * @returns {string}
 */
exports.explain = (failure, given) => {
  const { actual, expected, operator } = failure;
  const bothErrors = actual instanceof Error && expected instanceof Error;
  const shown = bothErrors ? { ...failure, actual: withoutStack(actual), expected: withoutStack(expected) } : failure;
  if (operator in headings) return difference(shown, given);
  return given ?? (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual' ? sameness(shown) : sideBySide(shown));
};
