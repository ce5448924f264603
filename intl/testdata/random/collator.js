// Sorts words in a few scripts, with numbers and punctuation.
'use strict';

const { count, integer, pick, maybe, locales } = require('./common.js');

const alphabets = [
  'aAbBcChHdDeEiIlLnNoOsSvVwWyYzZ',
  'aAeEoOuUzZäÄåÅæöÖøüÜéÉèêñÑçčČšžłßıİőðþ',
  'ab0123456789',
  'aAbB _-.,!/$+&1',
  'аАбБгґеЕёЁиИйіїкоуўяЯђјљ',
  'αΑάβεέηιϊοσςωΩ',
  'אבגדשת',
  'اأبتپکكهوىيی',
  'कखगचनमािीुं',
  'กขคงนมเแาิ่้',
  'あかがさんアカガサン',
  '가각나다한글',
  '一中人国大文日本東京学生',
  'aбαבبकก가か中1😀🥳€₽',
].map((letters) => [...letters]);

const word = (letters) => Array.from({ length: integer(1, 4) }, () => pick(letters)).join('');

for (let i = 0; i < count; i++) {
  const locale = pick(locales) + (maybe(['-u-kn', '-u-kf-upper', '-u-co-phonebk', '-u-co-stroke'], 0.1) ?? '');
  const options = {
    usage: maybe(['sort', 'search'], 0.1),
    sensitivity: maybe(['base', 'accent', 'case', 'variant']),
    numeric: maybe([true, false], 0.4),
    caseFirst: maybe(['upper', 'lower', 'false'], 0.3),
    ignorePunctuation: maybe([true, false], 0.3),
  };
  const letters = pick(alphabets);
  const start = word(letters);
  const words = [word(letters), word(letters), start, start.toUpperCase(), start + pick(letters), start + pick(letters)];
  const collator = new Intl.Collator(locale, options);
  const resolved = Object.values(collator.resolvedOptions()).join();
  const cased = [start.toLocaleUpperCase(locale), words[0].toLocaleLowerCase(locale)];
  console.log(locale, resolved, words.sort(collator.compare).join('|'), cased.join('|'));
}
