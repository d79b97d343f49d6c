// Stack config -> plan -> Vnet -> ExternalStorage and AksCluster -> HpccRelease -> outputs.
import { deploy } from "./components/deploy";

export = deploy();
