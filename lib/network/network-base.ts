import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { Milestone } from "../core/milestone";
import { Tier, VpcSpec } from "./vpc-spec";

/** Where some compute asks to run. */
export interface PlacementRequest {
  readonly subnets?: Tier;
  readonly subnetIds?: string[];
  readonly zones?: string[];
}

/** `zones[i]` is the zone of `subnetIds[i]`. Either may be a list token. */
export interface SubnetsInZones {
  readonly subnetIds: string[];
  readonly zones: string[];
}

export interface Placement {
  readonly subnetIds: string[];
  /** Unknown for subnets that are given by id. */
  readonly tier?: Tier;
  /** The names of the subnets' zones; a list token where only Terraform knows them. */
  readonly zones?: string[];
  /** The subnets that it was chosen from, where only AWS can describe them. */
  readonly existingSubnetIds?: string[];
  /** The Availability Zones of the subnets that it was chosen from, where only the plan can compare them with `zones`. */
  readonly zonesWithSubnets?: string[];
}

/** The network that a cluster runs in: a `Vpc` or an `ExistingVpc`. */
export abstract class NetworkBase extends Construct {
  /** The VPC's id. */
  public abstract readonly vpcId: string;

  /** Where nodes run by default. */
  public abstract readonly privateSubnetIds: string[];

  /** Where internet-facing load balancers go. */
  public abstract readonly publicSubnetIds: string[];

  /** Where EKS puts the control plane's interfaces. */
  public abstract readonly controlPlaneSubnetIds: string[];

  /** Holds when routes, NAT gateways and endpoints exist. */
  public readonly networkReady: Milestone;

  /** @internal */
  public abstract readonly _env: Environment;

  /**
   * The layout, of a VPC that the library makes.
   * @internal
   */
  public abstract readonly _spec?: VpcSpec;

  /**
   * The subnets for pods, with the zone of each, if there is custom networking.
   * @internal
   */
  public abstract readonly _podSubnets?: SubnetsInZones;

  /**
   * Subnets in the control plane's zones from which nodes can reach AWS.
   * @internal
   */
  public abstract readonly _controlPlaneSubnetsWithEgress: string[];

  /**
   * The tiers of a `Vpc` in which compute has been placed.
   * @internal
   */
  public readonly _tiersInUse = new Set<Tier>();

  /**
   * The zones of the control plane's subnets, in a VPC that the library makes.
   * @internal
   */
  public abstract readonly _controlPlaneZones?: string[];

  protected constructor(scope: Construct, id: string) {
    super(scope, id);
    // The declarations hide the internal members, so a subclass compiles without them.
    if (!("_place" in new.target.prototype))
      throw new Error(
        `${new.target.name} extends NetworkBase, which only Vpc and ExistingVpc can implement. Extend ExistingVpc instead, and pass it the ids of your VPC and subnets.`,
      );
    this.networkReady = new Milestone(this, "ready");
  }

  /**
   * Finds the subnets for some compute, and readies them for it. Look-ups go under `scope`.
   * @internal
   */
  public abstract _place(scope: Construct, request: PlacementRequest): Placement;

  /**
   * Says that pods will call these AWS services, so that a VPC with `endpoints` can add theirs.
   * @internal
   */
  public _reach(services: string[]): void {
    if (this._spec?.endpoints) this._addEndpoints?.(services);
  }

  /**
   * Only a VPC that the library makes has this.
   * @internal
   */
  public _tagNodeSubnets?(tags: Record<string, string>): void;

  /** @internal */
  protected _addEndpoints?(services: string[]): void;
}
