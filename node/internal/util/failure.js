'use strict';

// How inspect shows an error.

const { normalize } = require('../engine/native');
const { title } = require('./layout');

const FRAME = '\n    at';

function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function stackOf(view, error) {
  const stack = attempt(() => error.stack);
  if (!stack) return attempt(() => Error.prototype.toString.call(error)) ?? '[object Error]';
  if (typeof stack === 'string') return normalize(stack);
  return `${Error.prototype.toString.call(error)}\n    ${view.nested(stack, 0, 4)}`;
}

/** Puts the class's name in a stack whose heading has only that of a parent. */
function withClassName(stack, subject, name) {
  const { className } = subject;
  if (className === null) {
    const heading = /^([A-Z][\w ()[\]-]+)(?::|\n {4}at)/.exec(stack)?.[1] ?? /^\w*Error$/.exec(stack)?.[0] ?? '';
    return title(subject, heading || 'Error') + stack.slice(heading.length);
  }
  if (!name.endsWith('Error') || !stack.startsWith(name) || !':\n'.includes(stack.charAt(name.length))) return stack;
  const full = title(subject, 'Error');
  return (full.includes(name) ? full : `${full} [${name}]`) + stack.slice(name.length);
}

/** Folds the first long run of frames that an error has in common with its cause. */
function withoutSharedFrames(view, frames, cause) {
  const stack = stackOf(view, cause);
  const theirs = stack.includes(FRAME) ? stack.slice(stack.indexOf(FRAME) + 1).split('\n') : [];
  for (let start = 0; start < frames.length - 3; start++) {
    const match = theirs.indexOf(frames[start]);
    let run = 0;
    while (match >= 0 && start + run < frames.length && frames[start + run] === theirs[match + run]) run++;
    if (run > 3) {
      const note = view.stylize(`    ... ${run - 2} lines matching cause stack trace ...`, 'undefined');
      return [...frames.slice(0, start + 1), note, ...frames.slice(start + run - 1)];
    }
  }
  return frames;
}

function highlight(view, frame) {
  if (/^ {4}at (?:[^/\\(]+ \()?node:/.test(frame)) return view.stylize(frame, 'undefined');
  return frame.replace(/(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/g, (name) => view.stylize(name, 'module'));
}

/**
 * @param {import('./inspect').View} view
 * @param {import('./shapes').Subject} subject
 * @param {(string | symbol)[]} ownKeys
 * @returns {{ label: string, keys: (string | symbol)[] }}
 */
exports.describeError = (view, subject, ownKeys) => {
  const error = subject.value;
  const read = (key) => attempt(() => error[key]);
  const original = stackOf(view, error);
  const isRepeat = (key) =>
    key === 'stack' || ((key === 'name' || key === 'message') && typeof read(key) === 'string' && original.includes(read(key)));
  const keys = view.options.showHidden
    ? ['stack', ...ownKeys.filter((key) => key !== 'stack')]
    : ownKeys.filter((key) => !isRepeat(key));
  if (Object.hasOwn(error, 'cause') && !keys.includes('cause')) keys.push('cause');
  if (Object.hasOwn(error, 'errors') && Array.isArray(read('errors')) && !keys.includes('errors')) keys.push('errors');

  const name = read('name') ?? 'Error';
  const stack = withClassName(original, subject, typeof name === 'string' ? name : '');
  const message = read('message');
  const messageAt = typeof message === 'string' ? stack.indexOf(message) : -1;
  const framesAt = stack.indexOf(FRAME, messageAt > 0 ? messageAt + message.length : 0);
  let label = `[${stack}]`;
  if (framesAt >= 0) {
    let frames = stack.slice(framesAt + 1).split('\n');
    if (read('cause') instanceof Error) frames = withoutSharedFrames(view, frames, error.cause);
    if (view.options.colors) frames = frames.map((frame) => highlight(view, frame));
    label = [stack.slice(0, framesAt), ...frames].join('\n');
  }
  return { label: label.replaceAll('\n', `\n${' '.repeat(view.indent)}`), keys };
};
