'use strict';

// The figures are those of process.memoryUsage, under V8's names. What Go does not count is 0.

const { system } = require('../os/native');
const { heap } = require('../process/native');

const UNCOUNTED = `total_heap_size_executable malloced_memory peak_malloced_memory does_zap_garbage number_of_detached_contexts
  total_global_handles_size used_global_handles_size external_memory total_allocated_bytes`;

/** @type {() => Record<string, number>} */
exports.statistics = () => {
  const [, size, used] = heap();
  const limit = system('totalmem');
  return {
    total_heap_size: size,
    total_physical_size: size,
    total_available_size: Math.max(0, limit - used),
    used_heap_size: used,
    heap_size_limit: limit,
    number_of_native_contexts: 1,
    ...Object.fromEntries(UNCOUNTED.split(/\s+/).map((name) => [name, 0])),
  };
};

/** @type {() => import('v8').HeapSpaceInfo[]} */
exports.spaces = () => {
  const [, size, used] = heap();
  return [
    {
      space_name: 'old_space',
      space_size: size,
      space_used_size: used,
      space_available_size: size - used,
      physical_space_size: size,
    },
  ];
};
