'use strict';

const { checkInteger } = require('../errors/check');
const env = require('../process/env');
const native = require('./native');

const systemNames = { linux: 'Linux', darwin: 'Darwin', freebsd: 'FreeBSD', openbsd: 'OpenBSD', netbsd: 'NetBSD', aix: 'AIX' };

const fromSystem = (name) => () => native.system(name);

/** @type {typeof import('os')} */
const os = {
  arch: () => native.platform()[1],
  availableParallelism: () => native.processors(),
  cpus: () =>
    Array.from({ length: native.processors() }, () => ({
      model: 'unknown',
      speed: 0,
      times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
    })),
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] ? 'LE' : 'BE'),
  freemem: fromSystem('freemem'),
  getPriority(pid = 0) {
    if (checkInteger(pid, 'pid', -(2 ** 31), 2 ** 31 - 1) !== 0 && pid !== require('../process').pid) {
      throw require('../errors').notSupported('os.getPriority of another process');
    }
    return native.system('priority');
  },
  homedir: () => env.HOME ?? native.user()[1],
  hostname: () => native.hostname(),
  loadavg: () => [...native.system('loadavg')],
  networkInterfaces() {
    const interfaces = {};
    for (const [name, address, netmask, mac, internal, bits, scopeid] of native.addresses()) {
      const isV6 = address.includes(':');
      const entry = { address, netmask, family: isV6 ? 'IPv6' : 'IPv4', mac, internal, cidr: `${address}/${bits}` };
      interfaces[name] = [...(interfaces[name] ?? []), isV6 ? { ...entry, scopeid } : entry];
    }
    return interfaces;
  },
  platform: () => native.platform()[0],
  release: fromSystem('release'),
  tmpdir: () => (env.TMPDIR || env.TMP || env.TEMP || '/tmp').replace(/(.)\/$/, '$1'),
  totalmem: fromSystem('totalmem'),
  type: () => systemNames[native.platform()[0]] ?? native.platform()[0],
  userInfo(options) {
    const [uid, gid] = require('../process/native').identity().slice(5, 7);
    const encode = (text) => (options?.encoding === 'buffer' ? require('../buffer').Buffer.from(text) : text);
    const [username, homedir] = native.user().map(encode);
    return { __proto__: null, uid, gid, username, homedir, shell: env.SHELL ? encode(env.SHELL) : null };
  },
  uptime: fromSystem('uptime'),
  version: fromSystem('version'),
  machine: fromSystem('machine'),
};

// Old scripts write `${os.tmpdir}`, without the call.
for (const [name, read] of Object.entries(os)) {
  Object.defineProperty(read, 'name', { value: name });
  if (!/^(cpus|getPriority|loadavg|networkInterfaces|userInfo)$/.test(name)) read[Symbol.toPrimitive] = () => read();
}

module.exports = Object.defineProperties(os, {
  constants: { get: () => require('./constants'), enumerable: true },
  EOL: { value: '\n', enumerable: true, configurable: true },
  devNull: { value: '/dev/null', enumerable: true, configurable: true },
});
