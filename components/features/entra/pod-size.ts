export const ENTRA_PROXY_POD = { milliCpu: 50, memoryMiB: 128 };
