// The loads in the compiler's profile: packages of many files, of one big file, and of ES modules.
for (const name of ['ajv', 'ramda/src/index', 'date-fns', 'rxjs', 'lodash', 'semver', 'validator', 'lodash-es']) require(name);
