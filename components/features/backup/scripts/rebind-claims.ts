import { connect, connectionFrom, withRetries } from "../../../scripts/kubernetes";
import { main } from "../../../scripts/main";
import { rebindClaims } from "../../../scripts/workloads";

main((env) => rebindClaims(withRetries(connect(connectionFrom(env))), env));
