import ts from "typescript";
import { loadPublicApi, tagsOf } from "./public-api";

export interface Member {
  readonly name: string;
  /** A property's type, or the parameters and result of a method or constructor. */
  readonly type: string;
  readonly callable: boolean;
  readonly optional: boolean;
  readonly doc: string;
  readonly defaultValue?: string;
  /** The exported type that declares it. */
  readonly declaredBy: string;
}

export interface ApiType {
  readonly name: string;
  readonly kind: "class" | "interface";
  readonly doc: string;
  readonly bases: string[];
  /** Inherited ones too, as far as the library declares them. */
  readonly members: Member[];
  /** The names of the members that it inherits from CDKTF. */
  readonly inherited: string[];
}

const HIDDEN = ts.ModifierFlags.Private | ts.ModifierFlags.Protected;
const FORMAT = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

function isOurs(declaration: ts.Declaration | undefined): declaration is ts.Declaration {
  return declaration !== undefined && !declaration.getSourceFile().fileName.includes("node_modules");
}

function isPublic(declaration: ts.Declaration | undefined): declaration is ts.Declaration {
  return isOurs(declaration) && !(ts.getCombinedModifierFlags(declaration) & HIDDEN);
}

/** The public API, for the reference page and the compatibility record. */
export function describeApi(entry?: string): ApiType[] {
  const { checker, exports } = loadPublicApi(entry);
  const docOf = (symbol: ts.Symbol): string =>
    ts.displayPartsToString(symbol.getDocumentationComment(checker)).replace(/\s+/g, " ");
  const written = (signature: ts.Signature): string =>
    checker.signatureToString(signature, undefined, FORMAT).replaceAll(" | undefined", "");

  function membersOf(type: ts.Type, prefix = ""): Member[] {
    return type.getProperties().flatMap((symbol) => {
      const declaration = symbol.valueDeclaration;
      if (!isPublic(declaration) || symbol.name.startsWith("_")) return [];
      const own = checker.getTypeOfSymbol(symbol);
      const defined = checker.getNonNullableType(own);
      const [signature] = defined.getCallSignatures();
      return {
        name: prefix + symbol.name,
        type: signature ? written(signature) : checker.typeToString(defined, undefined, FORMAT),
        callable: signature !== undefined,
        optional: defined !== own,
        doc: docOf(symbol),
        defaultValue: tagsOf(symbol, checker).get("default"),
        declaredBy: (declaration.parent as ts.ClassDeclaration).name?.text ?? "",
      };
    });
  }

  const types = exports.filter(({ flags }) => flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface));
  return types.map((symbol) => {
    const { name } = symbol;
    const type = checker.getDeclaredTypeOfSymbol(symbol) as ts.InterfaceType;
    const statics = type.isClass() ? checker.getTypeOfSymbol(symbol) : undefined;
    const constructors = (statics?.getConstructSignatures() ?? []).filter(({ declaration }) => isPublic(declaration));
    return {
      name,
      kind: statics ? "class" : "interface",
      doc: docOf(symbol),
      bases: checker.getBaseTypes(type).map((base) => base.symbol.name),
      members: [
        ...constructors.map((signature) => ({
          name: "constructor",
          type: written(signature),
          callable: true,
          optional: false,
          doc: "",
          declaredBy: name,
        })),
        ...(statics ? membersOf(statics, "static ") : []),
        ...membersOf(type),
      ],
      inherited: type.getProperties().flatMap((member) => (isOurs(member.valueDeclaration) ? [] : member.name)),
    };
  });
}
