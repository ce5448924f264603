// Seeded choices, in integer arithmetic that every engine does alike.
'use strict';

// A Lehmer generator, whose products are exact in a double.
const MULTIPLIER = 48271;
const MODULUS = 2147483647;
let state = 1;

/** @param {number} number starts the sequence of choices that belongs to this case */
function seed(number) {
  let x = Math.imul(number + 1, 0x9e3779b1 | 0);
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b | 0);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35 | 0);
  state = (((x ^ (x >>> 16)) >>> 0) % (MODULUS - 1)) + 1;
}

/** @type {(limit: number) => number} */
function below(limit) {
  state = (state * MULTIPLIER) % MODULUS;
  return state % limit;
}

/** @type {<T>(list: T[]) => T} */
const pick = (list) => list[below(list.length)];

module.exports = { seed, below, pick };
