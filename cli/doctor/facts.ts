// What several checks need, each fetched once and only if asked for.
import { ComputeManagementClient, type ResourceSku } from "@azure/arm-compute";
import type { Capacity } from "../../components/model/capacity";
import { parseResourceId } from "../../components/model/resource-id";
import type { Settings } from "../../components/model/settings/schema";
import { type LiveCluster, readCluster } from "../azure/cluster";
import { allPages, type Session, signIn } from "../azure/session";
import { deadlineOf, type OnlineOptions } from "../options";
import { chooseStackFile } from "../stack/choose";
import { assess, type Assessment, type StackConfig } from "../stack/config";
import { type Project, readStackFile } from "../stack/project";
import { openStack, type Outputs, readConfig, readOutputs } from "../stack/pulumi";
import { Skip } from "./finding";

type Fact<T> = () => Promise<T>;

/** Facts that a check of their own reports on. Other checks reach them through the rest of `Facts`. */
interface Sources {
  readonly stack: Fact<{ name: string; config: StackConfig; outputs: Outputs }>;
  readonly assessment: Fact<Assessment>;
  readonly signedIn: Fact<Session>;
  readonly clusterInAzure: Fact<LiveCluster | undefined>;
}

export interface Facts extends Sources {
  readonly settings: Fact<Settings>;
  readonly capacity: Fact<Capacity>;
  readonly session: Fact<Session>;
  /** Undefined if the stack has none, or it could not be read. */
  readonly cluster: Fact<LiveCluster | undefined>;
  /** The VM sizes of the region, by their names in lower case. */
  readonly sizes: Fact<ReadonlyMap<string, ResourceSku>>;
}

function once<T>(fetch: Fact<T>): Fact<T> {
  let result: Promise<T> | undefined;
  return () => (result ??= fetch());
}

function orSkip<T>(fact: Fact<T>, reason: string): Fact<T> {
  return () => fact().catch(() => Promise.reject(new Skip(reason)));
}

export function gatherFacts(project: Project, options: OnlineOptions): Facts {
  const stack = once(async () => {
    const opened = await openStack(options);
    const [config, outputs] = await Promise.all([
      readConfig(opened, { decrypt: true }),
      readOutputs(opened, { decrypt: false }),
    ]);
    return { name: opened.name, config, outputs };
  });
  const stackIfReadable = (): Promise<Awaited<ReturnType<typeof stack>> | undefined> => stack().catch(() => undefined);

  // Without Pulumi the stack's file still lets the other checks run.
  const assessment = once(async () => {
    const config = (await stackIfReadable())?.config ?? readStackFile(project, await chooseStackFile(project, options));
    return assess(config, project.folder);
  });
  const assessed = orSkip(assessment, "It needs the settings.");
  const settings = async (): Promise<Settings> => (await assessed()).settings;
  const capacity = async (): Promise<Capacity> => {
    const { settings: read, capacity: planned } = await assessed();
    if (!read.components.includes("aks")) throw new Skip("components leaves out aks.");
    if (planned === undefined) throw new Skip("It needs settings that give a capacity plan.");
    return planned;
  };

  const signedIn = once(async () => {
    const { config, outputs } = (await stackIfReadable()) ?? {};
    const deployedIn = parseResourceId(outputs?.cluster_id ?? "").subscription;
    const candidates = [deployedIn, config?.subscriptionId, process.env.ARM_SUBSCRIPTION_ID];
    return signIn(candidates.find(Boolean), deadlineOf(options));
  });
  const session = orSkip(signedIn, "It needs a sign-in.");

  const clusterInAzure = once(async () => {
    const id = (await orSkip(stack, "It needs the stack's outputs.")()).outputs.cluster_id;
    return id === undefined ? undefined : readCluster(await session(), id);
  });
  const cluster = (): Promise<LiveCluster | undefined> => clusterInAzure().catch(() => undefined);

  const sizes = once(async () => {
    const { resourceSkus } = new ComputeManagementClient(...(await session()).clientArguments);
    const skus = await allPages(resourceSkus.list({ filter: `location eq '${(await settings()).aks_azure_region}'` }));
    const machines = skus.filter(({ resourceType }) => resourceType === "virtualMachines");
    return new Map(machines.map((sku) => [sku.name?.toLowerCase() ?? "", sku]));
  });
  return { stack, assessment, signedIn, clusterInAzure, settings, capacity, session, cluster, sizes };
}
