'use strict';

const { coded } = require('../errors');
const native = require('./native');

function textOf(args) {
  if (args.length === 0) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "input" argument must be specified');
  return `${args[0]}`;
}

function invalid(message) {
  const { DOMException } = require('../web/exception');
  return new DOMException(message, 'InvalidCharacterError');
}

const recode = (text, from, to) => native.decode(native.encode(text, from), 0, Infinity, to);

/** @type {(input: string) => string} */
exports.btoa = function btoa(...args) {
  const text = textOf(args);
  if (/[\u0100-\uffff]/.test(text)) throw invalid('Invalid character');
  return recode(text, 'latin1', 'base64');
};

/** @type {(input: string) => string} */
exports.atob = function atob(...args) {
  let digits = textOf(args).replace(/[\t\n\f\r ]+/g, '');
  if (digits.length % 4 === 0 && digits.endsWith('=')) digits = digits.slice(0, digits.endsWith('==') ? -2 : -1);
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalid('Invalid character');
  if (digits.length % 4 === 1) throw invalid('The string to be decoded is not correctly encoded.');
  return recode(digits, 'base64', 'latin1');
};
