const path = require('node:path');
const fs = require('fs-extra');

(async () => {
  const folder = await fs.mkdtemp(path.join(require('node:os').tmpdir(), 'fs-extra-'));
  const at = (name) => path.join(folder, name);
  await fs.outputJson(at('a/b/data.json'), { list: [1, 2] }, { spaces: 2 });
  await fs.ensureFile(at('a/empty.txt'));
  await fs.copy(at('a'), at('c'), { preserveTimestamps: true });
  fs.copySync(at('c'), at('d'));
  await fs.move(at('d/b'), at('e/f'));
  await fs.emptyDir(at('a'));
  console.log(await fs.readJson(at('e/f/data.json')), fs.readdirSync(folder, { recursive: true }).sort());
  for await (const chunk of fs.createReadStream(at('c/b/data.json'), 'utf8')) console.log(chunk);
  await fs.remove(folder);
  console.log(await fs.pathExists(folder));
})();
