'use strict';

// One maker for each kind of member in surface.txt.

const { notSupported } = require('../errors');

const marked = (standIn) => Object.defineProperty(standIn, Symbol.for('cjs.leftOut'), { value: true });

/** @type {(member: string, name: string) => Function} */
exports.function = (member, name) => {
  function standIn() {
    throw notSupported(member);
  }
  return marked(Object.defineProperty(standIn, 'name', { value: name }));
};

/** @type {() => object} */
exports.object = () => marked({});

/** @type {(member: string) => never} */
exports.value = (member) => {
  throw notSupported(member);
};
