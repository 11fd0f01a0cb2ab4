import { EksStack, Preflight } from "cdktf-eks";
import fc from "fast-check";
import { SHAPES } from "../../lib/preflight/shapes.generated";
import { BASE, patched, roleArn, synth } from "../support/synth";

const WORDS = [
  "",
  " ",
  "a",
  "Default",
  "Resource",
  "constructor",
  "toString",
  "*",
  "${x}",
  "%{",
  "a.b",
  "a b",
  "é",
  "-",
  "[",
  "\\",
  "x".repeat(300),
  "kube-system",
  "vpc-cni",
  "coredns",
];
const word = fc.constantFrom(...WORDS);
const integer = fc.constantFrom(-1, 0, 1, 2, 3, 7, 100, 2 ** 40);
const json = fc.jsonValue({ maxDepth: 2 });

/** Values that get past the first stage, so that constructs and rules meet them. */
const READABLE = {
  version: ["1.0", "1.32", "1.35", "1.99"],
  cidr: ["0.0.0.0/0", "::/0", "10.0.0.0/8", "52.0.0.1/32"],
  "ipv4-cidr": ["0.0.0.0/0", "10.0.0.0/16", "10.0.0.0/28", "100.64.0.0/16", "255.255.255.255/32"],
};
const PLAUSIBLE = {
  "instance-type": ["m6i.large", "p5.48xlarge", "a1.x"],
  zone: ["eu-west-1a", "us-east-1b"],
  "role-arn": [roleArn("a")],
  region: ["cn-north-1"],
};

function shaped(type, format?) {
  if (type === "string")
    return READABLE[format]
      ? fc.constantFrom(...READABLE[format])
      : fc.oneof(word, fc.constantFrom(...(PLAUSIBLE[format] ?? WORDS)));
  if (typeof type === "string") return { number: integer, boolean: fc.boolean(), json: fc.oneof(json, word) }[type];
  if (type.oneOf) return fc.constantFrom(...type.oneOf);
  // A construct cannot be given before the stack that holds it exists.
  if (type.list?.instance) return fc.constant([]);
  if (type.list) return fc.array(shaped(type.list, format), { maxLength: 3 });
  if (type.map)
    return fc.dictionary(
      fc.constantFrom(...WORDS.filter((key) => !type.map.struct || (/^\S+$/.test(key) && !(key in {})))),
      shaped(type.map, format),
      { maxKeys: 2 },
    );
  const fields = Object.entries(SHAPES[type.struct]).map(([name, field]) => {
    const value = shaped(field.type, field.format);
    return [name, field.required ? value : fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, value)];
  });
  return fc.record(Object.fromEntries(fields));
}

/** "a stack" or "findings". Any other exception goes through. */
function outcome(props, acknowledge: string[] = []) {
  try {
    synth((app) => Preflight.acknowledge(new EksStack(app, "demo", props), acknowledge));
    return "a stack";
  } catch (error) {
    const found = Preflight.findingsOf(error);
    if (found.length === 0) throw error;
    // With its findings acknowledged, the same input must still give a stack or findings.
    // That one can only be acknowledged beside a Kubernetes provider of the user's own.
    const final = acknowledge.length > 0 || found.some(({ rule }) => rule === "no-kubernetes-provider");
    return final
      ? "findings"
      : outcome(
          props,
          found.map(({ rule }) => rule),
        );
  }
}

const options = Object.keys(SHAPES.EksStackProps);

test.each([
  ["any JSON", json, 100, ["findings"]],
  [
    "any JSON in one option",
    fc.tuple(fc.constantFrom(...options), json).map(([option, value]) => patched(BASE, { [option]: value })),
    100,
    ["findings", "a stack"],
  ],
  ["odd values of the right types", shaped({ struct: "EksStackProps" }), 60, ["a stack"]],
])("%s gives findings or a stack, never another exception", (_what, arbitrary, numRuns, expected) => {
  const outcomes = new Set();
  fc.assert(
    fc.property(arbitrary, (props) => void outcomes.add(outcome(props))),
    { seed: 5, numRuns, endOnFailure: true },
  );
  expect([...outcomes]).toEqual(expect.arrayContaining(expected));
});
