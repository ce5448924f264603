import('svelte/compiler').then(({ compile }) => {
  const source = `<script>let { items = [] } = $props(); let count = $state(0);</script>
<button onclick={() => count++}>{count}</button>
{#each items as item (item.id)}<p class:done={item.done}>{item.name}</p>{:else}<img src="none.png">{/each}
<style>p.done { color: red } h1 { margin: 0 }</style>`;
  for (const generate of ['client', 'server']) {
    const { js, css, warnings } = compile(source, { name: 'List', generate });
    console.log(js.code, js.map.mappings, css?.code, warnings.map((warning) => warning.code));
  }
});
