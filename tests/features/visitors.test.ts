import { expect } from "chai";
import { closeServices } from "../../components/features/access/visitors";
import { ApiError } from "../../components/scripts/objects";

describe("an update that may not yet edit HPCC's Services", () => {
  const state = { find: () => [{ namespace: "hpcc", values: {} }] };
  const forbidden = () => Promise.reject(new ApiError(403, "services is forbidden"));
  const close = (visitors: string[]) => closeServices(undefined, forbidden, { state, values: {}, visitors } as never);

  it("names the visitor who may still get in", async () => {
    const [warning] = await close(["192.0.2.9/32"]);
    expect(warning).to.include("192.0.2.9/32 may still be on the allow-list").and.include("services is forbidden");
  });

  it("has nothing to say if there is no visitor", async () => {
    expect(await close([]).catch((error) => error)).to.be.instanceOf(ApiError);
  });
});
