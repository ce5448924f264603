import('yargs').then(async ({ default: yargs }) => {
  const cli = () =>
    yargs()
      .scriptName('ship')
      .locale('en')
      .version('1.0.0')
      .wrap(60)
      .command('send <file>', 'Send a file to each of the ports that are given as options')
      .option('port', { alias: 'p', type: 'number', array: true, describe: 'Where to send it' })
      .option('dry-run', { type: 'boolean', default: false })
      .strict();
  console.log(cli().parse('send a.txt -p 80 443 --dry-run'));
  console.log(await cli().getHelp());
  cli().parse('send a.txt --colour', (error) => console.log(error.message));
});
