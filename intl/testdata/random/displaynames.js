// Names codes of every type.
'use strict';

const { count, pick, maybe, locales } = require('./common.js');

const codes = {
  language: [...locales, ...'und xx-US iw sh de-1996 en-Latn-US haw grc ckb nds-NL ar-001 en-QQ'.split(' ')],
  region: 'US GB DE HK MO MM PS CI CZ TR KR CD 001 150 419 EU UN ZZ QQ us'.split(' '),
  script: 'Latn Cyrl Arab Hans Hant Jpan Deva Cans Xsux Zzzz Qaaa latn'.split(' '),
  currency: 'USD EUR JPY GBP CHF CNY INR DEM XAU XXX XYZ usd'.split(' '),
  calendar: 'gregory buddhist chinese ethioaa hebrew islamic islamic-civil iso8601 japanese roc other'.split(' '),
  dateTimeField: 'era year quarter month weekOfYear weekday day dayPeriod hour minute second timeZoneName'.split(' '),
};

for (let i = 0; i < count; i++) {
  const locale = pick(locales);
  const options = {
    type: pick(Object.keys(codes)),
    style: maybe(['long', 'short', 'narrow']),
    fallback: maybe(['code', 'none']),
    languageDisplay: maybe(['dialect', 'standard']),
  };
  const code = pick(codes[options.type]);
  const names = new Intl.DisplayNames(locale, options);
  console.log(Object.values(names.resolvedOptions()).join(), code, JSON.stringify(names.of(code)));
}
