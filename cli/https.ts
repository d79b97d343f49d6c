// Requests to the Kubernetes API and ECL Watch, with the retries and throttling rules of the Azure SDKs' own pipeline.
import {
  createDefaultHttpClient,
  createPipelineFromOptions,
  createPipelineRequest,
  type PipelineRequestOptions,
  type PipelineResponse,
} from "@azure/core-rest-pipeline";
import type { Agent } from "node:https";

const client = createDefaultHttpClient();
// A redirect could carry a login to another host.
const pipeline = createPipelineFromOptions({ redirectOptions: { maxRetries: 0 } });

/** @param agent Says which certificates to trust. */
export function send(request: PipelineRequestOptions, agent: Agent): Promise<PipelineResponse> {
  return pipeline.sendRequest(client, Object.assign(createPipelineRequest(request), { agent }));
}
