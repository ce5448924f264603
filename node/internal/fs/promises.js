'use strict';

const { coded } = require('../errors');
const { stopIfAborted, toOptions, toPath } = require('./arguments');
const content = require('./content');
const { iterate, promised, promiseForm } = require('./forms');
const { during } = require('./pending');

const operations = { ...content, ...require('./metadata'), ...require('./directories') };

/** @type {typeof import('node:fs/promises')} */
const promises = module.exports;

const PLAIN =
  'access chmod chown copyFile lchown link lstat lutimes mkdir mkdtemp opendir readdir readlink realpath rename rm rmdir stat statfs symlink truncate unlink utimes';
for (const name of PLAIN.split(' ')) promises[name] = promiseForm(name, operations[name]);

const isHandle = (file) => typeof file?.fd === 'number' && file instanceof require('./handle').FileHandle;
const subjectOf = (file) => (isHandle(file) ? file.fd : toPath(file));

function isIterable(data) {
  return (
    typeof data === 'object' && !ArrayBuffer.isView(data) && Boolean(data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator])
  );
}

async function store(operation, defaultFlag, file, data, settings) {
  const subject = subjectOf(file);
  if (!isIterable(data)) return await promised(operation(subject, data, settings));
  const options = toOptions(settings);
  stopIfAborted(options.signal);
  const writing = during(`writing an iterable to '${subject}'`, async () => {
    const fd = isHandle(file) ? subject : await promised(content.open(subject, options.flag || defaultFlag, options.mode));
    try {
      stopIfAborted(options.signal);
      for await (const chunk of data) await promised(operation(fd, chunk, options));
    } finally {
      if (!isHandle(file)) content.close(fd)();
    }
  });
  if (isHandle(file)) require('./handle').holdOpen(file, writing);
  await writing;
}

Object.assign(promises, {
  open: async (...args) => new (require('./handle').FileHandle)(await promised(content.open(...args))),
  readFile: async (file, options) => await promised(content.readFile(subjectOf(file), options)),
  writeFile: (file, data, options) => store(content.writeFile, 'w', file, data, options),
  appendFile: (file, data, options) => store(content.appendFile, 'a', file, data, options),
  cp: async (...args) => await require('./copy').copyLater(...args),
  glob(...args) {
    let matches;
    return iterate(async () => {
      matches ??= promised(require('./glob').glob(...args)).then((found) => found.values());
      return (await matches).next().value ?? null;
    });
  },
  watch: (path, options) => require('./watchiterator').watch(path, options),
  async mkdtempDisposable(prefix, options) {
    const path = await promised(operations.mkdtemp(prefix, options));
    const work = operations.rm(require('../path').resolve(toPath(path)), { recursive: true, force: true });
    const remove = () => promised(work);
    return { path, remove, [Symbol.asyncDispose]: remove };
  },
  async lchmod() {
    throw coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The lchmod() method is not implemented');
  },
  constants: require('./constants'),
});
