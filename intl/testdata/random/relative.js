'use strict';
const { count, integer, pick, maybe, locales } = require('./common.js');

const units = ['second', 'minute', 'hour', 'day', 'week', 'month', 'quarter', 'year'];
const values = [
  () => integer(-3, 3),
  () => integer(-120, 120),
  () => integer(-3000, 3000) / pick([10, 100, 1e4]),
  () => integer(-25, 25) * 10 ** integer(2, 7),
  () => pick([-0, 0.999, 1.004, -2.006, 1e21]),
];

for (let i = 0; i < count; i++) {
  const locale = pick(locales) + (maybe(['-u-nu-latn', '-u-nu-deva'], 0.05) ?? '');
  const options = {
    style: maybe(['long', 'short', 'narrow'], 0.8),
    numeric: maybe(['always', 'auto'], 0.8),
    numberingSystem: maybe(['latn', 'arab', 'thai', 'none'], 0.1),
  };
  const [value, unit] = [pick(values)(), pick(units) + pick(['', 's'])];
  const format = new Intl.RelativeTimeFormat(locale, options);
  const answers = [format.format(value, unit), format.formatToParts(value, unit), format.resolvedOptions()];
  console.log(JSON.stringify([locale, options, value, unit, answers]));
}
