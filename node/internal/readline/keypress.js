'use strict';

// Turns a terminal's input into 'keypress' events.

const { StringDecoder } = require('../stringdecoder');
const { clearTimeout, setTimeout } = require('../timers');

const ESCAPE = '\x1b';
const DEFAULT_ESCAPE_TIMEOUT = 500;

const CONTROLS = {
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  [ESCAPE]: 'escape',
  ' ': 'space',
};
const BY_LETTER = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  E: 'clear',
  F: 'end',
  H: 'home',
  P: 'f1',
  Q: 'f2',
  R: 'f3',
  S: 'f4',
};
const BY_NUMBER = { 1: 'home', 2: 'insert', 3: 'delete', 4: 'end', 5: 'pageup', 6: 'pagedown', 7: 'home', 8: 'end' };

/** What follows the escape character, without its modifiers, in xterm, rxvt, PuTTY and the Linux console. */
const sequences = new Map([
  ['[Z', { name: 'tab', shift: true }],
  ['[[5~', { name: 'pageup' }],
  ['[[6~', { name: 'pagedown' }],
  ['[200~', { name: 'paste-start' }],
  ['[201~', { name: 'paste-end' }],
]);
for (const [letter, name] of Object.entries(BY_LETTER)) sequences.set(`[${letter}`, { name }).set(`O${letter}`, { name });
for (const [index, letter] of [...'ABCDE'].entries()) {
  const [name, lower] = [BY_LETTER[letter], letter.toLowerCase()];
  sequences.set(`[[${letter}`, { name: `f${index + 1}` });
  sequences.set(`[${lower}`, { name, shift: true }).set(`O${lower}`, { name, ctrl: true });
}
for (const [number, name] of Object.entries(BY_NUMBER)) {
  sequences.set(`[${number}~`, { name });
  if (number !== '1' && number !== '4')
    sequences.set(`[${number}$`, { name, shift: true }).set(`[${number}^`, { name, ctrl: true });
}
for (const [index, number] of [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24].entries())
  sequences.set(`[${number}~`, { name: `f${index + 1}` });

const UNFINISHED = /^(?:O\d?|\[\[?\d{0,3}(?:;\d?)?)$/;

/** Describes a whole control sequence, given without its escape characters. */
function describeSequence(body) {
  const numbered = /^(\[\[?)(\d\d?)(?:;(\d))?([~^$])$/.exec(body);
  const lettered = /^(O|\[\[?)(?:(?:\d;)?(\d))?([A-Za-z])$/.exec(body);
  let [code, modifier] = [body, 1];
  if (numbered) [code, modifier] = [numbered[1] + numbered[2] + numbered[4], numbered[3] ?? 1];
  else if (lettered) [code, modifier] = [lettered[1] + lettered[3], lettered[2] ?? 1];
  const bits = modifier - 1;
  return {
    name: 'undefined',
    shift: (bits & 1) !== 0,
    meta: (bits & 10) !== 0,
    ctrl: (bits & 4) !== 0,
    code,
    ...sequences.get(code),
  };
}

function describeCharacter(character, meta) {
  if (Object.hasOwn(CONTROLS, character)) return { name: CONTROLS[character], meta };
  if (character <= '\x1a') return { name: String.fromCharCode(character.charCodeAt(0) + 96), ctrl: true, meta };
  if (/^[0-9A-Za-z]$/.test(character)) return { name: character.toLowerCase(), shift: /[A-Z]/.test(character), meta };
  return { meta };
}

/** Returns the key that a sequence stands for, or undefined if more of it must come. */
function keyOf(sequence, timedOut) {
  const body = sequence.slice(sequence.startsWith(ESCAPE + ESCAPE) ? 2 : Number(sequence[0] === ESCAPE));
  const escaped = body !== sequence;
  if (escaped && !timedOut && (body === '' || UNFINISHED.test(body))) return undefined;
  const described = escaped && /^[O[]/.test(body) ? describeSequence(body) : describeCharacter(body || ESCAPE, escaped);
  return { sequence, name: undefined, ctrl: false, meta: false, shift: false, ...described };
}

const decoding = new WeakSet();

/** @type {typeof import('readline').emitKeypressEvents} */
exports.emitKeypressEvents = (stream, reader = {}) => {
  if (decoding.has(stream)) return;
  decoding.add(stream);
  const decoder = new StringDecoder('utf8');
  let pending = '';
  let timer;

  function emitIfWhole(timedOut) {
    const key = keyOf(pending, timedOut);
    if (!key) return;
    pending = '';
    stream.emit('keypress', key.sequence[0] === ESCAPE ? undefined : key.sequence, key);
  }

  function onData(chunk) {
    if (stream.listenerCount('keypress') === 0) {
      stream.removeListener('data', onData);
      stream.on('newListener', onNewListener);
      return;
    }
    clearTimeout(timer);
    for (const character of decoder.write(chunk)) {
      pending += character;
      emitIfWhole(false);
    }
    // Only time tells the Escape key from the start of a sequence.
    if (pending.endsWith(ESCAPE)) timer = setTimeout(emitIfWhole, reader.escapeCodeTimeout ?? DEFAULT_ESCAPE_TIMEOUT, true);
  }

  function onNewListener(event) {
    if (event !== 'keypress') return;
    stream.on('data', onData);
    stream.removeListener('newListener', onNewListener);
  }

  if (stream.listenerCount('keypress') > 0) stream.on('data', onData);
  else stream.on('newListener', onNewListener);
};
