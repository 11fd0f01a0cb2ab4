// What only AWS knows of the existing subnets that nodes or Fargate pods run in.
import { Expr } from "../../core/expr";
import { isKnownAtPlan } from "../../core/introspection";
import { hasS3InterfaceEndpoint } from "../../network/existing-gateways";
import { stackMayChangeRoutes } from "../../network/existing-routes";
import { definePlanChecks, failIfAny, Failure } from "../../preflight/plan-check";
import { placedSubnets, PlacementSubject, routedSubnets } from "./subject";

const NO_PUBLIC_ADDRESS = {
  id: "subnet-assigns-no-public-address",
  summary: "Nodes in an existing public subnet that does not assign public IPv4 addresses.",
  awsError: "Ec2SubnetInvalidConfiguration",
};

export const NO_ROUTE_ID = "subnet-has-no-route";

const unlessRoutesMayChange = ({ scope }: PlacementSubject): string | undefined => stackMayChangeRoutes(scope);

function withoutPublicAddresses(subnets: Expr<{ id: string; map_public_ip_on_launch: boolean }[]>): Failure {
  return failIfAny(subnets.where((subnet) => subnet.get("map_public_ip_on_launch").not()).pluck("id"), (ids) => ({
    message: `Nodes get no public IPv4 address in the public subnets ${ids}, so they could not join the cluster.`,
    fix: "Turn on MapPublicIpOnLaunch for those subnets, or use private subnets.",
  }));
}

export const EXISTING_SUBNET_CHECKS = definePlanChecks<PlacementSubject>([
  {
    ...NO_PUBLIC_ADDRESS,
    when: "always",
    check: (subject) =>
      subject.spec && subject.placement.tier === "public" ? withoutPublicAddresses(placedSubnets(subject)) : undefined,
  },
  {
    ...NO_PUBLIC_ADDRESS,
    when: "always",
    skip: unlessRoutesMayChange,
    check(subject, aws) {
      if (subject.kind !== "managed" || subject.placement.tier === "public") return undefined;
      return withoutPublicAddresses(routedSubnets(subject, aws).where((subnet) => subnet.get("is_public")));
    },
  },
  {
    id: "fargate-subnet-is-public",
    summary: "A Fargate profile in an existing subnet whose default route leads to an internet gateway.",
    awsError: "provided in Fargate Profile is not a private subnet",
    when: "always",
    skip: unlessRoutesMayChange,
    check(subject, aws) {
      if (subject.kind !== "fargate") return undefined;
      const publicSubnets = routedSubnets(subject, aws).where((subnet) => subnet.get("is_public"));
      return failIfAny(publicSubnets.pluck("id"), (ids) => ({
        message: `The Fargate profile's subnets include ${ids}, with a route to an internet gateway. EKS accepts only private subnets for Fargate.`,
        fix: "Leave the public subnets out.",
      }));
    },
  },
  {
    id: NO_ROUTE_ID,
    summary:
      "An existing subnet with no route that gives its nodes outbound internet access, and no VPC endpoint for S3.",
    awsError: "Instances failed to join the kubernetes cluster",
    when: "always",
    skip: unlessRoutesMayChange,
    check(subject, aws) {
      const { kind, placement } = subject;
      // Otherwise one of the checks above judges a public subnet.
      const judgesPublic = (kind === "self-managed" || kind === "auto-mode") && placement.tier !== "public";
      const cutOff = routedSubnets(subject, aws).where((subnet) => {
        const isPublic = subnet.get("is_public");
        const usesInternetGateway = judgesPublic ? isPublic.and(subnet.get("map_public_ip_on_launch")) : isPublic;
        return subnet.get("has_private_route").or(usesInternetGateway).not();
      });
      // The endpoints are read only where it matters, which must be known at plan.
      const { scope, cluster } = subject;
      const vpcId = cluster._settings.network?.vpcId ?? cluster._attributes.vpcId;
      const isKnown = Expr.atSynth(() => isKnownAtPlan(scope, [vpcId, placement.existingSubnetIds]));
      const vpc = aws.onlyIf(isKnown.choose(cutOff.isEmpty().not(), false));
      const culprits = cutOff.where(() => hasS3InterfaceEndpoint(vpc, vpcId).not());
      return failIfAny(culprits.pluck("id"), (ids) => ({
        message: `There is no usable route for outbound internet access from ${ids}, and no VPC endpoint for S3, so nothing there could pull a container image or join the cluster.`,
        fix: "Add a route to a NAT gateway, or add VPC endpoints. If the nodes use a proxy inside the VPC, acknowledge this rule.",
      }));
    },
  },
  {
    id: "subnet-assigns-no-ipv6",
    summary: "Nodes of an IPv6 cluster in an existing subnet that does not assign IPv6 addresses.",
    awsError: "Ec2SubnetMissingIpv6Assignment",
    when: "always",
    check(subject) {
      if (subject.cluster._settings.ipFamily !== "ipv6") return undefined;
      const ipv4Only = placedSubnets(subject).where((subnet) => subnet.get("assign_ipv6_address_on_creation").not());
      return failIfAny(ipv4Only.pluck("id"), (ids) => ({
        message: `ipFamily is "ipv6", but nodes get no IPv6 address in ${ids}, so they could not join the cluster.`,
        fix: "Turn on AssignIpv6AddressOnCreation for those subnets.",
      }));
    },
  },
  {
    id: "zone-without-pod-subnet",
    summary: "Nodes in an Availability Zone for which `podSubnetIds` has no subnet.",
    awsError: 'ENIConfig.crd.k8s.amazonaws.com "…" not found',
    when: "always",
    check(subject) {
      const { created, network } = subject.cluster._settings;
      const podZones = created && subject.spec && network?._podSubnets?.zones;
      if (!podZones) return undefined;
      const uncovered = placedSubnets(subject).where((subnet) =>
        Expr.of(podZones).contains(subnet.get("availability_zone")).not(),
      );
      return failIfAny(uncovered.pluck("id"), (ids) => ({
        message: `podSubnetIds has no subnet in the Availability Zone of ${ids}, so pods on the nodes there would get no IP address.`,
        fix: "Add a pod subnet in that Availability Zone, or keep the nodes out of it.",
      }));
    },
  },
]);
