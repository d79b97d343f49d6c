// Mocha loads this before any test.

// `npm run rehearse` pulls a chart that is not cached. Under a test it finds only a closed port on this machine.
process.env.HPCC_CHART_REPOSITORY = "http://127.0.0.1:1";
