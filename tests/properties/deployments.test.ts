import { checkProperties } from "./properties";

describe("for a few accepted settings", () => {
  checkProperties(3);
});
