import { SYSTEMS } from "../../lib/nodes/os";
import { findings, group, rulesOf } from "../support/synth";

test.each(Object.entries(SYSTEMS))("the AMI types of %s match its own pattern and no other", (os, { amis }) => {
  const owners = amis.flatMap(({ amiType }) =>
    Object.entries(SYSTEMS).flatMap(([name, { amiTypePattern }]) => (amiTypePattern.test(amiType) ? name : [])),
  );
  expect(owners).toEqual(amis.map(() => os));
});

test.each(Object.keys(SYSTEMS))("the release version that messages suggest for %s is valid", (os) => {
  const { pattern, selfManagedPattern, example } = SYSTEMS[os].releaseVersion;
  expect(example).toMatch(pattern);
  expect(example).toMatch(selfManagedPattern);
});

test("an operating system's rules do not run on a node group with another one", () => {
  const al2023 = { nodeConfig: { spec: {} } };
  expect(rulesOf(group({ al2023 }))).toEqual(["node-config-shape"]);
  expect(rulesOf(group({ os: "bottlerocket", al2023 }))).toEqual(["other-os-settings"]);
});

test.each(["al2", "windows"])("a rule that two operating systems share is reported once on %s", (os) => {
  const other = { os, instanceTypes: ["m6i.large"], version: "1.32", [os]: { afterJoin: "echo done" } };
  expect(findings({ nodeGroups: { other } }).map(({ rule, option }) => [rule, option])).toEqual([
    ["no-bootstrap-hook", `${os}.afterJoin`],
  ]);
});
