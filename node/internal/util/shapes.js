'use strict';

// What each kind of object looks like, apart from its properties.

const { endOfHole, namedKeys, preview, promiseState } = require('./native');
const types = require('./types');
const { counted, showPrimitive } = require('./primitives');
const { arrange, title } = require('./layout');

/**
 * @typedef {object} Subject
 * @property {object} value
 * @property {string} kind
 * @property {string | null} className null if the object has no prototype
 * @property {string} tag its Symbol.toStringTag, if that adds anything
 * @property {number} level
 *
 * @typedef {object} Shape
 * @property {string} label what precedes the braces, and stands alone if they would be empty
 * @property {string} open
 * @property {string} close
 * @property {(string | symbol)[]} keys
 * @property {() => string[]} [contents] the entries that come before the properties
 * @property {ArrayLike<unknown>} [list] set if the entries may be set in columns
 * @property {string} [style] the label's, when it stands alone
 */

const { propertyIsEnumerable } = Object.prototype;
const TypedArray = Object.getPrototypeOf(Uint8Array);
const regExpFlags = {
  d: 'hasIndices',
  g: 'global',
  i: 'ignoreCase',
  m: 'multiline',
  s: 'dotAll',
  u: 'unicode',
  v: 'unicodeSets',
  y: 'sticky',
};
const slot = (Class, key, value) => Reflect.get(Class.prototype, key, value);
const limitOf = (view) => Math.max(0, view.options.maxArrayLength ?? Infinity);
const moreItems = (count) => (count > 0 ? [`... ${counted(count, 'more item')}`] : []);

function keysOf(view, value, isList) {
  const { showHidden } = view.options;
  const symbols = Object.getOwnPropertySymbols(value);
  let names;
  if (isList) names = namedKeys(value, showHidden);
  else names = showHidden ? Object.getOwnPropertyNames(value) : Object.keys(value);
  if (symbols.length === 0) return names;
  return names.concat(showHidden ? symbols : symbols.filter((symbol) => propertyIsEnumerable.call(value, symbol)));
}

const braced = (name, keys, contents) => ({ label: '', open: name ? `${name} {` : '{', close: '}', keys, contents });
const labelled = (label, keys, style) => ({ label, open: '{', close: '}', keys, style });

function firstOf(view, items, size, show) {
  const limit = limitOf(view);
  const entries = [];
  for (const item of items) {
    if (entries.length >= limit) break;
    entries.push(show(item));
  }
  return entries.concat(moreItems(size - entries.length));
}

/** An option for assert: a Map from long lists to the index at which each is worth showing. */
const FOCUS = Symbol('focus');
const LONG_LIST = 10000;

/** Under FOCUS, returns the head of a long list and the stretch that matters. */
function excerpt(view, list, length, show) {
  const focus = view.options[FOCUS];
  if (!focus || length <= LONG_LIST) return undefined;
  const [context, size] = [10, 200];
  const range = (from, to) => Array.from({ length: to - from }, (_, i) => show(from + i));
  const start = Math.max((focus.get(list) ?? 0) - context, context);
  const end = Math.min(start + size, length);
  return [...range(0, context), ...moreItems(start - context), ...range(start, end), ...moreItems(length - end)];
}

function elements(view, { value, level }) {
  const part = excerpt(view, value, value.length, (index) => {
    const descriptor = Object.getOwnPropertyDescriptor(value, index);
    return descriptor ? view.member(descriptor, value, level, 2) : '<1 empty item>';
  });
  if (part) return part;
  const limit = limitOf(view);
  const entries = [];
  let present;
  let index = 0;
  while (index < value.length && entries.length < limit) {
    const descriptor = Object.getOwnPropertyDescriptor(value, index);
    if (descriptor) {
      entries.push(view.member(descriptor, value, level, 2));
      index++;
    } else {
      let end = endOfHole(value, index);
      if (end === undefined) {
        present ??= Object.keys(value).map(Number);
        end = present.find((key) => key > index && key < value.length && Number.isInteger(key)) ?? value.length;
      }
      entries.push(view.stylize(`<${counted(end - index, 'empty item')}>`, 'undefined'));
      index = end;
    }
  }
  return entries.concat(moreItems(value.length - index));
}

function array(view, subject) {
  const { value, className, tag } = subject;
  const open = className === 'Array' && !tag ? '[' : `${title(subject, 'Array', `(${value.length})`)} [`;
  const contents = value.length > 0 ? () => elements(view, subject) : undefined;
  return { label: '', open, close: ']', keys: keysOf(view, value, true), contents, list: value };
}

function typedArray(view, subject) {
  const { value, level } = subject;
  const length = slot(TypedArray, 'length', value);
  const contents = () => {
    const entries =
      excerpt(view, value, length, (index) => showPrimitive(view, value[index])) ??
      firstOf(view, TypedArray.prototype.values.call(value), length, (item) => showPrimitive(view, item));
    if (!view.options.showHidden) return entries;
    const sizes = slots(view, subject, ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset']);
    view.hidesBytes = true;
    const buffer = view.nested(value.buffer, level);
    view.hidesBytes = false;
    return [...entries, ...sizes, `${view.stylize('[buffer]', 'string')}: ${buffer}`];
  };
  return {
    label: '',
    open: `${title(subject, slot(TypedArray, Symbol.toStringTag, value), `(${length})`)} [`,
    close: ']',
    keys: keysOf(view, value, true),
    contents: length > 0 || view.options.showHidden ? contents : undefined,
    list: value,
  };
}

function slots(view, { value, level }, names) {
  const name = (key) => (view.hidesBytes ? `[${key}]` : view.stylize(`[${key}]`, 'string'));
  return names.map((key) => `${name(key)}: ${view.nested(value[key], level)}`);
}

function bytes(view, buffer) {
  if (buffer.detached) return view.stylize('(detached)', 'special');
  const all = new Uint8Array(buffer);
  const hex = (byte) => byte.toString(16).padStart(2, '0');
  const part = excerpt(view, buffer, all.length, (index) => hex(all[index]));
  const shown = part ?? Array.from(all.subarray(0, limitOf(view)), hex);
  const rest = !part && all.length > shown.length ? ` ... ${counted(all.length - shown.length, 'more byte')}` : '';
  return `${view.stylize('[Uint8Contents]', 'special')}: <${shown.join(' ')}${rest}>`;
}

function arrayBuffer(view, subject) {
  return braced(title(subject, subject.kind), keysOf(view, subject.value), () => [
    ...(view.hidesBytes ? [] : [bytes(view, subject.value)]),
    ...slots(view, subject, ['byteLength']),
  ]);
}

function collection(view, subject, Class, show) {
  const { value, kind } = subject;
  const size = slot(Class, 'size', value);
  const contents = size > 0 ? () => firstOf(view, Class.prototype.entries.call(value), size, show) : undefined;
  return braced(title(subject, kind, `(${size})`), keysOf(view, value), contents);
}

function iterator(view, { value, kind, tag, level }) {
  const [paired, items, size] = preview(value, Math.ceil(limitOf(view))) ?? [];
  const name = `${kind.slice(0, 3)} ${paired ? 'Entries' : 'Iterator'}`;
  const show = (item) => view.nested(item, level);
  const showPair = (pair) => arrange(view, { label: '', open: '[', close: ']' }, pair.map(show), 0);
  const prefix = tag && tag !== `${kind.slice(0, 3)} Iterator` ? `[${tag}] ` : '';
  const entries = () =>
    items ? firstOf(view, items, size, paired ? showPair : show) : [view.stylize('<items unknown>', 'special')];
  return braced(`${prefix}[${name}]`, keysOf(view, value), entries);
}

function promise(view, subject) {
  return braced(title(subject, 'Promise'), keysOf(view, subject.value), () => {
    const state = promiseState(subject.value);
    if (!state) return [view.stylize('<pending>', 'special')];
    return [(state[0] ? `${view.stylize('<rejected>', 'special')} ` : '') + view.nested(state[1], subject.level)];
  });
}

function weak(view, subject) {
  return braced(title(subject, subject.kind), keysOf(view, subject.value), () => [view.stylize('<items unknown>', 'special')]);
}

function callable(view, { value, kind, className, tag }) {
  const type = `${types.isAsyncFunction(value) ? 'Async' : ''}${kind === 'GeneratorFunction' ? 'Generator' : ''}Function`;
  const name = value.name === '' ? ' (anonymous)' : `: ${typeof value.name === 'string' ? value.name : view.show(value.name, 0)}`;
  const words = [`[${type}${className === null ? ' (null prototype)' : ''}${name}]`];
  if (className !== null && className !== type) words.push(className);
  if (tag) words.push(`[${tag}]`);
  return labelled(words.join(' '), keysOf(view, value), 'special');
}

function classShape(view, { value, className, tag }) {
  const words = ['class', String((Object.hasOwn(value, 'name') && value.name) || '(anonymous)')];
  if (className !== null && className !== 'Function') words.push(`[${className}]`);
  if (tag) words.push(`[${tag}]`);
  const parent = className === null ? '[null prototype]' : Object.getPrototypeOf(value).name;
  if (parent) words.push('extends', parent);
  return labelled(`[${words.join(' ')}]`, keysOf(view, value), 'special');
}

function literal(view, subject, text, style) {
  const name = title(subject, subject.kind);
  return labelled(name === subject.kind ? text : `${name} ${text}`, keysOf(view, subject.value), style);
}

function boxed(view, { value, kind, className, tag }) {
  const primitive = { String, Number, Boolean, BigInt, Symbol }[kind].prototype.valueOf.call(value);
  const subclass = className === kind ? '' : ` (${className ?? 'null prototype'})`;
  const label = `[${kind}${subclass}: ${showPrimitive(view, primitive, (text) => text)}]${tag ? ` [${tag}]` : ''}`;
  return labelled(label, keysOf(view, value, kind === 'String'), kind.toLowerCase());
}

function ordinary(view, subject) {
  const { value, className, tag, level } = subject;
  if (className !== 'Object' && value instanceof Error) return byKind.Error(view, subject);
  if (subject.kind === 'Module') {
    return braced(title(subject, 'Module'), [], () => Reflect.ownKeys(value).flatMap((key) => binding(view, value, key, level)));
  }
  return braced(className === 'Object' && !tag ? '' : title(subject, 'Object'), keysOf(view, value));
}

function binding(view, namespace, key, level) {
  if (typeof key === 'symbol') return [];
  let value;
  try {
    value = namespace[key];
  } catch {
    return `${view.key(key, true)}: ${view.stylize('<uninitialized>', 'special')}`;
  }
  return view.property(key, { value, enumerable: true }, namespace, level);
}

const byKind = {
  __proto__: null,
  Array: array,
  TypedArray: typedArray,
  Map: (view, subject) =>
    collection(
      view,
      subject,
      Map,
      ([key, value]) => `${view.nested(key, subject.level)} => ${view.nested(value, subject.level)}`,
    ),
  Set: (view, subject) => collection(view, subject, Set, ([item]) => view.nested(item, subject.level)),
  MapIterator: iterator,
  SetIterator: iterator,
  WeakMap: weak,
  WeakSet: weak,
  Promise: promise,
  Class: classShape,
  String: boxed,
  Number: boxed,
  Boolean: boxed,
  BigInt: boxed,
  Symbol: boxed,
  Arguments: (view, { value }) => braced('[Arguments]', keysOf(view, value)),
  ArrayBuffer: arrayBuffer,
  SharedArrayBuffer: arrayBuffer,
  DataView: (view, subject) =>
    braced(title(subject, 'DataView'), keysOf(view, subject.value), () =>
      slots(view, subject, ['byteLength', 'byteOffset', 'buffer']),
    ),
  RegExp(view, subject) {
    const { value, className } = subject;
    const flags = () => Object.keys(regExpFlags).filter((flag) => slot(RegExp, regExpFlags[flag], value));
    const text =
      className === null ? `/${slot(RegExp, 'source', value)}/${flags().join('')}` : RegExp.prototype.toString.call(value);
    return literal(view, subject, text, 'regexp');
  },
  Date(view, subject) {
    const isValid = !Number.isNaN(Date.prototype.getTime.call(subject.value));
    return literal(view, subject, isValid ? Date.prototype.toISOString.call(subject.value) : 'Invalid Date', 'date');
  },
  Error(view, subject) {
    const { label, keys } = require('./failure').describeError(view, subject, keysOf(view, subject.value));
    return labelled(label, keys);
  },
};

/** @type {(view: import('./inspect').View, subject: Subject) => Shape} */
function shapeOf(view, subject) {
  return (byKind[subject.kind] ?? (typeof subject.value === 'function' ? callable : ordinary))(view, subject);
}

module.exports = { FOCUS, LONG_LIST, shapeOf };
