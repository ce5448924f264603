'use strict';

// Carries events between runtimes, as JSON.

const { showFailure } = require('./failure');
const { Tally, formats } = require('./formats');

const text = (value) => (typeof value === 'string' ? value : undefined);

function portable(error) {
  const { message, code, failureType, cause } = error;
  return { message, code, failureType, shown: showFailure(error), cause: { code: text(cause?.code), stack: text(cause?.stack) } };
}

/**
 * Sends a file's events, less its totals.
 * @type {(send: (json: string) => void) => (event: object) => void}
 */
exports.sender = (send) => {
  let ended = false;
  return ({ type, data }) => {
    ended ||= type === 'test:plan' && data.nesting === 0;
    if (ended) return;
    const copy = { ...data };
    if (data.details?.error) copy.details = { ...data.details, error: portable(data.details.error) };
    if ('message' in data) copy.message = String(data.message);
    for (const key of ['skip', 'todo', 'expectFailure']) copy[key] &&= text(data[key]) ?? true;
    send(JSON.stringify({ type, data: copy }));
  };
};

/**
 * Words the events of several files as one run.
 * @param {'spec' | 'tap'} reporter
 * @returns {{ add: (json: string) => string, end: () => string }}
 */
exports.printer = (reporter) => {
  const [format, tally] = [formats[reporter](), new Tally()];
  return {
    add(json) {
      const event = JSON.parse(json);
      tally.add(event);
      if (event.data.nesting === 0) event.data.testNumber = tally.counts.topLevel;
      return format(event);
    },
    end: () => tally.summary().map(format).join(''),
  };
};
