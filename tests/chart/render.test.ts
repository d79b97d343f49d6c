// The newest chart alone. matrix.slow.test.ts has the older ones, and more scenarios.
import { NEWEST_HPCC } from "../../components/chart/versions";
import { describeEngines } from "./engines";
import { FEW } from "./scenarios";
import { describeSignIn } from "./sign-in";
import { describeRenders } from "./suites";

describeRenders(NEWEST_HPCC, FEW);
describeEngines(NEWEST_HPCC);
describeSignIn(NEWEST_HPCC);
