const { Builder, parseStringPromise } = require('xml2js');

parseStringPromise('<shop xmlns:x="urn:x"><item id="1">Tea &amp; cake</item><item x:id="2"><![CDATA[<b>]]></item><none/></shop>')
  .then((tree) => {
    console.dir(tree, { depth: null });
    console.log(new Builder({ cdata: true }).buildObject(tree));
    return parseStringPromise('<a><b></a>');
  })
  .catch((error) => console.log(error.message));
