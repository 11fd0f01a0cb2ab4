import { addressCompatibility, apiCompatibility } from "../../scripts/compatibility";

const option = (more) => ({
  name: "nat",
  type: '"a" | "b"',
  callable: false,
  optional: true,
  defaultValue: '"a"',
  ...more,
});
const api = (members, recorded) =>
  apiCompatibility([{ name: "VpcOptions", kind: "interface", bases: [], members, inherited: [] }], recorded);
const released = api([option({})], []).lines;

test.each([
  ["a new choice", [option({ type: '"a" | "b" | "c"' })]],
  ["a new optional option, as an alias is", [option({}), option({ name: "gateways" })]],
])("the API gate passes %s", (_what, members) => expect(api(members, released).breaks).toEqual([]));

test.each([
  ["a rename", [option({ name: "gateways" })], "gone: VpcOptions.nat: choice"],
  ["a lost choice", [option({ type: '"a"' })], 'gone: VpcOptions.nat takes "b"'],
  ["another default", [option({ defaultValue: '"b"' })], 'gone: VpcOptions.nat defaults to "a"'],
  ["an option that becomes required", [option({ optional: false })], "gone: VpcOptions.nat is optional"],
  [
    "a new required option",
    [option({}), option({ name: "cidr", optional: false })],
    "VpcOptions.cidr is new and required",
  ],
])("the API gate stops %s", (_what, members, said) => expect(api(members, released).breaks).toContain(said));

test("a recorded method may go only if the class still inherits it, and then stays on record", () => {
  const line = "EksStack.toTerraform: (): any";
  const stack = (inherited) =>
    apiCompatibility([{ name: "EksStack", kind: "class", bases: [], members: [], inherited }], [line]);
  expect(stack([]).breaks).toEqual([`gone: ${line}`]);
  expect(stack(["toTerraform"])).toEqual({ lines: ["class EksStack", line], breaks: [] });
});

test("an address may only go with a moved block that leads somewhere", () => {
  const breaks = (moved) =>
    addressCompatibility({ demo: { resource: { aws_vpc: { new: {} } }, moved } }, ["demo aws_vpc.old"]).breaks;
  expect(breaks([])).toEqual(["demo aws_vpc.old"].map((line) => `gone: ${line}`));
  expect(breaks([{ from: "aws_vpc.old", to: "aws_vpc.other" }])).toHaveLength(1);
  expect(breaks([{ from: "aws_vpc.old", to: "aws_vpc.new" }])).toEqual([]);
});
