'use strict';

// https://urlpattern.spec.whatwg.org/#constructor-string-parsing

const { canonical, matchesSpecial } = require('./canonical');
const { Component } = require('./component');
const { tokenize } = require('./tokens');

const ORDER = ['protocol', 'authority', 'username', 'password', 'hostname', 'port', 'pathname', 'search', 'hash'];
const LITERAL = ['char', 'escaped', 'invalid'];
const MODIFIABLE = ['name', 'regexp', 'close', 'asterisk'];

/**
 * Splits a pattern for a whole URL into one for each of the components that it has.
 * @type {(text: string) => import('./init').Init}
 */
exports.split = (text) => {
  const tokens = tokenize(text);
  const result = {};
  let state = 'init';
  let special = false;
  let [start, position, step, braces, brackets] = [0, 0, 1, 0, 0];

  const is = (value, ahead = 0) => tokens[position + ahead]?.value === value && LITERAL.includes(tokens[position + ahead].type);
  const isSearch = () => is('?') || (tokens[position].value === '?' && !MODIFIABLE.includes(tokens[position - 1]?.type));
  const taken = () => text.slice(tokens[start].index, tokens[position].index);

  function rewind(next) {
    [state, position, step] = [next, start, 0];
  }

  function enter(next, skip) {
    if (state !== 'init' && state !== 'authority') result[state] = taken();
    if (state !== 'init' && next !== 'done') {
      for (const passed of ORDER.slice(ORDER.indexOf(state) + 1, ORDER.indexOf(next))) {
        if (passed === 'hostname' || passed === 'search') result[passed] ??= '';
        if (passed === 'pathname') result.pathname ??= special ? '/' : '';
      }
    }
    position += skip;
    [state, start, step] = [next, position, 0];
  }

  function enterSearchOrHash() {
    if (isSearch()) enter('search', 1);
    else if (is('#')) enter('hash', 1);
  }

  const steps = {
    init: () => is(':') && rewind('protocol'),
    protocol() {
      if (!is(':')) return;
      special = matchesSpecial(new Component(taken(), canonical.protocol));
      if (is('/', 1) && is('/', 2)) enter('authority', 3);
      else enter(special ? 'authority' : 'pathname', 1);
    },
    authority() {
      if (is('@')) rewind('username');
      else if (is('/') || isSearch() || is('#')) rewind('hostname');
    },
    username: () => (is(':') ? enter('password', 1) : steps.password()),
    password: () => is('@') && enter('hostname', 1),
    hostname() {
      if (is('[')) brackets++;
      else if (is(']')) brackets--;
      else if (is(':') && brackets === 0) enter('port', 1);
      else steps.port();
    },
    port: () => (is('/') ? enter('pathname', 0) : enterSearchOrHash()),
    pathname: enterSearchOrHash,
    search: () => is('#') && enter('hash', 1),
    hash() {},
  };

  for (; state !== 'done'; position += step) {
    step = 1;
    const { type } = tokens[position];
    if (type === 'end' && state === 'init') {
      rewind('init');
      enterSearchOrHash();
      if (state === 'init') enter('pathname', 0);
    } else if (type === 'end') {
      if (state === 'authority') rewind('hostname');
      else enter('done', 0);
    } else if (type === 'open') braces++;
    else if (type === 'close' && braces > 0) braces--;
    else if (braces === 0) steps[state]();
  }
  if (result.hostname !== undefined) result.port ??= '';
  return result;
};
