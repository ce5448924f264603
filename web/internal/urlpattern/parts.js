'use strict';

// https://urlpattern.spec.whatwg.org/#parsing-pattern-strings

const { tokenize } = require('./tokens');

/** @typedef {{ prefix: string, segment: string }} Syntax segment is the regexp of a bare name */

/**
 * @typedef {object} Part
 * @property {'fixed' | 'regexp' | 'segment' | 'full'} type
 * @property {string} value the fixed text, or the group's regexp
 * @property {'' | '?' | '*' | '+'} modifier
 * @property {string} name
 * @property {string} prefix
 * @property {string} suffix
 */

/** @type {(pattern: string, syntax: Syntax, encode: (text: string) => string) => Part[]} */
exports.parseParts = (pattern, syntax, encode) => {
  const tokens = tokenize(pattern);
  const parts = [];
  const names = new Set();
  let position = 0;
  let pending = '';
  let unnamed = 0;

  const take = (type) => (tokens[position].type === type ? tokens[position++].value : undefined);
  const takeCharacter = () => take('char') ?? take('escaped');
  const takeModifier = () => take('modifier') ?? take('asterisk') ?? '';
  const takeRegexp = (name) => take('regexp') ?? (!name && take('asterisk') ? '.*' : undefined);

  function takeText() {
    let text = '';
    for (let character = takeCharacter(); character; character = takeCharacter()) text += character;
    return text;
  }

  function expect(type) {
    if (take(type) === undefined) throw new TypeError(`Unexpected syntax at index ${tokens[position].index} of "${pattern}"`);
  }

  function addFixed(text, modifier) {
    if (text) parts.push({ type: 'fixed', value: encode(text), modifier, name: '', prefix: '', suffix: '' });
  }

  function flush() {
    addFixed(pending, '');
    pending = '';
  }

  function add(prefix, name, regexp, suffix, modifier) {
    if (!name && !regexp && !modifier) {
      pending += prefix;
      return;
    }
    flush();
    if (!name && !regexp) return addFixed(prefix, modifier);
    const value = regexp ?? syntax.segment;
    const type = value === syntax.segment ? 'segment' : value === '.*' ? 'full' : 'regexp';
    name ??= `${unnamed++}`;
    if (names.has(name)) throw new TypeError(`Two groups are named "${name}" in "${pattern}"`);
    names.add(name);
    parts.push({ type, value, modifier, name, prefix: prefix && encode(prefix), suffix: suffix && encode(suffix) });
  }

  while (position < tokens.length) {
    const character = take('char') ?? '';
    const name = take('name');
    const regexp = takeRegexp(name);
    if (name || regexp) {
      const isPrefix = character === syntax.prefix;
      if (!isPrefix) pending += character;
      add(isPrefix ? character : '', name, regexp, '', takeModifier());
      continue;
    }
    const fixed = character || take('escaped');
    if (fixed) {
      pending += fixed;
    } else if (take('open')) {
      const prefix = takeText();
      const innerName = take('name');
      const innerRegexp = takeRegexp(innerName);
      const suffix = takeText();
      expect('close');
      add(prefix, innerName, innerRegexp, suffix, takeModifier());
    } else {
      flush();
      expect('end');
    }
  }
  return parts;
};
