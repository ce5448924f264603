'use strict';

// https://urlpattern.spec.whatwg.org/#tokenizing

/**
 * @typedef {object} Token
 * @property {'open' | 'close' | 'regexp' | 'name' | 'char' | 'escaped' | 'modifier' | 'asterisk' | 'end' | 'invalid'} type
 * @property {number} index where it starts
 * @property {string} value
 */

const PUNCTUATION = { __proto__: null, '*': 'asterisk', '+': 'modifier', '?': 'modifier', '{': 'open', '}': 'close' };

/** @type {(text: string, index: number) => string} */
const characterAt = (text, index) => (index < text.length ? String.fromCodePoint(text.codePointAt(index)) : '');

/** @type {(character: string, first: boolean) => boolean} */
function isNameCharacter(character, first) {
  if (character < '\x80') return (first ? /[A-Za-z_$]/ : /[\w$]/).test(character);
  return (first ? /\p{ID_Start}/u : /[\p{ID_Continue}\u200c\u200d]/u).test(character);
}

function nameAt(text, start) {
  let name = '';
  for (const character of text.slice(start)) {
    if (!isNameCharacter(character, name === '')) break;
    name += character;
  }
  return name;
}

/** Returns what lies before the closing parenthesis, or '' unless that is ASCII and captures nothing by number. */
function regexpAt(text, start) {
  if (text[start] === '?') return '';
  for (let i = start, depth = 1; i < text.length; i++) {
    const character = text[i];
    if (character === '\\') i++;
    if (text[i] >= '\x80') break;
    if (character === ')' && --depth === 0) return text.slice(start, i);
    if (character !== '(') continue;
    if (text[i + 1] !== '?') break;
    depth++;
  }
  return '';
}

/** @type {(text: string) => Token[]} */
function tokenize(text) {
  const tokens = [];
  for (let index = 0; index < text.length; ) {
    const character = characterAt(text, index);
    let [type, value, marks] = [PUNCTUATION[character] ?? 'char', character, 0];
    if (character === '\\') [type, value, marks] = ['escaped', characterAt(text, index + 1), 1];
    else if (character === ':') [type, value, marks] = ['name', nameAt(text, index + 1), 1];
    else if (character === '(') [type, value, marks] = ['regexp', regexpAt(text, index + 1), 2];
    if (value === '') [type, value, marks] = ['invalid', character, 0];
    tokens.push({ type, index, value });
    index += value.length + marks;
  }
  tokens.push({ type: 'end', index: text.length, value: '' });
  return tokens;
}

module.exports = { characterAt, isNameCharacter, tokenize };
