// Runs one rule as the SDK does, without the engine.
import { unknownCheckingProxy } from "@pulumi/policy";
import { POLICIES } from "../../policy/policies";

/** How the engine writes a value that a preview does not know. */
export const NOT_YET = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
export const RELEASE = "kubernetes:helm.sh/v3:Release";

/** @param links The resources from which each property is taken. */
export function resource(kind: string, props = {}, { name = "it", protect = false, links = {} } = {}) {
  return {
    type: kind.includes(":") ? kind : `azure-native:module:${kind}`,
    name,
    urn: `urn:${kind}:${name}`,
    props: unknownCheckingProxy(JSON.parse(JSON.stringify(props))),
    opts: { protect },
    propertyDependencies: links,
    dependencies: Object.values(links).flat(),
  };
}

export function violations(rule: string, subject, config = {}): string[] {
  const policy = POLICIES.find(({ name }) => name === rule);
  const messages = [];
  const [getConfig, report] = [() => config, (message) => messages.push(message)];
  if ("validateStack" in policy) policy.validateStack({ resources: subject, getConfig } as never, report);
  else (policy.validateResource as (args, report) => void)({ ...subject, getConfig }, report);
  return messages;
}

export function namesAt(level: "mandatory" | "advisory"): string[] {
  return POLICIES.filter(({ enforcementLevel }) => enforcementLevel === level).map(({ name }) => name);
}
