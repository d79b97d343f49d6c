import { expect } from "chai";
import { pollUntil, retry } from "../../components/util/retry";

const failure = (work: Promise<unknown>) => work.then(() => "no failure", String);

/** A request that throws each of the messages in turn, and then succeeds. */
function failing(...messages: string[]) {
  return () => (messages.length > 0 ? Promise.reject(new Error(messages.shift())) : Promise.resolve("done"));
}
const isTransient = (error: unknown) => String(error).includes("busy");

describe("retry", () => {
  it("repeats a request only while its error is transient and attempts are left", async () => {
    expect(await retry(failing("busy"), { isTransient })).to.equal("done");
    expect(await failure(retry(failing("refused"), { isTransient }))).to.equal("Error: refused");
    expect(await failure(retry(failing("busy 1", "busy 2"), { isTransient, attempts: 2 }))).to.equal("Error: busy 2");
  });

  it("throws the last transient error when the signal ends it", async () => {
    const signal = AbortSignal.timeout(20);
    expect(await failure(retry(failing("busy"), { isTransient, signal }))).to.equal("Error: busy");
  });
});

describe("pollUntil", () => {
  const never = () => Promise.resolve(false);

  it("says whether the condition came true in time", async () => {
    let looks = 0;
    expect(await pollUntil(60, () => Promise.resolve(++looks === 2))).to.equal(true);
    expect(await pollUntil(0, never)).to.equal(false);
  });

  it("rejects when the signal ends it", async () => {
    expect(await failure(pollUntil(Infinity, never, AbortSignal.timeout(20)))).to.contain("AbortError");
  });
});
