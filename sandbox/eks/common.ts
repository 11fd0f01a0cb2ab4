import { randomUUID } from "node:crypto";
import { AwsError } from "../aws/calls";
import type { Cluster, Issue, Update } from "./types";

export const now = (): number => Date.now() / 1000;

/** Rejects a request's parameter unless `condition` is true. */
export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new AwsError(400, "InvalidParameterException", message);
}

/** Rejects a request that is not valid in the cluster's current state. */
export function demandState(condition: unknown, message: string): asserts condition {
  if (!condition) throw new AwsError(400, "InvalidRequestException", message);
}

export function refuseInUse(inUse: boolean, message: string): void {
  if (inUse) throw new AwsError(409, "ResourceInUseException", message);
}

export function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new AwsError(404, "ResourceNotFoundException", `No ${what} was found.`);
  return value;
}

export function demandOneOf(field: string, value: string, allowed: readonly string[]): void {
  demand(allowed.includes(value), `${field} is ${value}, but must be one of ${allowed.join(", ")}.`);
}

export function demandName(field: string, name: string | undefined, limit: number): void {
  const isValid = name !== undefined && /^[0-9A-Za-z][\w-]*$/.test(name) && name.length <= limit;
  demand(isValid, `${field} must be up to ${limit} letters, digits, - and _, and start with a letter or digit.`);
}

/** Records an update that has already completed. It has failed if there are any issues. */
export function finishUpdate(cluster: Cluster, type: string, issues: Issue[] = []): { update: Update } {
  const errors = issues.map(({ code, message }) => ({ errorCode: code, errorMessage: message }));
  const update = { id: randomUUID(), type, status: errors.length ? "Failed" : "Successful", createdAt: now(), errors };
  cluster.updates.set(update.id, update);
  return { update };
}
