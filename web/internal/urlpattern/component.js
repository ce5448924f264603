'use strict';

// https://urlpattern.spec.whatwg.org/#converting-part-lists-to-regular-expressions

const { parseParts } = require('./parts');
const { characterAt, isNameCharacter } = require('./tokens');

const SYNTAX = {
  plain: { prefix: '', segment: '[^]+?' },
  hostname: { prefix: '', segment: '[^\\.]+?' },
  pathname: { prefix: '/', segment: '[^\\/]+?' },
};

const escapeRegexp = (text) => text.replace(/[.+*?^${}()[\]|/\\]/g, '\\$&');

/** @type {(text: string) => string} */
const escapePattern = (text) => text.replace(/[+*?:{}()\\]/g, '\\$&');

const isNumbered = ({ name }) => /^\d/.test(name);
const continuesName = (text) => isNameCharacter(characterAt(text, 0), false);

function sourceOf({ type, value, modifier, ...part }) {
  if (type === 'fixed') return modifier ? `(?:${escapeRegexp(value)})${modifier}` : escapeRegexp(value);
  const [prefix, suffix] = [escapeRegexp(part.prefix), escapeRegexp(part.suffix)];
  const repeats = modifier === '*' || modifier === '+';
  if (!prefix && !suffix) return repeats ? `((?:${value})${modifier})` : `(${value})${modifier}`;
  if (!repeats) return `(?:${prefix}(${value})${suffix})${modifier}`;
  return `(?:${prefix}((?:${value})(?:${suffix}${prefix}(?:${value}))*)${suffix})${modifier === '*' ? '?' : ''}`;
}

/** Reports whether a group would be read differently, or run into a neighbour, without braces. */
function needsBraces(part, previous, next, syntax) {
  if (part.suffix || (part.prefix && part.prefix !== syntax.prefix)) return true;
  if (!isNumbered(part) && part.type === 'segment' && !part.modifier && next && !next.prefix && !next.suffix) {
    if (next.type === 'fixed' ? continuesName(next.value) : isNumbered(next)) return true;
  }
  return !part.prefix && previous?.type === 'fixed' && previous.value.at(-1) === syntax.prefix;
}

function textOf(part, previous, next, syntax) {
  const { type, value, modifier, name, prefix, suffix } = part;
  if (type === 'fixed') return modifier ? `{${escapePattern(value)}}${modifier}` : escapePattern(value);
  const named = !isNumbered(part);
  const braced = needsBraces(part, previous, next, syntax);
  let text = escapePattern(prefix) + (named ? `:${name}` : '');
  if (type === 'segment' && named) text += continuesName(suffix) ? '\\' : '';
  else if (type === 'full' && !named && (!previous || previous.type === 'fixed' || previous.modifier || braced || prefix))
    text += '*';
  else text += `(${value})`;
  text += escapePattern(suffix);
  return (braced ? `{${text}}` : text) + modifier;
}

/** The pattern for one part of a URL. */
class Component {
  #names;
  #regexp;

  /**
   * @param {string} pattern
   * @param {(text: string) => string} encode
   * @param {import('./parts').Syntax} syntax
   */
  constructor(pattern, encode, syntax = SYNTAX.plain, ignoreCase = false) {
    const parts = parseParts(pattern, syntax, encode);
    this.pattern = parts.map((part, i) => textOf(part, parts[i - 1], parts[i + 1], syntax)).join('');
    this.hasRegExpGroups = parts.some(({ type }) => type === 'regexp');
    this.#names = parts.map(({ name }) => name).filter(Boolean);
    this.#regexp = new RegExp(`^${parts.map(sourceOf).join('')}$`, ignoreCase ? 'vi' : 'v');
  }

  /** @param {string} input */
  test(input) {
    return this.pattern === '*' || this.#regexp.test(input);
  }

  /** @type {(input: string) => { groups: Record<string, string | undefined>, input: string } | null} */
  exec(input) {
    if (this.pattern === '*') return { groups: { 0: input }, input };
    const match = this.#regexp.exec(input);
    return match && { groups: Object.fromEntries(this.#names.map((name, i) => [name, match[i + 1]])), input };
  }
}

const anything = new Component('*', String);

module.exports = { Component, SYNTAX, anything, escapePattern };
