import { expect } from "chai";
import { SETTINGS } from "../../components/plan/features";
import { refusalOf } from "./support";

describe("the message about bad settings", () => {
  it("is a message, never a crash, whatever shape a value has", () => {
    const shapes = [-1, NaN, true, "?", "[", "{", "[[]]", "*a", "\0", [], [[]], [{}], {}, { a: {} }, { a: [null] }];
    const refused = Object.keys(SETTINGS).filter((key) => shapes.filter((value) => refusalOf({ [key]: value })).length);
    expect(refused).to.deep.equal(Object.keys(SETTINGS));
  });
});
