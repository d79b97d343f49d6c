// What doctor's checks share: the facts, each fetched once and only if asked for, and the form of a result.
import { poolRecords } from "../../../components/capacity/cost";
import { exportState } from "../../../components/machine/checkpoint";
import type { DraftPlan } from "../../../components/plan";
import { needsOf, type Settings } from "../../../components/plan/features";
import { knownSettings, NotKnown } from "../../../components/plan/read";
import type { Surroundings } from "../../../components/shared/feature";
import type { DeploymentRecord } from "../../../components/state/record";
import { stackState } from "../../../components/state/stack-state";
import type { Diagnostic } from "../../../components/util/diagnostics";
import { parseResourceId } from "../../../components/util/resource-id";
import { type AzureCluster, readCluster } from "../../clients/azure/cluster";
import { apiReader } from "../../clients/azure/reader";
import { type Session, signIn } from "../../clients/azure/session";
import { type Sizes, vmSizesIn } from "../../clients/azure/subscription";
import { Failure } from "../../shared/failure";
import { deadlineOf, type OnlineOptions } from "../../shared/options";
import { draftOf, holdsSettings, type StackConfig } from "../../stack/config";
import { type DeployedStack, readDeployment } from "../../stack/deployment";
import { type Project, readStackFile } from "../../stack/project";
import { chooseStackFile, openStack, readConfig } from "../../stack/pulumi";
import { entryOf, settingsOf } from "../../stack/settings";

type Fact<T> = () => Promise<T>;

/** What both the settings and the `deployment` output say. */
type Wanted = Pick<DeploymentRecord, "region" | "components" | "features" | "pools">;

/** A check of its own reports the failure of each of the first four. The rest then skip the checks that need them. */
export interface Facts {
  readonly stack: Fact<{ name: string; config: StackConfig; deployment?: DeployedStack }>;
  readonly draft: Fact<DraftPlan & { readonly config: StackConfig }>;
  readonly signedIn: Fact<Session>;
  readonly clusterInAzure: Fact<AzureCluster | undefined>;
  /** Skips the check if `work` reads a setting that is invalid or cannot be seen. */
  readonly fromSettings: <T>(work: (settings: Settings) => T | Promise<T>) => Promise<T>;
  /** What the checks that the program shares need. */
  readonly surroundings: Fact<Surroundings>;
  /** From the settings, or from the last deployment if a program gave them and cannot be asked. */
  readonly wanted: <Key extends keyof Wanted>(key: Key) => Promise<Wanted[Key]>;
  /** Skips the check if the stack is to have no cluster. */
  readonly requireCluster: Fact<void>;
  readonly session: Fact<Session>;
  /** Undefined if the stack has none, or it could not be read. */
  readonly cluster: Fact<AzureCluster | undefined>;
  /** The VM sizes of the region. */
  readonly sizes: Fact<Sizes>;
}

const IN_CODE =
  "The last update's program gives its settings in code, and they could not be read. `pulumi preview` checks them.";
const NO_SETTINGS =
  "The stack's config holds no settings. Set admin_username, aks_admin_name, aks_admin_email and aks_azure_region.";

function once<T>(fetch: Fact<T>): Fact<T> {
  let result: Promise<T> | undefined;
  return () => (result ??= fetch());
}

function orSkip<T>(fact: Fact<T>, reason: string): Fact<T> {
  return () => fact().catch((error: unknown) => Promise.reject(error instanceof Skip ? error : new Skip(reason)));
}

export function gatherFacts(project: Project, options: OnlineOptions): Facts {
  const stack = once(async () => {
    const opened = await openStack(options);
    const [config, deployment] = await Promise.all([
      readConfig(opened, { decrypt: true }),
      readDeployment(opened, { decrypt: false }),
    ]);
    return { name: opened.name, config, deployment };
  });
  const stackIfReadable = (): Promise<Awaited<ReturnType<typeof stack>> | undefined> => stack().catch(() => undefined);

  // Without Pulumi the stack's file still lets the other checks run.
  const settings = once(async () => {
    const readable = await stackIfReadable();
    const name = readable?.name ?? (await chooseStackFile(project, options));
    const config = (): Promise<StackConfig> => Promise.resolve(readable?.config ?? readStackFile(project, name));
    return settingsOf({ project, name }, config, deadlineOf(options));
  });
  const deployedFromCode = async (): Promise<DeployedStack | undefined> => {
    const { deployment } = (await stackIfReadable()) ?? {};
    const areSure = await settings().then(
      ({ caveat }) => caveat === undefined && entryOf(project) !== undefined,
      () => false,
    );
    return deployment?.settings_from === "code" && !areSure ? deployment : undefined;
  };

  const draft = once(async () => {
    const config = await settings();
    if (await deployedFromCode()) throw new Skip(IN_CODE);
    if (!config.inCode && !holdsSettings(config)) throw new Failure(NO_SETTINGS);
    return { ...draftOf(config, project.programFolder), config };
  });
  const drafted = orSkip(draft, "It needs the settings.");
  const fromSettings: Facts["fromSettings"] = async (work) => {
    const known = await drafted();
    try {
      return await work(knownSettings(known));
    } catch (error) {
      if (!(error instanceof NotKnown)) throw error;
      throw new Skip(`It needs a setting that is invalid${known.config.inCode ? ", secret or from an Output" : ""}.`);
    }
  };
  const inSettings: { [Key in keyof Wanted]: Fact<Wanted[Key]> } = {
    region: () => fromSettings((all) => all.aks_azure_region),
    components: () => fromSettings((all) => [...all.components]),
    features: async () => needsOf((await drafted()).settings),
    pools: async () =>
      poolRecords((await drafted()).planned?.capacity ?? skip("It needs settings that give a capacity plan.")),
  };
  const wanted: Facts["wanted"] = async (key) => {
    const deployment: Wanted | undefined = await deployedFromCode();
    return deployment === undefined ? inSettings[key]() : deployment[key];
  };
  const requireCluster = async (): Promise<void> => {
    if (!(await wanted("components")).includes("aks")) skip("components leaves out aks.");
  };

  const signedIn = once(async () => {
    const { config, deployment } = (await stackIfReadable()) ?? {};
    const deployedIn = parseResourceId(deployment?.cluster_id ?? "").subscription;
    const candidates = [deployedIn, config?.subscriptionId, process.env.ARM_SUBSCRIPTION_ID];
    return signIn(candidates.find(Boolean), deadlineOf(options));
  });
  const session = orSkip(signedIn, "It needs a sign-in.");

  const clusterInAzure = once(async () => {
    const id = (await orSkip(stack, "It needs the stack's outputs.")()).deployment?.cluster_id;
    return id === undefined ? undefined : readCluster(await session(), id);
  });
  const cluster = (): Promise<AzureCluster | undefined> => clusterInAzure().catch(() => undefined);

  const sizes = once(async () => vmSizesIn(await session(), await wanted("region")));
  const surroundings = once(async () => {
    const { name } = (await stackIfReadable()) ?? {};
    const checkpoint = name === undefined ? undefined : await exportState(name, project.folder, true);
    const capacity = (await drafted()).planned?.capacity;
    return { azure: apiReader(session), state: stackState(checkpoint?.all), capacity };
  });
  const sources = { stack, draft, signedIn, clusterInAzure };
  return { ...sources, fromSettings, surroundings, wanted, requireCluster, session, cluster, sizes };
}

/** In its result, the level `info` is good news. */
export type Check = (facts: Facts) => Promise<readonly Diagnostic[]>;

export const ok = (message: string): Diagnostic => ({ level: "info", message });
export const warning = (message: string): Diagnostic => ({ level: "warning", message });
export const failed = (message: string): Diagnostic => ({ message });

/** Thrown when a check does not apply, or its prerequisite has failed. */
export class Skip extends Error {}

export function skip(reason: string): never {
  throw new Skip(reason);
}
