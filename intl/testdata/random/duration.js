'use strict';
const { count, random, integer, pick, maybe, locales } = require('./common.js');

const words = ['long', 'short', 'narrow'];
const clock = [...words, 'numeric', '2-digit'];
const fraction = [...words, 'numeric'];
const styles = {
  years: words,
  months: words,
  weeks: words,
  days: words,
  hours: clock,
  minutes: clock,
  seconds: clock,
  milliseconds: fraction,
  microseconds: fraction,
  nanoseconds: fraction,
};

for (let i = 0; i < count; i++) {
  const locale = pick(locales) + (maybe(['-u-nu-latn', '-u-nu-deva', '-u-nu-arab'], 0.05) ?? '');
  const options = {
    style: maybe([...words, 'digital'], 0.8),
    numberingSystem: maybe(['latn', 'arab', 'thai', 'none'], 0.1),
    fractionalDigits: maybe([0, 2, 3, 9], 0.2),
  };
  const [duration, sign] = [{}, pick([1, 1, -1])];
  for (const [unit, choices] of Object.entries(styles)) {
    options[unit] = maybe(choices, 0.1);
    options[`${unit}Display`] = maybe(['auto', 'always'], 0.1);
    if (random() < 0.35) duration[unit] = sign * integer(0, pick([2, 60, 60, 1500, 1e7]));
  }
  let answers;
  try {
    const format = new Intl.DurationFormat(locale, options);
    const parts = format.formatToParts(duration).map((part) => Object.values(part).join('|'));
    answers = [format.format(duration), parts, Object.values(format.resolvedOptions()).join()];
  } catch (error) {
    answers = String(error);
  }
  console.log(JSON.stringify([locale, options, duration, answers]));
}
