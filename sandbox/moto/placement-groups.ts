import { randomBytes } from "node:crypto";
import { AwsError, type Call, escapeXml } from "../aws/calls";
import { arnIn, type Scope } from "../aws/scope";
import { type Reply, xmlReply } from "../host/http";

export interface PlacementGroup {
  id: string;
  name: string;
  arn: string;
  strategy: string;
  tags: Map<string, string>;
}

const arnOf = (scope: Scope, name: string): string => arnIn(scope, "ec2", `placement-group/${name}`);
const fields = (values: Record<string, string>): string =>
  Object.entries(values)
    .map(([name, value]) => `<${name}>${escapeXml(value)}</${name}>`)
    .join("");

function tagsIn(params: Record<string, string>): [string, string][] {
  return Object.entries(params)
    .filter(([field]) => /(^|\.)Tag\.\d+\.Key$/.test(field))
    .map(([field, key]) => [key, params[field.replace(/Key$/, "Value")] ?? ""]);
}

function render({ id, name, arn, strategy, tags }: PlacementGroup): string {
  const items = [...tags].map(([key, value]) => `<item>${fields({ key, value })}</item>`).join("");
  return `${fields({ groupId: id, groupName: name, groupArn: arn, strategy, state: "available" })}<tagSet>${items}</tagSet>`;
}

/** EC2 placement groups, which moto does not implement. */
export class PlacementGroups {
  /** By ARN. */
  readonly all = new Map<string, PlacementGroup>();

  find(scope: Scope, name: string): PlacementGroup | undefined {
    return this.all.get(arnOf(scope, name));
  }

  /** Returns nothing for a call that does not concern placement groups. */
  serve(scope: Scope, { action, params }: Call): Reply | undefined {
    const content = this.answer(scope, action, params);
    return content === undefined ? undefined : xmlReply(`<${action}Response>${content}</${action}Response>`);
  }

  private answer(scope: Scope, action: string, params: Record<string, string>): string | undefined {
    const name = params.GroupName ?? params["GroupName.1"] ?? "";
    switch (action) {
      case "CreatePlacementGroup": {
        if (this.find(scope, name)) throw new AwsError(400, "InvalidPlacementGroup.Duplicate", `${name} exists.`);
        const id = `pg-${randomBytes(9).toString("hex").slice(1)}`;
        const group = {
          id,
          name,
          arn: arnOf(scope, name),
          strategy: params.Strategy ?? "",
          tags: new Map(tagsIn(params)),
        };
        this.all.set(group.arn, group);
        return `<placementGroup>${render(group)}</placementGroup>`;
      }
      case "DescribePlacementGroups": {
        const here = [...this.all.values()].filter(({ arn }) => arn.startsWith(arnOf(scope, "")));
        const items = (name ? [this.demand(scope, name)] : here).map((group) => `<item>${render(group)}</item>`);
        return `<placementGroupSet>${items.join("")}</placementGroupSet>`;
      }
      case "DeletePlacementGroup":
        this.all.delete(this.demand(scope, name).arn);
        return fields({ return: "true" });
      case "CreateTags":
      case "DeleteTags": {
        const group = [...this.all.values()].find(({ id }) => id === params["ResourceId.1"]);
        if (!group) return undefined;
        for (const [key, value] of tagsIn(params)) {
          if (action === "CreateTags") group.tags.set(key, value);
          else group.tags.delete(key);
        }
        return fields({ return: "true" });
      }
      default:
        return undefined;
    }
  }

  private demand(scope: Scope, name: string): PlacementGroup {
    const group = this.find(scope, name);
    if (!group) throw new AwsError(400, "InvalidPlacementGroup.Unknown", `The placement group '${name}' is unknown.`);
    return group;
  }
}
