// ESP's WsWorkunits service, behind an htpasswd login. It runs no ECL: each engine's ending is scripted.
import { certificate, type Reply, type Request, Server } from "./server";

export class EclWatch extends Server {
  /** Undefined where there is no login. */
  login: string | undefined = "jdoe:pässword";
  engines: Record<string, { states: string[]; total?: number; error?: string }> = {
    hthor: { states: ["completed"] },
    thor: { states: ["blocked", "completed"] },
  };
  readonly workunits: Record<string, { ecl: string; engine?: string; aborted?: boolean }> = {};

  constructor() {
    super(certificate("eclwatch", "eclwatch.hpcc.internal"));
  }

  protected answer({ url, headers, body }: Request): Reply {
    if (this.login !== undefined && headers.authorization !== `Basic ${Buffer.from(this.login).toString("base64")}`) {
      return { status: 401, headers: { "www-authenticate": 'Basic realm="ESP"' }, body: "" };
    }
    return { body: this.call(/^\/WsWorkunits\/(\w+)\.json$/.exec(url.pathname)?.[1], new URLSearchParams(body)) };
  }

  private call(method: string, form: URLSearchParams) {
    const exception = (Message: string) => ({
      Exceptions: { Source: "WsWorkunits", Exception: [{ Code: 20000, Message }] },
    });
    const workunit = this.workunits[form.get("Wuid") ?? form.get("Wuids.0")];
    const engine = this.engines[form.get("Cluster") ?? workunit?.engine];
    switch (method) {
      case "Ping":
        return { WsWorkunitsPingResponse: {} };
      case "WUCreateAndUpdate": {
        const Wuid = `W20260101-00000${Object.keys(this.workunits).length}`;
        this.workunits[Wuid] = { ecl: form.get("QueryText") };
        return { WUUpdateResponse: { Workunit: { Wuid } } };
      }
      case "WUSubmit":
        if (engine === undefined) return exception(`Invalid cluster name: ${form.get("Cluster")}`);
        workunit.engine = form.get("Cluster");
        return { WUSubmitResponse: {} };
      case "WUInfo": {
        const State = engine.states.length > 1 ? engine.states.shift() : engine.states[0];
        const ECLException = [
          { Severity: "Warning", Message: "A mere warning" },
          { Severity: "Error", Message: engine.error },
        ];
        return { WUInfoResponse: { Workunit: { State, ...(engine.error && { Exceptions: { ECLException } }) } } };
      }
      case "WUResult": {
        const rows = { Row: [{ items: 1000, total: engine.total ?? 500500 }] };
        return { WUResultResponse: { Result: workunit.engine === "thor" ? { [form.get("ResultName")]: rows } : rows } };
      }
      case "WUAbort":
        if (workunit === undefined) return exception("No workunit is named");
        workunit.aborted = true;
        return { WUAbortResponse: {} };
    }
    return exception("Unknown method");
  }
}
