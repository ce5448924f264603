'use strict';

const { editsBetween } = require('../assert/diff');
const { checkString } = require('../errors/check');

const OPERATIONS = { '+': 1, '-': -1, ' ': 0 };

function itemsOf(value, name) {
  if (!Array.isArray(value)) return checkString(value, name).split('');
  return Array.from(value, (item, index) => checkString(item, `${name}[${index}]`));
}

/** @type {(actual: string | string[], expected: string | string[]) => [operation: number, item: string][]} */
exports.diff = function diff(actual, expected) {
  if (actual === expected) return [];
  const edits = editsBetween(itemsOf(actual, 'actual'), itemsOf(expected, 'expected'), Object.is);
  return edits.map(({ sign, line }) => [OPERATIONS[sign], line]);
};
