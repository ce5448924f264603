'use strict';

// Punycode, from RFC 3492. Go's idna package converts only whole domains, and checks them.

const DIGITS = 'abcdefghijklmnopqrstuvwxyz0123456789';
const BASE = DIGITS.length;
const [LEAST_THRESHOLD, MOST_THRESHOLD] = [1, 26];
const [SKEW, FIRST_DAMPING, FIRST_BIAS] = [38, 700, 72];
const FIRST_NON_ASCII = 0x80;

function checked(number) {
  if (number >= 2 ** 31) throw new RangeError('Overflow: input needs wider integers to process');
  return number;
}

/** A digit below its place's threshold is the last of a number. */
const threshold = (place, bias) => Math.min(Math.max(BASE * place - bias, LEAST_THRESHOLD), MOST_THRESHOLD);

function nextBias(delta, count, isFirst) {
  const span = BASE - LEAST_THRESHOLD;
  let rest = Math.floor(delta / (isFirst ? FIRST_DAMPING : 2));
  rest += Math.floor(rest / count);
  let bias = 0;
  for (; rest > (span * MOST_THRESHOLD) / 2; bias += BASE) rest = Math.floor(rest / span);
  return bias + Math.floor(((span + 1) * rest) / (rest + SKEW));
}

function spell(number, bias) {
  let text = '';
  for (let rest = number, place = 1; ; place++) {
    const least = threshold(place, bias);
    if (rest < least) return text + DIGITS[rest];
    text += DIGITS[least + ((rest - least) % (BASE - least))];
    rest = Math.floor((rest - least) / (BASE - least));
  }
}

const ucs2 = {
  /** @type {(text: string) => number[]} */
  decode: (text) => Array.from(text, (character) => character.codePointAt(0)),
  /** @type {(points: number[]) => string} */
  encode: (points) => Array.from(points, (point) => String.fromCodePoint(point)).join(''),
};

/** @type {(text: string) => string} */
function encode(text) {
  const points = ucs2.decode(text);
  const ascii = points.filter((point) => point < FIRST_NON_ASCII);
  const others = [...new Set(points.filter((point) => point >= FIRST_NON_ASCII))].sort((a, b) => a - b);
  let output = ascii.length > 0 ? `${ucs2.encode(ascii)}-` : '';
  let [placed, reached, delta, bias] = [ascii.length, FIRST_NON_ASCII, 0, FIRST_BIAS];
  for (const wanted of others) {
    delta += (wanted - reached) * (placed + 1);
    for (const point of points) {
      if (point < wanted) delta++;
      if (point !== wanted) continue;
      output += spell(checked(delta), bias);
      bias = nextBias(delta, placed + 1, placed === ascii.length);
      placed++;
      delta = 0;
    }
    delta++;
    reached = wanted + 1;
  }
  return output;
}

/** @type {(text: string) => string} */
function decode(text) {
  const asciiEnd = Math.max(text.lastIndexOf('-'), 0);
  const points = ucs2.decode(text.slice(0, asciiEnd));
  if (points.some((point) => point >= FIRST_NON_ASCII)) throw new RangeError('Illegal input >= 0x80 (not a basic code point)');
  let [point, position, bias] = [FIRST_NON_ASCII, 0, FIRST_BIAS];
  for (let at = asciiEnd > 0 ? asciiEnd + 1 : 0; at < text.length; ) {
    const start = position;
    for (let weight = 1, place = 1; ; place++) {
      const digit = text.charCodeAt(at) < FIRST_NON_ASCII ? DIGITS.indexOf(text[at++].toLowerCase()) : -1;
      if (digit < 0) throw new RangeError('Invalid input');
      position = checked(position + digit * weight);
      const least = threshold(place, bias);
      if (digit < least) break;
      weight = checked(weight * (BASE - least));
    }
    const count = points.length + 1;
    bias = nextBias(position - start, count, start === 0);
    point = checked(point + Math.floor(position / count));
    position %= count;
    points.splice(position++, 0, point);
  }
  return ucs2.encode(points);
}

/** Converts each label of a domain, or of an email address's domain. */
function mapLabels(text, convert) {
  const parts = text.split('@', 2);
  const labels = parts.pop().split(/[.\u3002\uff0e\uff61]/);
  return [...parts, labels.map(convert).join('.')].join('@');
}

module.exports = {
  // The release of Punycode.js whose API Node has.
  version: '2.1.0',
  ucs2,
  decode,
  encode,
  /** @type {(domain: string) => string} */
  toASCII: (domain) => mapLabels(domain, (label) => (/[\x80-\uffff]/.test(label) ? `xn--${encode(label)}` : label)),
  /** @type {(domain: string) => string} */
  toUnicode: (domain) => mapLabels(domain, (label) => (label.startsWith('xn--') ? decode(label.slice(4).toLowerCase()) : label)),
};
