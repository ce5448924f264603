'use strict';

const { coded, invalidArgType, invalidArgValue } = require('../errors');
const { checkArray, checkBoolean, checkObject, checkString } = require('../errors/check');

/** @typedef {{ type: 'string' | 'boolean', short?: string, multiple?: boolean, default?: unknown }} Option */

const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
const isOptionLike = (text) => text.length > 1 && text[0] === '-';
const misuse = (code, message) => coded(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/** Returns a checked copy of an option, free of anything inherited. */
function readOption(given, path) {
  const option = { __proto__: null, ...checkObject(given, path) };
  const { type, short, multiple } = option;
  if (type !== 'string' && type !== 'boolean') {
    const error = invalidArgType(`${path}.type`, 'string', type);
    throw coded(TypeError, error.code, error.message.replace('of type string', "('string|boolean')"));
  }
  if ('short' in option && checkString(short, `${path}.short`).length !== 1) {
    throw invalidArgValue(`${path}.short`, short, 'must be a single character');
  }
  if ('multiple' in option) checkBoolean(multiple, `${path}.multiple`);
  if (option.default === undefined) return option;
  const check = type === 'string' ? checkString : checkBoolean;
  if (!multiple) check(option.default, `${path}.default`);
  else for (const [i, value] of checkArray(option.default, `${path}.default`).entries()) check(value, `${path}.default[${i}]`);
  return option;
}

function tokenize(args, options) {
  const tokens = [];
  const takesValue = (name) => options.get(name)?.type === 'string';
  let index = 0;
  const addOption = (name, rawName, inline) => {
    const token = { kind: 'option', name, rawName, index, value: inline, inlineValue: undefined };
    if (inline !== undefined) token.inlineValue = true;
    else if (takesValue(name) && index + 1 < args.length) Object.assign(token, { value: args[++index], inlineValue: false });
    tokens.push(token);
  };
  for (let ended = false; index < args.length; index++) {
    const arg = args[index];
    if (ended || !isOptionLike(arg)) {
      tokens.push({ kind: 'positional', index, value: arg });
    } else if (arg === '--') {
      tokens.push({ kind: 'option-terminator', index });
      ended = true;
    } else if (arg[1] === '-') {
      const equals = arg.indexOf('=', 3);
      const rawName = equals < 0 ? arg : arg.slice(0, equals);
      addOption(rawName.slice(2), rawName, equals < 0 ? undefined : arg.slice(equals + 1));
    } else {
      for (let i = 1; i < arg.length; i++) {
        const name = [...options.keys()].find((long) => options.get(long).short === arg[i]) ?? arg[i];
        addOption(name, `-${arg[i]}`, (takesValue(name) && arg.slice(i + 1)) || undefined);
        if (takesValue(name)) break;
      }
    }
  }
  return tokens;
}

function checkUsage({ name, rawName, value, inlineValue }, options, { allowNegative, allowPositionals }) {
  const negated = allowNegative && name.startsWith('no-') ? options.get(name.slice(3)) : undefined;
  const option = options.get(name) ?? (negated?.type === 'boolean' ? negated : undefined);
  if (!option) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw misuse('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? hint : ''}`);
  }
  const label = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  if (option.type === 'boolean') {
    if (value !== undefined) throw misuse('INVALID_OPTION_VALUE', `Option '${label}' does not take an argument`);
  } else if (typeof value !== 'string') {
    throw misuse('INVALID_OPTION_VALUE', `Option '${label} <value>' argument missing`);
  } else if (!inlineValue && isOptionLike(value)) {
    const example = `'--${name}=-XYZ'${rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`}`;
    throw misuse(
      'INVALID_OPTION_VALUE',
      `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
        `To specify an option argument starting with a dash use ${example}.`,
    );
  }
}

/**
 * @param {{ args?: string[], options?: Record<string, Option>, strict?: boolean, allowPositionals?: boolean,
 *   allowNegative?: boolean, tokens?: boolean }} [config]
 * @returns {{ values: object, positionals: string[], tokens?: object[] }}
 */
exports.parseArgs = function parseArgs(config = {}) {
  const flag = (name, otherwise) => checkBoolean(own(config, name) ?? otherwise, name);
  const args = checkArray(own(config, 'args') ?? require('../process').argv.slice(2), 'args');
  const strict = flag('strict', true);
  const rules = { allowPositionals: flag('allowPositionals', !strict), allowNegative: flag('allowNegative', false) };
  const declared = Object.entries(checkObject(own(config, 'options') ?? {}, 'options'));
  const options = new Map(declared.map(([name, option]) => [name, readOption(option, `options.${name}`)]));

  const tokens = tokenize(args, options);
  const values = Object.create(null);
  const result = { values, positionals: [], ...(flag('tokens', false) && { tokens }) };
  for (const token of tokens) {
    if (token.kind === 'positional') {
      if (!rules.allowPositionals) {
        throw misuse(
          'UNEXPECTED_POSITIONAL',
          `Unexpected argument '${token.value}'. This command does not take positional arguments`,
        );
      }
      result.positionals.push(token.value);
    } else if (token.kind === 'option') {
      if (strict) checkUsage(token, options, rules);
      const negative = rules.allowNegative && token.value === undefined && token.name.startsWith('no-');
      if (negative) token.name = token.name.slice(3);
      const { name, value = !negative } = token;
      if (name !== '__proto__') values[name] = options.get(name)?.multiple ? [...(values[name] ?? []), value] : value;
    }
  }
  for (const [name, option] of options) {
    if (option.default !== undefined && name !== '__proto__') values[name] ??= option.default;
  }
  return result;
};
