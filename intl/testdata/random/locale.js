// Language tags: canonical forms, likely subtags, negotiation, and what Intl.Locale knows of a region.
const { count, pick, maybe, locales } = require('./common.js');

const words = (text) => text.split(' ');
const languages = words('und en EN zh sr sh iw in tl mo no nb cmn cnr hy ru sgn art ja deu aar pt xx e abcd');
const scripts = words('Latn cyrl HANT Hans Arab Qaai Zzzz');
const regions = words('US gb TW HK RS ME SU DD CS 276 419 001 BR ZZ IR IL AF 12');
const variants = words('1996 1901 fonipa lojban polytoni arevmda aaland valencia');
const extensions = words(
  'u-ca-islamicc u-nu-arab u-nu-thai-ca-roc u-kn-true u-kb-yes u-tz-eire u-ms-imperial u-foo-bar-co-trad u-hc-h11 ' +
    'u-fw-tue u-rg-gbzzzz t-iw-m0-names t-EN-us t-k0 a-bc z-zz-a-aa x-u-nu-arab u x',
);

function randomTag() {
  const subtags = [pick(languages), maybe(scripts, 0.3), maybe(regions), maybe(variants, 0.2), maybe(variants, 0.1)];
  return [maybe(locales) ?? subtags.filter(Boolean).join('-'), maybe(extensions, 0.4)].filter(Boolean).join('-');
}

const questions = {
  canonical: (tag) => Intl.getCanonicalLocales(tag),
  likely: (tag) => [`${new Intl.Locale(tag).maximize()}`, `${new Intl.Locale(tag).minimize()}`],
  resolved: (tag) => [new Intl.NumberFormat(tag).resolvedOptions().locale, Intl.NumberFormat.supportedLocalesOf(tag)],
  info: (tag, member) => new Intl.Locale(tag)[`get${member}`](),
};
const members = words('Calendars Collations HourCycles NumberingSystems TimeZones TextInfo WeekInfo');

for (let i = 0; i < count; i++) {
  const [question, tag, member] = [pick(Object.keys(questions)), randomTag(), pick(members)];
  let answer;
  try {
    answer = JSON.stringify(questions[question](tag, member));
  } catch (error) {
    answer = error.name;
  }
  console.log(`${question === 'info' ? member : question} ${tag} ${answer}`);
}
