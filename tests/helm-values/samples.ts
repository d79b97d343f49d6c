// Small values files. values.slow.test.ts holds each expectation against the real Helm.

/** Each is a file's text, and what Helm makes of it. */
export const HELM_READS: Record<string, [string, object]> = {
  booleans: [
    'a: [y, No, ON, off, True, yEs, "yes", !!str no]',
    { a: [true, false, true, false, true, "yEs", "yes", "no"] },
  ],
  nulls: ['a: [~, NULL, nULL, ""]\nb:', { a: [null, null, "nULL", ""], b: null }],
  "whole numbers": [
    'a: [0755, 0o17, 089, -0x1F, 0b11, 1_000, +12, !!int "7", _1, 0x]',
    { a: [493, 15, 89, -31, 3, 1000, 12, 7, "_1", "0x"] },
  ],
  fractions: ["a: [0.126, .5, 1., 1e3, 1e999, 9.14.100]", { a: [0.126, 0.5, 1, 1000, "1e999", "9.14.100"] }],
  "times and dates": ["a: [1:30, 2001-01-01]", { a: ["1:30", "2001-01-01"] }],
  "a repeated key": ["a: {b: 1}\na: {c: 2}", { a: { c: 2 } }],
  "a merge key": ["a: {b: 2, <<: {b: 1, c: 1}, c: 3}", { a: { b: 1, c: 3 } }],
  "a merge of several": [
    "a: &a {k: 1}\nb: &b {k: 2, m: 2}\nc: {<<: [*a, *b]}",
    { a: { k: 1 }, b: { k: 2, m: 2 }, c: { k: 1, m: 2 } },
  ],
  "an anchor named twice": ["a: [&x 1, *x, &x 2, *x]", { a: [1, 1, 2, 2] }],
  "a byte order mark and CRLF": ["\ufeffa: 1\r\nb: |\r\n  text\r\n", { a: 1, b: "text\n" }],
  "carriage returns alone": ["# ours\ra: 1\rb: 2\r", { a: 1, b: 2 }],
  "comments alone": ["# nothing\n", {}],
};

/** Each is helm_values, the fault's key below it, its message, and whether it is found without the chart. */
export const CHART_REFUSES: [object, string, RegExp, boolean][] = [
  [{ golbal: {} }, "golbal", /Did you mean global\?/, true],
  [{ ingress: {} }, "ingress", /Remove it/, true],
  [{ global: { cost: { perCpu: "0.126" } } }, "global.cost.perCpu", /--path` stores a fraction/, true],
  [{ global: { privileged: "no" } }, "global.privileged", /Pulumi reads yes, no/, true],
  [{ thor: [{ numWorkers: 4 }] }, "thor", /index starts a new list.*helm_values.thor.NAME.KEY/, true],
  [{ thor: { numWorkers: 4 } }, "thor", /has a list here.*helm_values.thor.NAME.KEY/, true],
  [{ thor: { 0: { numWorkers: 4 } } }, "thor", /index/, true],
  [{ global: { env: { TZ: "UTC" } } }, "global.env", /has a list here/, true],
  [{ global: { egres: {} } }, "global.egres", /Did you mean egress\?/, false],
  [{ global: { expert: null } }, "global.expert", /takes no null/, false],
  [{ global: { image: { version: 9.4 } } }, "global.image.version", /wants text. Put it in quotes/, false],
  [{ esp: { eclwatch: { replicas: "two" } } }, "esp.eclwatch.replicas", /wants a whole number/, false],
  [{ thor: { second: { numWorkers: 1, maxJobs: 1 } } }, "thor.second.maxGraphs", /requires it/, false],
  [{ sasha: { "wu-archiver": { limit: "x" } } }, "sasha.wu-archiver.limit", /wants a whole number/, false],
  [
    { storage: { planes: { x: { category: "dta", prefix: "/x" } } } },
    "storage.planes.x.category",
    /one of data/,
    false,
  ],
];
