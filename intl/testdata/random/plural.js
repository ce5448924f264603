'use strict';
const { count, integer, pick, maybe, locales } = require('./common.js');

const values = [
  () => integer(0, 12),
  () => integer(-30, 1200),
  () => integer(0, 3000) / pick([10, 100, 1000, 1e5]),
  () => integer(1, 25) * 10 ** integer(2, 9),
  () => pick([Infinity, -0, 1e18, 1e21, 2 ** 53, 0.9999, 999999.9]),
];

for (let i = 0; i < count; i++) {
  const locale = maybe(['br', 'gv', 'kw', 'mt', 'lag', 'shi', 'se-NO', 'ksh'], 0.05) ?? pick(locales);
  const options = {
    type: maybe(['cardinal', 'ordinal']),
    notation: maybe(['standard', 'compact', 'scientific', 'engineering'], 0.4),
    compactDisplay: maybe(['short', 'long'], 0.2),
    minimumIntegerDigits: maybe([1, 3], 0.1),
    minimumFractionDigits: maybe([0, 1, 2], 0.2),
    maximumFractionDigits: maybe([2, 5], 0.2),
    maximumSignificantDigits: maybe([1, 2, 4], 0.2),
    roundingMode: maybe(['ceil', 'floor', 'trunc', 'halfEven'], 0.2),
    roundingPriority: maybe(['morePrecision', 'lessPrecision'], 0.1),
    trailingZeroDisplay: maybe(['stripIfInteger'], 0.1),
  };
  const [start, end] = [pick(values)(), pick(values)()];
  const rules = new Intl.PluralRules(locale, options);
  const answers = [rules.select(start), rules.select(end), rules.selectRange(start, end)];
  console.log(JSON.stringify([locale, options, `${start}`, `${end}`, answers, rules.resolvedOptions()]));
}
