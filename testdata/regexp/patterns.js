// Draws a pattern together with a text that it is likely to match.
'use strict';

const { below, pick } = require('./random.js');

/** @typedef {[source: string, sample: string]} Piece */

const words = (text) => text.split(' ');
/** Each entry is a source, then the texts to try on it, parted by spaces. */
const table = (...entries) => entries.map(words);
const piece = (entry) => [entry[0], entry[1 + below(entry.length - 1)]];

// Few letters, so that pieces overlap and the matcher has to backtrack.
const ASCII = [...'aaaaabbbbccABksKSi01_ ,'];
const WIDE = [...'\n\n\r\u2028\xa0\xe9\xc9\xdf\xb5\xff\u017f\u212a\u0130\u0131\u03c3\u03c2\u4e2d\u{1f600}\u{1f601}\u{10400}\u{10428}', '\ud83d', '\ude00'];
// Characters that one of the two ways to ignore case makes equal, or nearly does.
const FOLDS = words(
  'aA bB cC kK\u212a sS\u017f iI\u0130\u0131 \xe9\xc9 \xdf\u1e9e \xb5\u039c\u03bc \xff\u0178 \xe5\xc5\u212b \u03c3\u03c2\u03a3 ' +
    '\u01c4\u01c5\u01c6 \u03b8\u03d1\u03f4\u0398 \u0390\u1fd3 \u1f80\u1f88 \ufb05\ufb06 \u13a0\uab70 \u{10400}\u{10428}',
).map((group) => [...group]);
const foldsOf = new Map(FOLDS.flatMap((group) => group.map((character) => [character, group])));

const ESCAPES = table(
  '\\d 0 1', '\\D a \u0663', '\\w a b _ \u017f \u212a', '\\w a b', '\\W , \u017f \u212a \u{1f600}', '\\s \n \t \xa0 \ufeff \u180e', '\\S a \u{1f600}',
  '\\n \n', '\\r \r', '\\t \t', '\\v \v', '\\f \f', '\\0 \0', '\\cJ \n', '\\cj \n', '\\x61 a A', '\\xe9 \xe9 \xc9', '\\u0062 b', '\\u212a k \u212a',
  '\\ud83d \ud83d \u{1f600}', '\\ude00 \ude00 \u{1f600}', '\\ud83d\\ude00 \u{1f600}', '\\. .', '\\/ /', '/ /', '\\\\ \\', '\\] ]', '\\$ $', '\\( (',
);
const UNICODE_ESCAPES = table(
  '\\u{61} a', '\\u{1f600} \u{1f600}', '\\u{d83d} \ud83d', '\\u{0010400} \u{10400} \u{10428}', '\\p{L} a \u4e2d \u{10400}', '\\p{Lu} A a \xc9',
  '\\P{Lu} a A 1', '\\p{Ll} a A \xdf', '\\P{Ll} a A', '\\p{Lt} \u01c5 \u01c6', '\\P{L} 1 \ud83d', '\\p{gc=Nd} 1 \u0663', '\\p{Script=Greek} \u03c3 \xb5',
  '\\p{sc=Han} \u4e2d', '\\p{scx=Latn} a \u212a', '\\p{ASCII} a \u017f', '\\P{ASCII} \xe9 k', '\\p{Any} a \ude00', '\\p{Assigned} a \uffff', '\\p{Cs} \ud83d',
  '\\p{Emoji} 1 \u{1f600}', '\\p{White_Space} \n \x85', '\\p{ID_Start} a \xb5', '\\p{Lowercase} a A',
);
const ANNEX_B = table(
  '] ]', '{ {', '} }', 'a{,2} a{,2}', 'a{1 a{1', '\\c \\c', '\\c1 \\c1', '\\8 8', '\\07 \x07', '\\141 a', '\\400 \x200', '\\18 \x018', '\\08 \x008', '\\xg xg',
  '\\u12 u12', '\\u{2} uu', '\\p{L} p{L}', '\\k k', '\\a a', '\\- -', '\\\xe9 \xe9', '\\\n \n', '(?=a)* a', '(?=(a))+ a', '(?!a){2} b', '(?=(b))? b',
);
const RANGES = table(
  'a-c a b C', 'a-z k s \u017f \u212a', 'A-Z K a \u0131', '0-9 0 1', 'Z-a _ z A', '\\0-\\x7f a \u017f', '\xc0-\xff \xe9 \u0178 \u212b', '\u0391-\u03a9 \u03c2 \xb5',
  '\\ud800-\\udbff \ud83d \u{1f600}', '\\udc00-\\udfff \ude00 \u{1f600}', '\\x80-\\uffff \xe9 \u{1f600}', '\\b \b', '\\- -',
);
const ASTRAL_RANGES = table('\u{1f600}-\u{1f64f} \u{1f601}', '\\u{10400}-\\u{10427} \u{10400} \u{10428}', '\\ud83d\\ude00-\\ud83d\\ude01 \u{1f601}');
const ANNEX_B_MEMBERS = table('\\d-a - 1', 'a-\\w - b', '- -', '[ [', '\\c_ \x1f', '\\c1 \x11', '\\c \\ c', '\\1 \x01', '\\B B', '^ ^', '&& &');
const STRINGS = table(
  '\\q{ab} ab AB', '\\q{a|ab|abc} a ab abc', '\\q{} a', '\\q{b|} b', '\\q{a} a A', '\\q{ba|AB} ab ba', '\\q{\u{1f600}a|k} \u{1f600}a \u212a', '\\q{ss|\xdf} \u017fS \u1e9e',
  '\\p{Emoji_Keycap_Sequence} 1\ufe0f\u20e3', '\\& &',
);
// With i, V8 does not fold a lone letter in \q{} as it folds the rest of the class.
const FOLDED_STRINGS = table(
  '\\q{ab} ab AB', '\\q{1|ab|abc} 1 Ab abC', '\\q{} a', '\\q{ba|AB|} ab bA', '\\q{\u{1f600}a|kk} \u{1f600}A \u212aK', '\\q{ss|\xdfa} \u017fS \u1e9eA',
);
// These sets are large, and so are drawn seldom.
const EMOJI = table('\\p{RGI_Emoji} \u{1f44d}\u{1f3fd} \u{1f600}', '\\p{Basic_Emoji} \u{1f600} \xa9\ufe0f', '\\p{RGI_Emoji_Flag_Sequence} \u{1f1eb}\u{1f1f7}');
const FAULTS = words(
  '( ) [ \\ * +? {1} a** a{2,1} ^* \\b+ (?<=a)* (?=a)+ (? (?a) (?< (?<>a) (?<1>a) (?<a (?<a>)(?<a>) (?<a\\u{0}>) \\k<z> \\k<a \\k \\9 [b-a] [\\d-a] (?i) (?ii:a) ' +
    '(?i-i:a) (?-:a) (?g:a) (?i--s:a) \\p \\p{ \\p{Foo} \\p{lu} \\p{sc=} \\P{RGI_Emoji} \\u{110000} \\u{ \\u1 \\x1 \\c \\00 \\- \\a { } ] [a&&&b] [a--] [ab&&c] ' +
    '[a&&b--c] [a-c--b] [(] [a!!b] [^\\q{ab}] [\\q{a] [\\q] [[a] [\\1] [\\c] [\\k] [\\B]',
);
const BAD_FLAGS = words('gg uv x G ii dd');
const NAMES = ['a', 'b', 'name', '$', '\u03c0', '\u{1d49c}', '__proto__'];
const MODIFIERS = words('m -m s -s ms m-s s-m -ms m-');
const CASE_MODIFIERS = words('i i -i -i i-s ms-i ims i-');
/** A quantifier, with the fewest and most copies of the sample to give it. */
const QUANTIFIERS = [
  ['*', 0, 3], ['*', 0, 2], ['+', 1, 3], ['+', 1, 2], ['?', 0, 1], ['?', 0, 1], ['{0}', 0, 0], ['{1}', 1, 1], ['{2}', 2, 2], ['{0,2}', 0, 3], ['{1,3}', 1, 4],
  ['{2,}', 2, 3], ['{2,3}', 2, 3], ['{0,40}', 0, 3], ['{1,99999999999}', 1, 2],
];

// What is known of the pattern that is being drawn.
let unicode, sets, ignoreCase, wide, captures, names, loopDepth;

/** @returns {string} a character of the kind that this case uses */
function character() {
  if (!wide || below(3) > 0) return pick(ASCII);
  return ignoreCase && below(2) ? pick(pick(FOLDS)) : pick(WIDE);
}

function literal() {
  const source = character();
  return [source, ignoreCase && foldsOf.has(source) ? pick(foldsOf.get(source)) : source];
}

function escaped() {
  const drawn = piece(pick(unicode && below(3) === 0 ? UNICODE_ESCAPES : ESCAPES));
  // With i and v, V8 folds every property but this one.
  return sets && ignoreCase && drawn[0].endsWith('{ASCII}') ? literal() : drawn;
}

function setOperand(depth) {
  const roll = below(8);
  if (roll < 3 && depth < 2) return characterClass(depth + 1);
  if (roll < 5) return piece(pick(ignoreCase ? FOLDED_STRINGS : STRINGS));
  return roll < 7 ? escaped() : literal();
}

function classMember(depth) {
  const roll = below(10);
  if (roll < 4) return literal();
  if (roll < 6) return piece(pick(RANGES));
  if (sets && roll < 9) return setOperand(depth);
  return roll < 9 ? escaped() : piece(pick(unicode ? ASTRAL_RANGES : ANNEX_B_MEMBERS));
}

function characterClass(depth) {
  const negated = below(4) === 0;
  const operator = sets && below(3) === 0 ? pick(['--', '&&']) : '';
  const members = [];
  for (let n = operator ? 2 + (below(4) === 0 ? 1 : 0) : below(20) && 1 + below(3); n > 0; n--) {
    members.push(operator ? setOperand(depth) : classMember(depth));
  }
  const sample = members.length === 0 || (negated && below(3)) ? character() : pick(members)[1];
  return [`[${negated ? '^' : ''}${members.map((member) => member[0]).join(operator)}]`, sample];
}

function group(depth) {
  const roll = below(10);
  if (roll < 4) {
    const [source, sample] = disjunction(depth + 1);
    return [`(?${roll === 0 ? pick(MODIFIERS) : ''}:${source})`, sample];
  }
  const capture = { number: captures.length + 1, name: roll < 7 ? pick(NAMES) : '', sample: '' };
  if (names.includes(capture.name)) capture.name = '';
  if (capture.name) names = [...names, capture.name];
  captures.push(capture);
  const [source, sample] = disjunction(depth + 1);
  capture.sample = sample;
  const spelling = capture.name === 'a' && below(8) === 0 ? '\\u0061' : capture.name;
  return [spelling ? `(?<${spelling}>${source})` : `(${source})`, sample];
}

function backreference() {
  if (captures.length === 0) return !unicode && below(4) === 0 ? ['\\1', ''] : literal();
  const { number, name, sample } = pick(captures);
  const text = ignoreCase && foldsOf.has(sample) ? pick(foldsOf.get(sample)) : sample;
  return [name && below(3) ? `\\k<${name}>` : `\\${number}`, text];
}

function atom(depth) {
  const roll = below(20);
  if (roll < 6) return depth < 2 || (depth < 3 && roll < 2) ? group(depth) : literal();
  if (roll < 11) return literal();
  if (roll < 14) return characterClass(0);
  if (roll < 16) return escaped();
  if (roll < 17) return ['.', character()];
  if (roll < 19) return backreference();
  if (!unicode) return piece(pick(ANNEX_B));
  return sets && below(25) === 0 ? piece(pick(EMOJI)) : escaped();
}

function term(depth) {
  const roll = below(20);
  if (roll === 0) return [pick(['^', '$', '\\b', '\\B']), ''];
  if (roll < 3 && depth < 3) {
    const kind = pick(['=', '!', '<=', '<=', '<!']);
    const [source, sample] = disjunction(depth + 1);
    return [`(?${kind}${source})`, kind.endsWith('=') === below(5) > 0 ? sample : ''];
  }
  if (below(5) > 1) return atom(depth);
  const [quantifier, fewest, most] = pick(QUANTIFIERS);
  const deepestBefore = loopDepth;
  loopDepth = 0;
  const drawn = atom(depth);
  loopDepth = Math.max(deepestBefore, loopDepth + (most > 1 ? 1 : 0));
  if (drawn[0].startsWith('(?=') || drawn[0].startsWith('(?!')) return drawn;
  return [drawn[0] + quantifier + (below(4) ? '' : '?'), drawn[1].repeat(fewest + below(most - fewest + 1))];
}

function alternative(depth) {
  let source = '';
  let sample = '';
  for (let n = below(14) && 1 + below(depth ? 2 : 3); n > 0; n--) {
    const drawn = term(depth);
    source += drawn[0];
    sample += drawn[1];
  }
  return [source, sample];
}

/** @returns {Piece} */
function disjunction(depth) {
  const outerNames = names;
  let [source, sample] = alternative(depth);
  while (below(4) === 0) {
    // Another alternative may use the same names again.
    const taken = names;
    names = outerNames;
    const other = alternative(depth);
    names = names.concat(taken);
    source += `|${other[0]}`;
    if (below(2)) sample = other[1];
  }
  return [source, sample];
}

/** Plain characters, some of which ignore case or heed it. */
function mixedCases(depth) {
  let source = '';
  let sample = '';
  for (let n = 1 + below(3); n > 0; n--) {
    const nested = depth < 2 && below(2) === 0;
    const drawn = nested ? mixedCases(depth + 1) : literal();
    source += nested ? `(?${pick(CASE_MODIFIERS)}:${drawn[0]})` : drawn[0];
    sample += drawn[1];
  }
  return [source, sample];
}

// V8 lets the modifier i leak into and out of loops, alternatives and classes, so it goes only among plain characters.
function wholePattern() {
  if (below(25) > 0) return disjunction(0);
  ignoreCase = true;
  return mixedCases(0);
}

/** @returns {{source: string, flags: string, sample: string, loopDepth: number}} */
function drawPattern() {
  const mode = pick(['', '', 'u', 'v']);
  unicode = mode !== '';
  sets = mode === 'v';
  ignoreCase = below(3) === 0;
  wide = below(2) === 0;
  captures = [];
  names = [];
  loopDepth = 0;
  let flags = (below(7) ? '' : 'y') + (ignoreCase ? 'i' : '') + mode + (below(2) ? '' : 'g');
  for (const flag of ['m', 'd', 's']) if (below(4) === 0) flags += flag;
  let [source, sample] = wholePattern();
  if (below(10) === 0) source = `^${source}`;
  if (below(10) === 0) source += '$';
  if (below(12) === 0) {
    const at = pick([0, source.length, below(source.length + 1)]);
    source = source.slice(0, at) + pick(FAULTS) + source.slice(at);
  }
  if (below(200) === 0) flags += pick(BAD_FLAGS);
  return { source, flags, sample, loopDepth };
}

module.exports = { drawPattern, character };
