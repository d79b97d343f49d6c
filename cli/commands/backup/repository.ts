// A repository of backups, which only the cluster can reach. Each step is a Job of restic's.
import { BACKUP_JOBS } from "../../../components/features/backup/plan";
import { parseResourceId } from "../../../components/util/resource-id";
import { type JobRequest, runKubernetesJob } from "../../clients/kubernetes/jobs";
import type { Site } from "../../clients/kubernetes/site";
import { Failure } from "../../shared/failure";
import { withProgress } from "../../shared/report";
import { type Backup, backupsIn } from "./catalogue";

/** restic's exit codes. */
const [UNREADABLE_FILE, NO_REPOSITORY, WRONG_PASSWORD] = [3, 10, 12];

export interface SourceOptions {
  readonly own?: boolean;
}

export interface Repository {
  readonly site: Site;
  readonly namespace: string;
  readonly account: string;
  readonly isOwn: boolean;
}

/** That of `restore_from` if it is set, unless the stack's own is asked for. */
export function repositoryOf(site: Site, { own }: SourceOptions): Repository {
  const { namespace, account_id: ours, restore_from: theirs } = site.backup ?? {};
  const isOwn = own === true || theirs === undefined;
  const id = isOwn ? ours : theirs;
  if (id === undefined || namespace === undefined)
    throw new Failure(
      `The stack ${site.stack.name} has no backups of its own. Run \`pulumi config set backup true\` and \`pulumi up\`, or set restore_from to read another stack's.`,
    );
  return { site, namespace, account: parseResourceId(id).name, isOwn };
}

class EmptyRepository extends Failure {}
export class UnreadableFile extends Failure {}

/** Gives the Job's result. */
export async function runRestic(
  { site, namespace, account, isOwn }: Repository,
  doing: string,
  request: Partial<JobRequest>,
  signal: AbortSignal,
): Promise<string> {
  const job = { kubeconfig: site.kubeconfig, namespace, cronJob: BACKUP_JOBS[isOwn ? "own" : "other"], ...request };
  const { exitCode, why, result = "" } = await withProgress(doing, () => runKubernetesJob(job, signal));
  if (exitCode === 0) return result;
  if (exitCode === NO_REPOSITORY) throw new EmptyRepository(`The account ${account} holds no backup.`);
  if (exitCode === WRONG_PASSWORD) {
    const remedy = isOwn ? "" : " Set restore_password to that stack's output backup_password, and run `pulumi up`.";
    throw new Failure(`The password does not open the backups in ${account}.${remedy}`);
  }
  if (exitCode === UNREADABLE_FILE) throw new UnreadableFile("A file could not be read; restic names it above.");
  const firewall = isOwn
    ? ""
    : " After a 403, admit this stack's subnet to the account again; docs/backup.md says how.";
  const memory = why.includes("OOMKilled") ? " Raise service_sizes.backup.memory_gib." : "";
  throw new Failure(`${doing} failed; see restic's output above. ${why}.${memory}${firewall}`);
}

export async function listBackups(repository: Repository, signal: AbortSignal): Promise<Backup[]> {
  try {
    const doing = `Listing the backups in ${repository.account}`;
    return backupsIn(JSON.parse(await runRestic(repository, doing, { args: ["list"] }, signal)));
  } catch (error) {
    if (error instanceof EmptyRepository) return [];
    throw error;
  }
}
