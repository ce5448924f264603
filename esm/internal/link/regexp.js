'use strict';

// Regular expressions with the flags v and d, as equivalent patterns without them.

const ANY = '[^]';
const ESCAPE = /\\(?:[pPu]\{[^}]*\}|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|x\w\w|c\w|.)/suy;
const CHARACTER = /./suy;

/** Reads a pattern from left to right. */
class Reader {
  at = 0;

  constructor(text) {
    this.text = text;
  }

  get done() {
    return this.at >= this.text.length;
  }

  sees(token) {
    return this.text.startsWith(token, this.at);
  }

  skips(token) {
    const seen = this.sees(token);
    if (seen) this.at += token.length;
    return seen;
  }

  /** Returns one character or escape. */
  take() {
    const pattern = this.sees('\\') ? ESCAPE : CHARACTER;
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (!found) throw new SyntaxError('unexpected end');
    this.at += found[0].length;
    return found[0];
  }
}

// A set is { inner, strings } if a plain class can hold its characters, and otherwise { pattern, strings }.
const charactersOf = (set) => set.pattern ?? `[${set.inner}]`;

function patternOf(set) {
  if (set.strings.length === 0) return charactersOf(set);
  const longestFirst = [...set.strings]
    .sort((a, b) => b.length - a.length)
    .map((parts) => parts.map((part) => `[${part}]`).join(''));
  const empty = longestFirst.at(-1) === '' ? [longestFirst.pop()] : [];
  return `(?:${[...longestFirst, charactersOf(set), ...empty].join('|')})`;
}

// The v flag wants more punctuation escaped than the u flag allows, and less.
function classCharacter(text) {
  const plain = /^\\?[^\w\s]$/.test(text) && text.length <= 2 && text.charCodeAt(text.length - 1) < 128;
  return plain ? `\\x${text.charCodeAt(text.length - 1).toString(16)}` : text;
}

function readStrings(reader) {
  const alternatives = [[]];
  while (!reader.skips('}')) {
    if (reader.skips('|')) alternatives.push([]);
    else alternatives.at(-1).push(classCharacter(reader.take()));
  }
  return {
    inner: alternatives.filter((parts) => parts.length === 1).join(''),
    strings: alternatives.filter((parts) => parts.length !== 1),
  };
}

function readOperand(reader) {
  if (reader.skips('[')) return readClass(reader);
  if (reader.skips('\\q{')) return readStrings(reader);
  let inner = classCharacter(reader.take());
  if (!reader.sees('--') && reader.skips('-')) inner += `-${classCharacter(reader.take())}`;
  return { inner, strings: [] };
}

function combine(left, right, keepShared) {
  const shared = (parts) => right.strings.some((other) => other.join('') === parts.join(''));
  return {
    pattern: `(?:(?${keepShared ? '=' : '!'}${charactersOf(right)})${charactersOf(left)})`,
    strings: left.strings.filter((parts) => shared(parts) === keepShared),
  };
}

function readClass(reader) {
  const negated = reader.skips('^');
  let set = { inner: '', strings: [] };
  while (!reader.skips(']')) {
    if (reader.skips('--')) set = combine(set, readOperand(reader), false);
    else if (reader.skips('&&')) set = combine(set, readOperand(reader), true);
    else set = unite(set, readOperand(reader));
  }
  if (!negated) return set;
  return { pattern: set.pattern ? `(?:(?!${set.pattern})${ANY})` : `[^${set.inner}]`, strings: [] };
}

function unite(left, right) {
  const strings = [...left.strings, ...right.strings];
  if (!left.pattern && !right.pattern) return { inner: left.inner + right.inner, strings };
  return { pattern: left.inner === '' ? charactersOf(right) : `(?:${charactersOf(left)}|${charactersOf(right)})`, strings };
}

function withoutSets(source) {
  const reader = new Reader(source);
  let pattern = '';
  while (!reader.done) pattern += reader.skips('[') ? patternOf(readClass(reader)) : reader.take();
  return pattern;
}

/** Returns a pattern in which each group first captures the rest of the input, which tells where it starts. */
function withStarts(source) {
  const reader = new Reader(source);
  const closers = [];
  const names = [undefined];
  let pattern = '';
  let inClass = false;
  while (!reader.done) {
    const opener = !inClass && /^\((?!\?)|^\(\?<([^=!][^>]*)>/.exec(source.slice(reader.at));
    const reference = !inClass && /^\\([1-9]\d*)/.exec(source.slice(reader.at));
    if (opener) {
      reader.skips(opener[0]);
      names.push(opener[1]);
      closers.push('))');
      pattern += `${opener[0]}(?=(${ANY}*))(?:`;
    } else if (reference) {
      reader.skips(reference[0]);
      pattern += `\\${reference[1] * 2 - 1}`;
    } else {
      const token = reader.take();
      if (token === '[' || token === ']') inClass = token === '[';
      if (token === '(' && !inClass) closers.push(')');
      pattern += token === ')' && !inClass ? closers.pop() : token;
    }
  }
  return { pattern, names };
}

class NewerRegExp extends RegExp {
  #source;
  #flags;
  #locator;

  // split and matchAll make their copies through this.
  constructor(pattern, flags = pattern.flags) {
    const source = pattern instanceof RegExp ? pattern.source : `${pattern}`;
    super(flags.includes('v') ? withoutSets(source) : source, flags.replace('d', '').replace('v', 'u'));
    this.#source = source || '(?:)';
    this.#flags = [...flags].sort().join('');
  }

  get source() {
    return this.#source;
  }

  get flags() {
    return this.#flags;
  }

  get hasIndices() {
    return this.#flags.includes('d');
  }

  get unicodeSets() {
    return this.#flags.includes('v');
  }

  toString() {
    return `/${this.#source}/${this.#flags}`;
  }

  exec(input) {
    const match = super.exec(input);
    if (match && this.hasIndices) match.indices = this.#indicesOf(match);
    return match;
  }

  #indicesOf({ index, input, groups, 0: whole }) {
    if (!this.#locator) {
      const { pattern, names } = withStarts(super.source);
      this.#locator = { names, regexp: new RegExp(pattern, `${this.#flags.replace(/[dgy]/g, '').replace('v', 'u')}y`) };
    }
    const { regexp, names } = this.#locator;
    regexp.lastIndex = index;
    const found = names.length > 1 ? regexp.exec(input) : [];
    const indices = Object.assign([[index, index + whole.length]], { groups: groups && Object.create(null) });
    for (let group = 1; group < names.length; group++) {
      const text = found[group * 2 - 1];
      const start = input.length - found[group * 2]?.length;
      indices.push(text === undefined ? undefined : [start, start + text.length]);
      if (names[group]) indices.groups[names[group]] = indices[group];
    }
    return indices;
  }
}

/**
 * Stands for the RegExp constructor.
 * @param {string | RegExp} pattern
 * @param {string} flags
 * @returns {RegExp}
 */
exports.create = function create(pattern, flags) {
  try {
    return /[dv]/.test(flags) ? new NewerRegExp(pattern, flags) : new RegExp(pattern, flags);
  } catch (cause) {
    const source = pattern instanceof RegExp ? pattern.source : pattern;
    throw new SyntaxError(`Invalid regular expression: /${source}/${flags}: it has no equivalent that goja accepts`, { cause });
  }
};
