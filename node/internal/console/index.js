'use strict';

const stdio = require('../process/stdio');
const { Console, equip } = require('./console');

const streams = {};
const names = { 1: '_stdout', 2: '_stderr' };

const console = equip(Object.create({}), {
  // The streams are left unmade unless a script asks for them or puts its own in their place.
  write: (fd, text) => (streams[fd] ? streams[fd].write(text) : stdio.write(fd, text)),
  terminal: (fd) => streams[fd] ?? stdio.terminalAt(fd),
});

for (const fd of [1, 2]) {
  Object.defineProperty(console, names[fd], {
    get: () => streams[fd] ?? stdio.stream(fd),
    set(stream) {
      streams[fd] = stream;
    },
    configurable: true,
  });
}

// These speak only to a debugger, so in Node too they do nothing when none is attached.
Object.assign(console, {
  Console,
  profile() {},
  profileEnd() {},
  timeStamp() {},
  createTask: () => ({ run: (task) => task() }),
});

module.exports = Object.defineProperty(console, Symbol.toStringTag, { value: 'console', configurable: true });
