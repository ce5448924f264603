'use strict';

const BRACES = /\{([^{}]*,[^{}]*)\}|\{(?:(-?\d+)\.\.(-?\d+)|([a-zA-Z])\.\.([a-zA-Z]))(?:\.\.(-?\d+))?\}/;
const LONGEST_SEQUENCE = 100000;
const CLASS = /^\[([!^]?)(\]?(?:\[:[a-z]+:\]|[^\]])*)\]/;
const NAMED_CLASSES = {
  __proto__: null,
  alnum: '\\p{L}\\p{Nl}\\p{Nd}',
  alpha: '\\p{L}\\p{Nl}',
  ascii: '\\x00-\\x7f',
  blank: '\\p{Zs}\\t',
  cntrl: '\\p{Cc}',
  digit: '\\p{Nd}',
  graph: '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}',
  lower: '\\p{Ll}',
  print: '\\P{C}',
  punct: '\\p{P}',
  space: '\\p{Z}\\t-\\r',
  upper: '\\p{Lu}',
  word: '\\p{L}\\p{Nl}\\p{Nd}\\p{Pc}',
  xdigit: 'A-Fa-f0-9',
};

function sequence(first, last, step, spell) {
  const stride = Math.abs(step) || 1;
  const length = Math.min(Math.floor(Math.abs(last - first) / stride) + 1, LONGEST_SEQUENCE);
  return Array.from({ length }, (_, i) => spell(first + i * stride * Math.sign(last - first)));
}

function choicesOf([, list, first, last, firstLetter, lastLetter, step]) {
  if (list) return list.split(',');
  if (firstLetter) return sequence(firstLetter.charCodeAt(0), lastLetter.charCodeAt(0), step, String.fromCharCode);
  const width = /^-?0\d/.test(first) || /^-?0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  return sequence(Number(first), Number(last), step, (n) =>
    n < 0 ? `-${String(-n).padStart(width - 1, '0')}` : String(n).padStart(width, '0'),
  );
}

/** @type {(pattern: string) => string[]} */
function expandBraces(pattern) {
  const found = BRACES.exec(pattern);
  if (!found) return [pattern];
  const after = pattern.slice(found.index + found[0].length);
  return choicesOf(found).flatMap((choice) => expandBraces(pattern.slice(0, found.index) + choice + after));
}

const literal = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

function classSource(negation, members) {
  const member = (character) => (character === '-' ? '\\-' : literal(character));
  const source = members.replace(/\[:([a-z]+):\]|(.)-(.)|./gs, (text, name, low, high) => {
    if (name) return NAMED_CLASSES[name] ?? '';
    return low === undefined ? member(text) : low <= high ? `${member(low)}-${member(high)}` : '';
  });
  return `[${negation && '^'}${source}]`;
}

/** Splits the group that starts the text, as in `+(a|@(b|c))`, into its choices and what follows it. */
function splitGroup(text) {
  if (!/^[?*+@!]\(/.test(text)) return undefined;
  const choices = [];
  for (let at = 2, start = 2, depth = 0; at < text.length; at++) {
    if (text[at] === '(' && '?*+@!'.includes(text[at - 1])) depth++;
    else if (text[at] === ')' && depth > 0) depth--;
    else if (text[at] === ')') return { choices: [...choices, text.slice(start, at)], rest: text.slice(at + 1) };
    else if (text[at] === '|' && depth === 0) {
      choices.push(text.slice(start, at));
      start = at + 1;
    }
  }
}

/** A negation looks ahead to the end of the name, so it needs the source of what follows the glob. */
function toRegExpSource(glob, following = '') {
  let source = '';
  for (let rest = glob; rest !== ''; ) {
    const group = splitGroup(rest);
    if (group) {
      const tail = toRegExpSource(group.rest, following);
      const any = `(?:${group.choices.map((choice) => toRegExpSource(choice, tail + following)).join('|')})`;
      if (rest[0] === '!') return `${source}(?!${any}${tail}${following}$).*${tail}`;
      return source + any + (rest[0] === '@' ? '' : rest[0]) + tail;
    }
    const [text, negation, members] = CLASS.exec(rest) ?? [];
    if (members) source += classSource(negation, members);
    else if (rest[0] === '*') source += source.endsWith('[^]*') ? '' : '[^]*';
    else source += rest[0] === '?' ? '.' : literal(rest[0]);
    rest = rest.slice(members ? text.length : 1);
  }
  return source;
}

/** @type {(glob: string) => (name: string) => boolean} */
function nameMatcher(glob) {
  const allowsDot = /^(?:\.|\[\.\]|[?*+@]\((?:[^)]*\|)?\.)/.test(glob);
  const expression = new RegExp(`^${toRegExpSource(glob)}$`, glob.includes('[:') ? 'su' : 's');
  return (name) => name !== '' && name !== '.' && name !== '..' && (allowsDot || name[0] !== '.') && expression.test(name);
}

const isLiteral = (glob) => !/[*?[(]/.test(glob);
const matchesName = (name, glob) => name === glob || (!isLiteral(glob) && nameMatcher(glob)(name));

function matchesSegments(names, globs) {
  if (globs.length === 0) return names.length === 0 || (names.length === 1 && names[0] === '');
  if (names.length === 0) return false;
  if (globs[0] !== '**') return matchesName(names[0], globs[0]) && matchesSegments(names.slice(1), globs.slice(1));
  if (globs.length === 1) return names.every((name) => name[0] !== '.');
  return matchesSegments(names, globs.slice(1)) || (names[0][0] !== '.' && matchesSegments(names.slice(1), globs));
}

/** @type {(path: string, pattern: string, segmentsOf: (path: string) => string[]) => boolean} */
const matches = (path, pattern, segmentsOf) =>
  expandBraces(pattern).some((glob) => matchesSegments(segmentsOf(path), segmentsOf(glob)));

module.exports = { expandBraces, isLiteral, matches, nameMatcher };
