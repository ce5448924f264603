// Case N is a pattern, a subject and an operation, the same on every engine.
// `node cases.js FIRST COUNT` prints one line of results for each.
'use strict';

const { character, drawPattern } = require('./patterns.js');
const { seed, below, pick } = require('./random.js');

// By the depth to which loops nest, since backtracking takes a time that is exponential in both.
const LONGEST_SUBJECT = [24, 14, 8, 5, 3];
const TEMPLATES = ['', '-', '\xe9', '[$&]', '$1', '$2$1', "$`|$'", '$$1', '$0$00$01', '$10$99', '<$<a>$<name>>', '$<', '$<z>$', '$<\u03c0>\u{1f600}'];
const LIMITS = [undefined, undefined, undefined, 0, 1, 2, 3, -1, 2 ** 32 + 1];
const OPERATIONS = 'exec exec exec execThrice test match matchAll replace replace replaceWith replaceAll split split search describe'.split(' ');

function noise() {
  let text = '';
  for (let n = below(3); n > 0; n--) text += character();
  return text;
}

function drawCase(number) {
  seed(number);
  const { source, flags, sample, loopDepth } = drawPattern();
  let text = (below(2) ? noise() : '') + sample;
  if (below(2)) text += noise();
  if (below(3) === 0) text += sample;
  if (below(6) === 0) {
    const at = below(text.length + 1);
    text = text.slice(0, at) + noise() + text.slice(at + 1);
  }
  text = text.slice(0, LONGEST_SUBJECT[loopDepth]);
  const operation = pick(OPERATIONS);
  const needsGlobal = (operation === 'matchAll' || operation === 'replaceAll') && !flags.includes('g') && below(10) > 0;
  // V8 looks for a match that ends in $ near the end only, and reckons one unit for a class of astral characters.
  // An alternative that never matches turns that off.
  const misjudged = source.includes('$') && source.includes('[') && (flags.includes('u') || flags.includes('v')) && [...text].length < text.length;
  return {
    source: misjudged ? `${source}|[]` : source,
    flags: needsGlobal ? `${flags}g` : flags,
    text,
    // An engine may keep a joined string, or a part of a wide one, in another form.
    form: pick(['plain', 'plain', 'joined', 'sliced']),
    lastIndex: below(3) ? 0 : below(text.length + 3) - 1,
    operation,
    argument: operation === 'split' ? pick(LIMITS) : pick(TEMPLATES),
  };
}

function subjectOf({ text, form }) {
  if (form === 'joined') return text.slice(0, text.length >> 1) + text.slice(text.length >> 1);
  return form === 'sliced' ? `\u4e2d${text}`.slice(1) : text;
}

/** Lists what JSON would leave out of a match. */
function detail(match) {
  if (match === null || match.index === undefined) return match;
  const { indices } = match;
  return [match, match.index, match.input, entries(match.groups), indices, indices && entries(indices.groups)];
}

const entries = (groups) => groups && Object.entries(groups);

const operations = {
  exec: (regexp, subject) => detail(regexp.exec(subject)),
  execThrice: (regexp, subject) => [0, 1, 2].map(() => [detail(regexp.exec(subject)), regexp.lastIndex]),
  test: (regexp, subject) => regexp.test(subject),
  match: (regexp, subject) => detail(subject.match(regexp)),
  matchAll: (regexp, subject) => Array.from(subject.matchAll(regexp), detail),
  replace: (regexp, subject, template) => subject.replace(regexp, template),
  replaceAll: (regexp, subject, template) => subject.replaceAll(regexp, template),
  replaceWith(regexp, subject, text) {
    const calls = [];
    const replaced = subject.replace(regexp, (...values) => {
      calls.push(values.map((value) => (typeof value === 'object' ? entries(value) : value)));
      return text;
    });
    return [replaced, calls];
  },
  split: (regexp, subject, limit) => subject.split(regexp, limit),
  search: (regexp, subject) => subject.search(regexp),
  describe: (regexp) => [regexp.source, regexp.flags, String(regexp), String(new RegExp(regexp)), new RegExp(regexp.source, regexp.flags).source],
};

/** JSON in ASCII, in which undefined differs from null. */
function show(value) {
  const json = JSON.stringify(value, (_, part) => (part === undefined ? '(undefined)' : part));
  let ascii = '';
  let copied = 0;
  for (let i = 0, end = json.length; i < end; i++) {
    const unit = json.charCodeAt(i);
    if (unit < 127) continue;
    ascii += `${json.slice(copied, i)}\\u${unit.toString(16).padStart(4, '0')}`;
    copied = i + 1;
  }
  return ascii + json.slice(copied);
}

const RESET = /(r)(e)set/;

function result(number) {
  const drawn = drawCase(number);
  // RegExp.$1 and its kin must not depend on the case before.
  RESET.test('<reset>');
  try {
    const regexp = new RegExp(drawn.source, drawn.flags);
    regexp.lastIndex = drawn.lastIndex;
    const value = operations[drawn.operation](regexp, subjectOf(drawn), drawn.argument);
    const { input, leftContext, lastMatch, rightContext, lastParen, $1, $2, $3 } = RegExp;
    return show([value, regexp.lastIndex, [input, leftContext, lastMatch, rightContext, lastParen, $1, $2, $3]]);
  } catch (error) {
    return show(`${error.name}: ${error.message}`);
  }
}

/** @type {(first: number, count: number) => string} one line for each case */
function results(first, count) {
  return Array.from({ length: count }, (_, i) => result(first + i)).join('\n');
}

/** @type {(number: number) => string} */
const describe = (number) => show(drawCase(number));

module.exports = { results, describe };

if (require.main === module) console.log(results(Number(process.argv[2]), Number(process.argv[3])));
