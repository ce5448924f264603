'use strict';

const { text } = require('node:stream/consumers');
const { createElement: h } = require('react');
const { prerenderToNodeStream } = require('react-dom/static');
const { findGreeting } = require('greetings'); // written in Go

// React waits for an asynchronous component before it finishes the page.
async function Greeting({ name }) {
  return h('h1', null, `${await findGreeting()}, ${name}!`);
}

function Page({ name }) {
  return h('html', { lang: 'en' }, h('head', null, h('title', null, 'Rendered in Go')), h('body', null, h(Greeting, { name })));
}

/** @type {(name: string) => Promise<string>} */
exports.render = async (name) => text((await prerenderToNodeStream(h(Page, { name }))).prelude);
