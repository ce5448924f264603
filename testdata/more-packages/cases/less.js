const less = require('less');

const source = `@base: #336699;
.pad(@n) when (@n > 0) { .p-@{n} { padding: (@n * 4px); } .pad(@n - 1); }
.pad(2);
.card { color: darken(@base, 10%); &:hover { color: fade(@base, 50%); } @media (min-width: 40em) { width: percentage((1 / 3)); } }
.panel:extend(.card) {}`;
less
  .render(source, { sourceMap: {} })
  .then(({ css, map }) => console.log(css, map))
  .then(() => less.render('a { color: @missing }'))
  .catch((error) => console.log(error.message, error.line, error.column));
