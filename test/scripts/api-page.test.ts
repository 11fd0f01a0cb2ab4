// The published page against the reader that checks props. `npm run lint` fails if the page is stale.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Token } from "cdktf";
import { ShapeReader } from "../../lib/preflight/shape-reader";
import { SHAPES } from "../../lib/preflight/shapes.generated";

const PAGE = readFileSync(join(__dirname, "../../docs/api.md"), "utf8");
const SECTIONS = new Map(PAGE.split(/^### /m).map((section) => [section.split("\n")[0], section]));

/** An option's row, in the interface's section or in that of an interface that it extends. */
function rowOf(shape, option) {
  const section = SECTIONS.get(shape) ?? "";
  const line = section.split("\n").find((one) => one.startsWith(`| \`${option}\` |`));
  if (line) {
    const [, , , , allowed, token] = line.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\", ""));
    return { allowed, token };
  }
  const bases = /Extends (.*)/.exec(section)?.[1].match(/(?<=\[)\w+/g) ?? [];
  return bases.map((base) => rowOf(base, option)).find(Boolean);
}

const OPTIONS = Object.entries(SHAPES).flatMap(([shape, fields]) =>
  Object.entries(fields).map(([option, field]) => ({ shape, option, field, ...rowOf(shape, option) })),
);
const isList = ({ field }) => field.type.list !== undefined;

/** What the reader says about this option alone. The interface's other options are missing. */
function problemsWith({ shape, option }, value) {
  const reader = new ShapeReader();
  reader.readProps(shape, { [option]: value });
  return [...reader.refusals, ...reader.deferred]
    .filter(([, problem]) => problem.option.split(/[.[]/)[0] === option)
    .map(([rule, problem]) => ({ rule: rule.id, fix: problem.fix }));
}
const accepts = (one, value) => problemsWith(one, value).length === 0;

const resolvable = { creationStack: [], resolve: () => "${var.input}" };
const SINGLE_TOKENS = [Token.asString(resolvable), Token.asNumber(resolvable), resolvable];

function acceptedTokens(one) {
  const places = {
    value: SINGLE_TOKENS,
    list: [Token.asList(resolvable), Token.asNumberList(resolvable)],
    item: SINGLE_TOKENS.map((token) => [token]),
    map: [Token.asStringMap(resolvable), Token.asAnyMap(resolvable)],
    mapValue: SINGLE_TOKENS.map((token) => ({ someKey: token })),
  };
  return Object.entries(places).flatMap(([place, values]) =>
    values.some((value) => accepts(one, value)) ? place : [],
  );
}

const PROMISED = { Yes: ["value"], Items: ["item"], "List or items": ["list", "item"], Values: ["mapValue"], No: [] };
const byOption = (options, valueOf) =>
  Object.fromEntries(options.map((one) => [`${one.shape}.${one.option}`, valueOf(one)]));

test("the Token column names exactly the tokens that each option accepts", () => {
  expect(byOption(OPTIONS, ({ token }) => PROMISED[token])).toEqual(byOption(OPTIONS, acceptedTokens));
});

test("the top of the page explains each value of the Token column", () => {
  const explained = [...PAGE.split("## Classes")[0].matchAll(/^\| (.*?) \| The /gm)].map(([, use]) => use);
  expect(new Set(OPTIONS.map(({ token }) => token))).toEqual(new Set(explained));
});

test("a token in place of a whole option that does not accept one is refused with the rule that the page names", () => {
  const options = OPTIONS.filter(({ token }) => token !== "Yes");
  const rulesOf = (one) => problemsWith(one, SINGLE_TOKENS[0]).map(({ rule }) => rule);
  expect(new Set(options.flatMap(rulesOf))).toEqual(new Set(["token-not-allowed"]));
});

test("a printed range ends where the reader's does", () => {
  const options = OPTIONS.filter(({ field }) => field.range);
  const atBounds = (one) => {
    const [least, most] = one.allowed.split(" to ").map(Number);
    return [least - 1, least, most, most + 1].map((value) => accepts(one, value));
  };
  expect(options).not.toEqual([]);
  expect(byOption(options, atBounds)).toEqual(byOption(options, () => [false, true, true, false]));
});

test("a printed format is the one that the reader asks for, and its example is accepted", () => {
  const options = OPTIONS.filter(({ field }) => field.format);
  const given = (one, value) => (isList(one) ? [value] : value);
  const fixOf = (one) => problemsWith(one, given(one, "not~valid"))[0]?.fix;
  expect(byOption(options, fixOf)).toEqual(byOption(options, ({ allowed }) => expect.stringContaining(allowed)));
  expect(options.filter(({ allowed }) => allowed === "")).toEqual([]);

  const exampleOf = ({ allowed }) => /such as "(.*?)"/.exec(allowed)?.[1];
  const withExample = options.filter(exampleOf);
  expect(withExample).not.toEqual([]);
  expect(withExample.filter((one) => !accepts(one, given(one, exampleOf(one))))).toEqual([]);
});

test("the printed choices are those that the reader offers", () => {
  const options = OPTIONS.filter(({ field }: any) => (field.type.list ?? field.type).oneOf);
  const offered = (one) => problemsWith(one, isList(one) ? [1] : 1)[0]?.fix.match(/".*?"/g);
  expect(options).not.toEqual([]);
  expect(byOption(options, ({ allowed }) => allowed.match(/".*?"/g))).toEqual(byOption(options, offered));
});
