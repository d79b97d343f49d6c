import { NEWEST_HPCC } from "../../components/chart/versions";
import { cachedVersions } from "../../rehearsal/charts";
import { describeEngines } from "./engines";
import { EXTRAS, FEW, MAIN_VERSIONS, MIXES } from "./scenarios";
import { describeSignIn } from "./sign-in";
import { describeRenders, describeSchema } from "./suites";

const ALL = { ...MIXES, ...EXTRAS };
/** render.test.ts has the others, for the newest chart. */
const REST = Object.fromEntries(Object.entries(ALL).filter(([name]) => !(name in FEW)));

for (const version of MAIN_VERSIONS) {
  describeRenders(version, version === NEWEST_HPCC ? REST : ALL);
  describeSchema(version, ALL);
}

for (const version of MAIN_VERSIONS.filter((each) => each !== NEWEST_HPCC)) {
  describeEngines(version);
  describeSignIn(version);
}

for (const version of cachedVersions().filter((cached) => !MAIN_VERSIONS.includes(cached)))
  describeRenders(version, FEW);
