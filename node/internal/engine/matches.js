'use strict';

// Loading this file turns on RegExp.$1 and its kin. Once exec is replaced, goja makes every match through it.

const { calledByCore } = require('./native');

const { prototype } = RegExp;
const { exec, [Symbol.split]: split } = prototype;
const { apply } = Reflect;

let last = { groups: [''], index: 0, input: '' };
let input = '';

const methods = {
  exec(text) {
    const match = apply(exec, this, [text]);
    // A core module may load, or run, between a script's match and its reading of the result.
    if (match !== null && !calledByCore()) {
      input = match.input;
      last = { groups: match.slice(), index: match.index, input };
    }
    return match;
  },

  // goja's general way searches the rest of the text from every position, which is quadratic.
  [Symbol.split](value, limit) {
    const plain = Object.getPrototypeOf(this) === prototype && this.exec === methods.exec;
    if (!plain || typeof value !== 'string' || value === '' || limit !== undefined) return apply(split, this, [value, limit]);
    const parts = [];
    let start = 0;
    for (const match of value.matchAll(new RegExp(this, `${this.flags.replaceAll('g', '').replaceAll('y', '')}g`))) {
      const end = match.index + match[0].length;
      if (end === start || match.index === value.length) continue;
      parts.push(value.slice(start, match.index), ...match.slice(1));
      start = end;
    }
    parts.push(value.slice(start));
    return parts;
  },
};
for (const key of Reflect.ownKeys(methods)) Reflect.defineProperty(prototype, key, { value: methods[key] });

function defineStatic(names, get, set = () => {}) {
  for (const name of names) Reflect.defineProperty(RegExp, name, { get, set, configurable: true });
}

defineStatic(
  ['input', '$_'],
  () => input,
  (value) => {
    input = `${value}`;
  },
);
defineStatic(['lastMatch', '$&'], () => last.groups[0]);
defineStatic(['lastParen', '$+'], () => (last.groups.length > 1 && last.groups.at(-1)) || '');
defineStatic(['leftContext', '$`'], () => last.input.slice(0, last.index));
defineStatic(['rightContext', "$'"], () => last.input.slice(last.index + last.groups[0].length));
for (let group = 1; group <= 9; group++) defineStatic([`$${group}`], () => last.groups[group] ?? '');
