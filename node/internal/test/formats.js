'use strict';

// How events are counted and worded. A format is a function that is given each event in turn.

const { hrtime } = require('../process');
const { isCancellation, showFailure } = require('./failure');

/** @typedef {{ type: string, data: Record<string, any> }} TestEvent */

const isResult = (type) => type === 'test:pass' || type === 'test:fail';
const indented = (text, margin) => text.replace(/^/gm, margin);

class Tally {
  counts = { tests: 0, suites: 0, passed: 0, failed: 0, cancelled: 0, skipped: 0, todo: 0, topLevel: 0 };
  success = true;
  #start = hrtime.bigint();

  /** @param {TestEvent} event */
  add({ type, data }) {
    if (!isResult(type)) return;
    const { error, type: kind } = data.details;
    if (data.nesting === 0) this.counts.topLevel++;
    if (error && !data.todo && !data.skip) this.success = false;
    if (kind === 'suite') return void this.counts.suites++;
    this.counts.tests++;
    this.counts[
      data.skip ? 'skipped' : data.todo ? 'todo' : !error ? 'passed' : isCancellation(error) ? 'cancelled' : 'failed'
    ]++;
  }

  /** @returns {TestEvent[]} the events that end a run */
  summary() {
    const { counts, success } = this;
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = counts;
    const duration_ms = Number(hrtime.bigint() - this.#start) / 1e6;
    return [
      { type: 'test:plan', data: { nesting: 0, count: counts.topLevel } },
      ...Object.entries({ tests, suites, pass, fail, cancelled, skipped, todo, duration_ms }).map((entry) => ({
        type: 'test:diagnostic',
        data: { nesting: 0, message: entry.join(' '), level: 'info' },
      })),
      { type: 'test:summary', data: { success, counts, duration_ms } },
    ];
  }
}

function resultLine({ name, skip, todo, expectFailure, details }) {
  const symbol = skip ? '﹣' : !details.error ? '✔' : todo ? '⚠' : '✖';
  const [reason, word] = skip ? [skip, 'SKIP'] : todo ? [todo, 'TODO'] : [expectFailure, 'EXPECTED FAILURE'];
  return `${symbol} ${name} (${details.duration_ms}ms)${reason ? ` # ${typeof reason === 'string' ? reason : word}` : ''}\n`;
}

function failureList(failed) {
  if (!failed.length) return '';
  const { relative } = require('../path');
  const entries = failed.map((data) => {
    const place = data.file ? `test at ${relative('.', data.file)}:${data.line}:${data.column}\n` : '';
    return `\n${place}${resultLine(data)}${indented(showFailure(data.details.error), '  ')}\n`;
  });
  return `\n✖ failing tests:\n${entries.join('')}`;
}

function spec() {
  const failed = [];
  let opened; // the test that started last, which is a heading if another starts before it ends
  return ({ type, data }) => {
    const margin = '  '.repeat(data.nesting ?? 0);
    if (type === 'test:start') {
      const heading = opened ? `${'  '.repeat(opened.nesting)}▶ ${opened.name}\n` : '';
      opened = data;
      return heading;
    }
    if (isResult(type)) {
      opened = undefined;
      if (type === 'test:fail' && data.details.error.failureType !== 'subtestsFailed') failed.push(data);
      return margin + resultLine(data);
    }
    if (type === 'test:diagnostic') return `${margin}ℹ ${data.message}\n`;
    if (type === 'test:stdout' || type === 'test:stderr') return data.message;
    return type === 'test:summary' ? failureList(failed.splice(0)) : '';
  };
}

const tapText = (text) =>
  String(text).replace(/[\\#]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r').replaceAll('\t', '\\t');

function yaml(value) {
  if (typeof value !== 'string') return value;
  return value.includes('\n') ? `|-\n${indented(value, '  ')}` : `'${value.replaceAll("'", "''")}'`;
}

function tapResult(type, { name, testNumber, skip, todo, expectFailure, details, file, line, column }) {
  const [reason, word] = skip ? [skip, 'SKIP'] : todo ? [todo, 'TODO'] : [expectFailure, 'EXPECTED FAILURE'];
  const directive = reason ? ` # ${word}${typeof reason === 'string' ? ` ${tapText(reason)}` : ''}` : '';
  const { duration_ms, type: kind, error } = details;
  const fields = { duration_ms, type: kind };
  if (error) {
    const { failureType, message, cause } = error;
    const stack = typeof cause?.stack === 'string' && cause.stack.match(/(?<=^ {4}at ).*/gm)?.join('\n');
    const location = file && `${file}:${line}:${column}`;
    Object.assign(fields, { location, failureType, error: message, code: cause?.code ?? error.code, stack: stack || undefined });
  }
  const block = Object.entries(fields).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${yaml(value)}`));
  const body = indented(['---', ...block, '...'].join('\n'), '  ');
  return `${type === 'test:pass' ? 'ok' : 'not ok'} ${testNumber} - ${tapText(name)}${directive}\n${body}`;
}

function tapLines({ type, data }) {
  if (isResult(type)) return tapResult(type, data);
  if (type === 'test:start') return `# Subtest: ${tapText(data.name)}`;
  if (type === 'test:plan') return `1..${data.count}`;
  if (type === 'test:diagnostic') return `# ${tapText(data.message)}`;
  if (type === 'test:stdout' || type === 'test:stderr') return indented(data.message.replace(/\n$/, ''), '# ');
}

function tap() {
  let header = 'TAP version 13\n';
  return (event) => {
    const lines = tapLines(event);
    const text = header + (lines ? `${indented(lines, '    '.repeat(event.data.nesting ?? 0))}\n` : '');
    header = '';
    return text;
  };
}

module.exports = { Tally, formats: { __proto__: null, spec, tap } };
