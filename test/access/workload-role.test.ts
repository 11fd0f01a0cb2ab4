import { testRules } from "../support/rules";
import { synth } from "../support/synth";

const ZONE = "arn:aws:route53:::hostedzone/Z1";
const role = (options) => ({ workloadRoles: { app: options } });
const ACCOUNT = { namespace: "shop", serviceAccount: "api" };

test("by Pod Identity, only that service account of that cluster can assume it", () => {
  const template = synth(role(ACCOUNT));
  expect(template.trustOf("app").Condition.StringEquals).toEqual({
    "aws:RequestTag/eks-cluster-arn": [expect.stringContaining("aws_eks_cluster")],
    "aws:RequestTag/kubernetes-namespace": ["shop"],
    "aws:RequestTag/kubernetes-service-account": ["api"],
  });
  expect(template.one("aws_eks_pod_identity_association")).toMatchObject({ namespace: "shop", service_account: "api" });
});

test("by IRSA, it checks the audience and the subject, and has no association", () => {
  const template = synth(role({ ...ACCOUNT, via: "irsa" }));
  expect(Object.values(template.trustOf("app").Condition.StringEquals)).toEqual([
    ["sts.amazonaws.com"],
    ["system:serviceaccount:shop:api"],
  ]);
  expect(template.all("aws_eks_pod_identity_association")).toEqual([]);
});

test.each(["external-dns", "cert-manager", "external-secrets"])(
  "the preset %s can do no more than list outside its resources",
  (preset) => {
    const arn = preset === "external-secrets" ? "arn:aws:ssm:eu-west-1:111122223333:parameter/app/*" : ZONE;
    const statements = synth(role({ preset, resourceArns: [arn] })).statementsOf("app");
    expect(statements[0].Resource).toEqual([arn]);
    const elsewhere = statements.filter(({ Resource }) => Resource[0] !== arn).flatMap(({ Action }) => Action);
    expect(elsewhere.filter((action) => !/:(List|GetChange|BatchGet)/.test(action))).toEqual([]);
  },
);

test("the load balancer controller can delete only this cluster's load balancers", () => {
  const statements = synth(role({ preset: "aws-load-balancer-controller" })).statementsOf("app");
  const deleting = statements.filter(({ Action }) => Action.includes("elasticloadbalancing:DeleteLoadBalancer"));
  expect(deleting.map(({ Condition }) => Condition.StringEquals)).toEqual([
    { "aws:ResourceTag/elbv2.k8s.aws/cluster": ["demo"] },
  ]);
});

testRules([
  ["service-account-missing", "no namespace", role({ serviceAccount: "a" }), role(ACCOUNT), /namespace is not set/],
  [
    "preset-resources",
    "none",
    role({ preset: "external-dns" }),
    role({ preset: "external-dns", resourceArns: [ZONE] }),
    /hosted zones/,
  ],
  [
    "preset-resources",
    "another service's",
    role({ preset: "external-secrets", resourceArns: [ZONE] }),
    role({ preset: "cert-manager", resourceArns: [ZONE] }),
    /hostedzone/,
  ],
]);
