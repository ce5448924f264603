'use strict';

// Splits input into lines. Editing is left to the terminal, which stays in its own line mode.

const { AbortError, coded, invalidArgValue, notSupported, outOfRange } = require('../errors');
const { checkArray, checkInteger, checkNumber, checkSignal, checkString } = require('../errors/check');
const EventEmitter = require('../events');
const { addAbortListener, on } = require('../events/waiting');
const { StringDecoder } = require('../stringdecoder');
const { nextTick } = require('../timers/tasks');

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;
const SHORTEST_CRLF_DELAY = 100;
const LINES_BEFORE_PAUSE = 1024;

const state = Symbol('state');

function checkOpen(reader) {
  if (reader.closed) throw coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

function endQuestion(reader) {
  const { question } = reader[state];
  reader[state].question = undefined;
  question.watch?.[Symbol.dispose]();
  reader.setPrompt(question.formerPrompt);
  return question;
}

function remember(reader, line) {
  const { history } = reader;
  if (history[0] !== line) {
    const earlier = reader[state].removeHistoryDuplicates ? history.indexOf(line) : -1;
    if (earlier >= 0) history.splice(earlier, 1);
    if (history.unshift(line) > reader.historySize) history.pop();
  }
  reader.emit('history', history);
}

function deliver(reader, line) {
  if (reader.terminal && reader.historySize > 0 && line.trim() !== '') remember(reader, line);
  if (reader[state].question) endQuestion(reader).answer(line);
  else reader.emit('line', line);
}

function consume(reader, chunk) {
  const own = reader[state];
  let text = own.decoder.write(chunk);
  if (text === '') return;
  const completesReturn = own.returnAt !== undefined && text[0] === '\n' && Date.now() - own.returnAt <= reader.crlfDelay;
  own.returnAt = text.endsWith('\r') ? Date.now() : undefined;
  if (completesReturn) text = text.slice(1);
  // Splitting at a string is much faster in this engine.
  const isPlain = !text.includes('\r') && !text.includes('\u2028') && !text.includes('\u2029');
  const lines = text.split(isPlain ? '\n' : LINE_END);
  lines[0] = own.partial + lines[0];
  own.partial = lines.pop();
  for (const line of lines) deliver(reader, line);
}

/**
 * @constructor
 * @param {NodeJS.ReadableStream | { input: NodeJS.ReadableStream }} source the input, or the options
 */
function Interface(source, ...rest) {
  if (!(this instanceof Interface)) return new Interface(source, ...rest);
  const options = source?.input ? source : { input: source, output: rest[0], completer: rest[1], terminal: rest[2] };
  const { input, output, completer, terminal, signal, prompt = '> ', crlfDelay, escapeCodeTimeout = 500, tabSize = 8 } = options;
  if (completer !== undefined && typeof completer !== 'function') throw invalidArgValue('completer', completer);
  if (!Number.isFinite(escapeCodeTimeout)) throw invalidArgValue('input.escapeCodeTimeout', escapeCodeTimeout);
  checkInteger(tabSize, 'tabSize', 1, 2 ** 32 - 1);
  checkSignal(signal || undefined, 'options.signal');
  const { history = [], historySize = 30, removeHistoryDuplicates } = options;
  checkArray(history, 'history');
  if (!(checkNumber(historySize, 'size') >= 0)) throw outOfRange('size', '>= 0', historySize);
  EventEmitter.call(this);
  Object.assign(this, {
    input,
    output,
    completer,
    escapeCodeTimeout,
    tabSize,
    line: '',
    cursor: 0,
    history,
    historySize,
  });
  this.terminal = Boolean(terminal ?? output?.isTTY);
  this.crlfDelay = Math.max(SHORTEST_CRLF_DELAY, crlfDelay || 0);
  Object.defineProperty(this, state, {
    value: { decoder: new StringDecoder('utf8'), partial: '', prompt, removeHistoryDuplicates },
  });

  const listeners = Object.entries({
    error: (error) => this.emit('error', error),
    data: (chunk) => consume(this, chunk),
    end: () => {
      if (this[state].partial) this.emit('line', this[state].partial);
      this.close();
    },
  });
  for (const [name, listener] of listeners) input.on(name, listener);
  const watch = signal ? addAbortListener(signal, () => nextTick(() => this.close())) : undefined;
  this.once('close', () => {
    for (const [name, listener] of listeners) input.removeListener(name, listener);
    watch?.[Symbol.dispose]();
  });
  if (this.terminal) require('./keypress').emitKeypressEvents(input, this);
  input.resume();
}

/**
 * Writes a query, and takes the next line as its answer.
 * @type {(reader: Interface, query: string, signal: AbortSignal | undefined, answer: (line: string) => void, abort?: (error: Error) => void) => void}
 */
function ask(reader, query, signal, answer, abort) {
  if (checkSignal(signal || undefined, 'options.signal')?.aborted) {
    abort?.(new AbortError(signal));
    return;
  }
  checkOpen(reader);
  if (!reader[state].question) {
    const cancel = () => {
      endQuestion(reader);
      reader.output?.write('\r\n');
      abort?.(new AbortError(signal));
    };
    reader[state].question = {
      answer,
      formerPrompt: reader.getPrompt(),
      watch: signal ? addAbortListener(signal, cancel) : undefined,
    };
    reader.setPrompt(query);
  }
  reader.prompt();
}

Object.setPrototypeOf(Interface, EventEmitter);
Object.setPrototypeOf(Interface.prototype, EventEmitter.prototype);
Object.assign(Interface.prototype, {
  setPrompt(prompt) {
    this[state].prompt = prompt;
  },

  getPrompt() {
    return this[state].prompt;
  },

  prompt() {
    if (this.paused) this.resume();
    this.output?.write(checkString(this[state].prompt, 'stringToWrite'));
  },

  question(query, options, callback) {
    const answer = typeof options === 'function' ? options : callback;
    if (typeof answer === 'function') ask(this, query, options?.signal, answer);
  },

  write(data, key) {
    checkOpen(this);
    if (key && this.terminal) throw notSupported('readline.Interface.write with a key');
    if (this.paused) this.resume();
    if (data !== undefined) consume(this, data);
  },

  getCursorPos() {
    throw notSupported('readline.Interface.getCursorPos');
  },

  pause() {
    checkOpen(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },

  resume() {
    checkOpen(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  },

  [Symbol.dispose]() {
    this.close();
  },

  [Symbol.asyncIterator]() {
    this[state].lines ??= on(this, 'line', { close: ['close'], highWaterMark: LINES_BEFORE_PAUSE }, ([line]) => line);
    return this[state].lines;
  },
});

/** @type {(this: Interface, query: string, options?: { signal?: AbortSignal }) => Promise<string>} */
function question(query, options) {
  return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
}
Interface.prototype.question[Symbol.for('nodejs.util.promisify.custom')] = question;

module.exports = { Interface, question };
