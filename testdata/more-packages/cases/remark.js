const { unified } = require('unified');
const parse = require('remark-parse').default;
const html = require('remark-html').default;

const text = '# Café *menu*\n\n1. [Tea](/tea "hot") &amp; **cake**\n2. `a < b`\n\n> “Quoted”\n\n```js\nlet x;\n```\n<script>x()</script>\n';
const processor = unified().use(parse).use(html);
console.log(processor.parse(text).children[0]);
processor.process(text).then((file) => console.log(String(file)));
