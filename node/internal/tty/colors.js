'use strict';

const { checkInteger } = require('../errors/check');

// Depths are in bits: 1 is no colour, 4 is 16 colours, 8 is 256 and 24 is all.
const forced = { __proto__: null, '': 4, 1: 4, true: 4, 2: 8, 3: 24 };
const services = {
  APPVEYOR: 8,
  BUILDKITE: 8,
  CIRCLECI: 24,
  DRONE: 8,
  GITEA_ACTIONS: 24,
  GITHUB_ACTIONS: 24,
  GITLAB_CI: 8,
  TRAVIS: 8,
};
const programs = { __proto__: null, 'iTerm.app': 24, HyperTerm: 24, MacTerm: 24, Apple_Terminal: 8 };
const fullColor = /truecolor|^(mosh|terminator|xterm-kitty|rxvt-unicode-24bit)$/i;
const basicColor =
  /ansi|color|linux|direct|^(con\d*x\d|rxvt|screen|xterm|vt100|vt220)|^(eterm|cons25|console|cygwin|dtterm|gnome|hurd|jfbterm|konsole|kterm|mlterm|putty|st)$/i;

/** @type {(env?: Record<string, string | undefined>) => number} */
function getColorDepth(env = require('../process/native').current().env) {
  const { TERM: term = '', COLORTERM: colorTerm, TERM_PROGRAM: program } = env;
  if (env.FORCE_COLOR !== undefined) return forced[env.FORCE_COLOR] ?? 1;
  if (env.NO_COLOR || env.NODE_DISABLE_COLORS || term === 'dumb') return 1;
  if (env.TMUX) return 24;
  if ('TF_BUILD' in env && 'AGENT_NAME' in env) return 4;
  if ('CI' in env) return services[Object.keys(services).find((name) => name in env)] ?? (env.CI_NAME === 'codeship' ? 8 : 1);
  if ('TEAMCITY_VERSION' in env) return Number.parseFloat(env.TEAMCITY_VERSION) >= 9.1 ? 4 : 1;
  if (program === 'iTerm.app' && !(Number.parseInt(env.TERM_PROGRAM_VERSION, 10) >= 3)) return 8;
  if (program in programs) return programs[program];
  if (colorTerm === 'truecolor' || colorTerm === '24bit' || fullColor.test(term)) return 24;
  if (term.startsWith('xterm-256')) return 8;
  return colorTerm || basicColor.test(term) ? 4 : 1;
}

/** @type {(count?: number | object, env?: Record<string, string | undefined>) => boolean} */
function hasColors(count, env) {
  if (env === undefined && (count === undefined || typeof count === 'object'))
    return hasColors(16, count ?? require('../process/native').current().env);
  return checkInteger(count, 'count', 2) <= 2 ** getColorDepth(env);
}

module.exports = { getColorDepth, hasColors };
