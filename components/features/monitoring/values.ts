import type { Values } from "../../chart/reading";
import { SECRETS } from "../../chart/secret-names";

const TABLE = "ContainerLogV2";

/** Where each field of HPCC's log search lies in Container Insights' table. */
const LOG_COLUMNS: readonly (readonly [
  type: string,
  column: string,
  mode: string,
  columnType: string,
  more?: Values,
])[] = [
  ["global", "LogMessage", "ALL", "dynamic", { storeName: TABLE, timeStampColumn: "hpcc_log_timestamp" }],
  ["workunits", "hpcc_log_jobid", "DEFAULT", "string"],
  ["components", "ContainerName", "DEFAULT", "string", { storeName: TABLE, keyColumn: "ContainerName" }],
  ["audience", "hpcc_log_audience", "DEFAULT", "enum", codes("OPR", "USR", "PRO", "ADT", "MON")],
  ["class", "hpcc_log_class", "DEFAULT", "enum", codes("DIS", "ERR", "WRN", "INF", "PRO", "MET", "EVT")],
  ["node", "Computer", "ALL", "string"],
  ["message", "hpcc_log_message", "MIN", "string"],
  ["logid", "hpcc_log_sequence", "DEFAULT", "numeric"],
  ["processid", "hpcc_log_procid", "ALL", "numeric"],
  ["threadid", "hpcc_log_threadid", "DEFAULT", "numeric"],
  ["timestamp", "hpcc_log_timestamp", "MIN", "datetime"],
  ["pod", "PodName", "DEFAULT", "string"],
];

function codes(...values: string[]): Values {
  return { enumValues: values.map((code) => ({ code })) };
}

export function monitoringValues({ metrics, logSearch }: { metrics?: boolean; logSearch?: object }): Values {
  const sink = {
    type: "prometheus",
    name: "prometheus",
    settings: { autodiscovery: true, port: 8767, path: "/metrics", serviceName: "metrics" },
  };
  const logMaps = LOG_COLUMNS.map(([type, searchColumn, columnMode, columnType, more]) => ({
    type,
    searchColumn,
    columnMode,
    columnType,
    ...more,
  }));
  return {
    global: {
      ...(metrics === true && { metrics: { sinks: [sink] } }),
      ...(logSearch && { logAccess: { name: "Azure Log Analytics", type: "AzureLogAnalyticsCurl", logMaps } }),
    },
    ...(logSearch && { secrets: { esp: { [SECRETS.logSearch]: SECRETS.logSearch } } }),
  };
}
