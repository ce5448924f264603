const { autoType, csvParse, tsvFormat } = require('d3-dsv');
const { scaleLinear, scaleLog, scaleUtc } = require('d3-scale');
const { arc, curveMonotoneX, line, pie } = require('d3-shape');

const rows = csvParse('day,sales\n2024-01-01,12\n2024-02-01,30.5\n2024-03-01,21\n', autoType);
const x = scaleUtc([rows[0].day, rows[2].day], [0, 600]);
const y = scaleLinear([0, 30.5], [200, 0]).nice();
console.log(rows, tsvFormat(rows));
console.log(x.ticks(4).map(x.tickFormat()), y.ticks(4), scaleLog([1, 1000], [0, 1]).ticks(3));
console.log(line((row) => x(row.day), (row) => y(row.sales)).curve(curveMonotoneX)(rows));
console.log(pie().value((row) => row.sales)(rows).map(arc().innerRadius(20).outerRadius(50)));
console.log(scaleLinear(['red', 'steelblue'])(0.3));
