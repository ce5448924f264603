// What the scripts beside this one share. Each is run as NAME.js SEED COUNT, and prints a line for each combination.
'use strict';

let state = Number(process.argv[2] ?? 1) >>> 0;
const count = Number(process.argv[3] ?? 1000);

/** A number from 0 up to 1, by SplitMix32. */
function random() {
  state = (state + 0x9e3779b9) >>> 0;
  let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
}

/** An integer from least to most, both included. */
const integer = (least, most) => least + Math.floor(random() * (most - least + 1));
const pick = (list) => list[integer(0, list.length - 1)];
/** One of list with that chance, or else undefined. */
const maybe = (list, chance = 0.5) => (random() < chance ? pick(list) : undefined);

/** The locales that both we and Node have. */
const locales = `
af af-NA ak am ar ar-AE ar-BH ar-DJ ar-DZ ar-EG ar-EH ar-ER ar-IL ar-IQ ar-JO ar-KM ar-KW ar-LB ar-LY ar-MA ar-MR
ar-OM ar-PS ar-QA ar-SA ar-SD ar-SO ar-SS ar-SY ar-TD ar-TN ar-YE as az az-Latn ba be bg bn bn-IN bs bs-Latn ca
ca-AD ca-FR ca-IT chr cs cv cy da da-GL de de-AT de-BE de-CH de-DE de-IT de-LI de-LU dsb el el-CY en en-001 en-150
en-AE en-AG en-AI en-AS en-AT en-AU en-BB en-BE en-BI en-BM en-BS en-BW en-BZ en-CA en-CC en-CH en-CK en-CM en-CX
en-CY en-CZ en-DE en-DG en-DK en-DM en-EE en-ER en-ES en-FI en-FJ en-FK en-FM en-FR en-GB en-GD en-GE en-GG en-GH
en-GI en-GM en-GS en-GU en-GY en-HK en-HU en-ID en-IE en-IL en-IM en-IN en-IO en-IT en-JE en-JM en-JP en-KE en-KI
en-KN en-KY en-LC en-LR en-LS en-LT en-LV en-MG en-MH en-MO en-MP en-MS en-MT en-MU en-MV en-MW en-MY en-NA en-NF
en-NG en-NL en-NO en-NR en-NU en-NZ en-PG en-PH en-PK en-PL en-PN en-PR en-PT en-PW en-RO en-RW en-SB en-SC en-SD
en-SE en-SG en-SH en-SI en-SK en-SL en-SS en-SX en-SZ en-TC en-TK en-TO en-TT en-TV en-TZ en-UA en-UG en-UM en-US
en-VC en-VG en-VI en-VU en-WS en-ZA en-ZM en-ZW es es-419 es-AR es-BO es-BR es-BZ es-CL es-CO es-CR es-CU es-DO
es-EA es-EC es-ES es-GQ es-GT es-HN es-IC es-MX es-NI es-PA es-PE es-PH es-PR es-PY es-SV es-US es-UY es-VE et eu fa
fa-AF fi fil fr fr-BE fr-BF fr-BI fr-BJ fr-BL fr-CA fr-CD fr-CF fr-CG fr-CH fr-CI fr-CM fr-DJ fr-DZ fr-FR fr-GA
fr-GF fr-GN fr-GP fr-GQ fr-HT fr-KM fr-LU fr-MA fr-MC fr-MF fr-MG fr-ML fr-MQ fr-MR fr-MU fr-NC fr-NE fr-PF fr-PM
fr-RE fr-RW fr-SC fr-SN fr-SY fr-TD fr-TG fr-TN fr-VU fr-WF fr-YT ga ga-GB gd gl gu ha ha-GH ha-NE he hi hi-Latn hr
hr-BA hsb hu hy id ig is it it-CH it-SM it-VA ja ja-JP jv ka kk kk-Arab kk-Cyrl kk-KZ km kn ko ko-CN ko-KP kok
kok-Deva ky lo lt lv mk ml mn mr ms ms-BN ms-ID ms-SG my nb ne ne-IN nl nl-AW nl-BE nl-BQ nl-CW nl-SR nl-SX nn no or
pa pa-Guru pcm pl ps ps-PK pt pt-AO pt-BR pt-CH pt-CV pt-GQ pt-GW pt-LU pt-MO pt-MZ pt-PT pt-ST pt-TL qu qu-BO qu-EC
rm ro ro-MD ru ru-BY ru-KG ru-KZ ru-MD ru-UA sd sd-Arab shn shn-TH si sk sl so so-DJ so-ET so-KE sq sq-MK sq-XK sr
sr-Cyrl sr-Cyrl-BA sr-Cyrl-ME sr-Cyrl-XK sr-Latn sr-Latn-BA sr-Latn-ME sr-Latn-XK sr-RS sv sv-AX sv-FI sw sw-CD
sw-KE sw-UG ta ta-LK ta-MY ta-SG te th ti ti-ER tk tr tr-CY uk ur ur-IN uz uz-Latn vi yo yo-BJ yue yue-Hans yue-Hant
yue-Hant-CN yue-Hant-MO zh zh-CN zh-HK zh-Hans zh-Hans-HK zh-Hans-MO zh-Hans-MY zh-Hans-SG zh-Hant zh-Hant-HK
zh-Hant-MO zh-Hant-MY zh-TW zu
`
  .trim()
  .split(/\s/);

module.exports = { count, random, integer, pick, maybe, locales };
