'use strict';

// Version 15 of V8's wire format, with Node's host objects for views.

const VERSION = 15;

const TAGS = Object.fromEntries(
  Object.entries({
    padding: '\0',
    version: '\xff',
    undefined: '_',
    null: '0',
    true: 'T',
    false: 'F',
    int32: 'I',
    uint32: 'U',
    double: 'N',
    bigint: 'Z',
    utf8: 'S',
    latin1: '"',
    utf16le: 'c',
    reference: '^',
    object: 'o',
    objectEnd: '{',
    dense: 'A',
    denseEnd: '$',
    hole: '-',
    sparse: 'a',
    sparseEnd: '@',
    date: 'D',
    boxedTrue: 'y',
    boxedFalse: 'x',
    boxedNumber: 'n',
    boxedBigint: 'z',
    boxedString: 's',
    regexp: 'R',
    map: ';',
    mapEnd: ':',
    set: "'",
    setEnd: ',',
    arrayBuffer: 'B',
    view: '\\',
    error: 'r',
    message: 'm',
    stack: 's',
    cause: 'c',
    errorEnd: '.',
  }).map(([name, character]) => [name, character.charCodeAt(0)]),
);

/** A class's letter follows the tag of an error. */
const ERROR_CLASSES = { E: EvalError, R: RangeError, F: ReferenceError, S: SyntaxError, T: TypeError, U: URIError };

/** Each flag's bit is its position. */
const REGEXP_FLAGS = [...'gimyusldv'];

/** Each kind's number is its position. */
const VIEWS = `Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array
  DataView Buffer BigInt64Array BigUint64Array Float16Array`.split(/\s+/);

module.exports = { ERROR_CLASSES, REGEXP_FLAGS, TAGS, VERSION, VIEWS };
