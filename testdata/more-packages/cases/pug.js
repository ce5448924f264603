const pug = require('pug');

const template = `doctype html
mixin item(entry)
  li(class={ sold: entry.sold })&attributes(attributes) #{entry.name}
h1= title
ul
  each entry, index in entries
    +item(entry)(data-index=index)`;
console.log(pug.render(template, { pretty: true, title: 'Tea & <cake>', entries: [{ name: 'A', sold: true }, { name: 'B' }] }));
try {
  pug.render('p(a=1\ndiv');
} catch (error) {
  console.log(error.code, error.message);
}
