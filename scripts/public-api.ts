import { join } from "node:path";
import ts from "typescript";

export const ROOT = join(__dirname, "..");

interface PublicApi {
  readonly checker: ts.TypeChecker;
  readonly exports: ts.Symbol[];
}

const loaded = new Map<string, PublicApi>();

/** What an entry point exports, by name, with the checker that understands it. */
export function loadPublicApi(entry = "lib/index.ts"): PublicApi {
  const api = loaded.get(entry) ?? compile(join(ROOT, entry));
  loaded.set(entry, api);
  return api;
}

function compile(entry: string): PublicApi {
  const program = ts.createProgram([entry], {
    strict: true,
    skipLibCheck: true,
    module: ts.ModuleKind.Node20,
    target: ts.ScriptTarget.ES2022,
  });
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(entry);
  const index = source && checker.getSymbolAtLocation(source);
  if (!index) throw new Error(`${entry} is not a module`);
  const exports = checker.getExportsOfModule(index).map((symbol) => checker.getAliasedSymbol(symbol));
  return { checker, exports: exports.sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

export function tagsOf(symbol: ts.Symbol, checker: ts.TypeChecker): Map<string, string> {
  return new Map(symbol.getJsDocTags(checker).map(({ name, text }) => [name, ts.displayPartsToString(text)]));
}
