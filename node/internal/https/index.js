'use strict';

// The parts of the module that need no network.

const { Agent: PlainAgent, globalOptions, openSocket } = require('../http/agent');

/**
 * @constructor
 * @param {import('https').AgentOptions} [options]
 */
function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  PlainAgent.call(this, { ...options, defaultPort: options?.defaultPort ?? 443, protocol: options?.protocol ?? 'https:' });
  this.maxCachedSessions = this.options.maxCachedSessions ?? 100;
}

Object.setPrototypeOf(Agent, PlainAgent);
Object.setPrototypeOf(Agent.prototype, PlainAgent.prototype);

// Requests share a socket only if they agree in all of these.
const distinguishing =
  `ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername minVersion maxVersion secureProtocol
  crl honorCipherOrder ecdhCurve dhparam secureOptions sessionIdContext sigalgs privateKeyIdentifier privateKeyEngine`.split(
    /\s+/,
  );

Object.assign(Agent.prototype, {
  getName(options = {}) {
    const parts = distinguishing.map((name) => (name === 'servername' && options[name] === options.host ? '' : options[name]));
    return [PlainAgent.prototype.getName.call(this, options), ...parts].join(':');
  },
  createConnection(options) {
    return openSocket(options, true);
  },
});

module.exports = { Agent, globalAgent: new Agent(globalOptions) };
