import { expect } from "chai";
import { resource, violations } from "./support";

/** `passes` and `fails` for one rule. A subject is a resource, a list of them, or the inputs of one of `kind`. */
export function casesOf(rule: string, kind?: string) {
  const run = (subject, config) =>
    violations(rule, subject.urn || Array.isArray(subject) ? subject : resource(kind, subject), config);
  return {
    passes: (what: string, subject, config = {}) =>
      it(`${rule} passes ${what}`, () => void expect(run(subject, config)).to.deep.equal([])),
    fails: (what: string, subject, message: RegExp, config = {}) =>
      it(`${rule} fails ${what}`, () => void expect(run(subject, config).join("\n")).to.match(message)),
  };
}
