// Fails if a TypeScript block of the manual does not compile alone, or a relative link leads to no file or heading.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ts from "typescript";
import { ROOT } from "./public-api";

interface Sample {
  readonly page: string;
  /** The line of its opening fence. */
  readonly line: number;
  readonly code: string;
}

const FENCED = /^[ \t]*(`{3,})([^\s`]*).*\n([^]*?)^[ \t]*\1`*[ \t]*$/gm;
const HEADING = /^#+ +(.*)$/gm;
const CODE_SPAN = /(`+).*?\1/g;
const LINK = /\]\(<?([^\s)>]+)|^\[[^\]\n]+\]:[ \t]+(\S+)/gm;

function lineAt(text: string, index: number): number {
  return text.slice(0, index).split("\n").length;
}

function samplesOf(page: string, text: string): Sample[] {
  return [...text.matchAll(FENCED)]
    .filter(([, , language]) => language === "ts" || language === "typescript")
    .map((block) => ({ page, line: lineAt(text, block.index), code: block[3] ?? "" }));
}

function read(page: string): string {
  return readFileSync(join(ROOT, page), "utf8").replaceAll("\r\n", "\n");
}

/** Each block leaves its line ends behind, so that line numbers stay correct. */
function withoutBlocks(text: string): string {
  return text.replace(FENCED, (block) => block.replace(/.+/g, ""));
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page: string): string[] {
  return [...withoutBlocks(read(page)).matchAll(HEADING)].map(([, heading = ""]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function linkProblem(page: string, link: string): string | undefined {
  if (/^[a-z][a-z\d+.-]*:/i.test(link)) return undefined;
  const [path = "", anchor] = decodeURI(link).split("#");
  const target = path ? join(dirname(page), path.replace(/\?.*/, "")) : page;
  if (!existsSync(join(ROOT, target))) return "leads to no file";
  return anchor && target.endsWith(".md") && !anchorsOf(target).includes(anchor) ? "leads to no heading" : undefined;
}

function brokenLinks(page: string, text: string): string[] {
  const prose = withoutBlocks(text).replace(CODE_SPAN, "");
  return [...prose.matchAll(LINK)].flatMap((match) => {
    const link = match[1] ?? match[2] ?? "";
    const problem = linkProblem(page, link);
    return problem ? [`${page}:${lineAt(prose, match.index)}: the link to ${link} ${problem}`] : [];
  });
}

function compilerOptions(): ts.CompilerOptions {
  const { config, error } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
  if (error) throw new Error(ts.flattenDiagnosticMessageText(error.messageText, "\n"));
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT, undefined, join(ROOT, "tsconfig.json"));
  // Samples with no import would otherwise share one scope, and could use each other's names.
  return { ...options, moduleDetection: ts.ModuleDetectionKind.Force };
}

function compileErrors(samples: Sample[]): string[] {
  const files = new Map(samples.map((sample) => [resolve(ROOT, `${sample.page}.${sample.line}.ts`), sample]));
  const options = compilerOptions();
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => files.get(resolve(name))?.code ?? ts.sys.readFile(name);
  const program = ts.createProgram([...files.keys()], options, host);
  return [...files].flatMap(([name, { page, line, code }]) => {
    const source = program.getSourceFile(name);
    if (!source) throw new Error(`${page}:${line}: the compiler did not load the sample`);
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(
      ({ start = 0, messageText }) =>
        `${page}:${line + lineAt(code, start)}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`,
    );
  });
}

const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => ({ page, text: read(page) }));
const samples = pages.flatMap(({ page, text }) => samplesOf(page, text));
const problems = [...compileErrors(samples), ...pages.flatMap(({ page, text }) => brokenLinks(page, text))];

for (const problem of problems) console.error(problem);
console.log(`Samples: ${samples.length}. Pages: ${pages.length}. Problems: ${problems.length}.`);
if (problems.length > 0) process.exitCode = 1;
