import { TlsProvider } from "@cdktf/provider-tls/lib/provider";
import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { childOf } from "../core/names";

/** The library's TLS provider in a stack. Its alias avoids a conflict with one that the user declares. */
export function tlsProviderFor(scope: Construct): TlsProvider {
  const stack = TerraformStack.of(scope);
  return childOf(stack, "eks-tls", (id) => new TlsProvider(stack, id, { alias: "eks" }));
}
