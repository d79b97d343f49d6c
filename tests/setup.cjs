// Mocha loads this before any test.

// `npm run rehearse` pulls a chart that is not cached. Under a test it finds only a closed port on this machine.
process.env.HPCC_CHART_REPOSITORY = "http://127.0.0.1:1";

// With this variable, every Node process that a test starts first parses all of its certificates. No test needs them.
delete process.env.NODE_EXTRA_CA_CERTS;
