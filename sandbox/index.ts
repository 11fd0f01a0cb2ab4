export type { Call, CallHook, Refusal } from "./aws/calls";
export { ACCOUNT } from "./aws/identities";
export { imageId } from "./aws/images";
export type { SelfManagedNodes } from "./eks/scaling-groups";
export type { Cluster } from "./eks/types";
export type { Env, RunOptions, RunResult } from "./host/processes";
export { Sandbox, startSandbox } from "./sandbox";
export { Terraform } from "./terraform";
export type { Plan, StateResource, TerraformOptions } from "./terraform";
