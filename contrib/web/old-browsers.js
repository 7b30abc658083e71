// Fails if a page uses an API or a piece of CSS that the oldest browsers lack, by MDN's data.
// ESLint checks the syntax. Run it from the top of the repository.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { generate, parse, walk } from "css-tree";
import ts from "typescript";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { chrome: 80, safari_ios: 14 };

/** What a page does well without: a script asks first, and a browser skips the style. */
const OPTIONAL = new Set([
    "AudioContext", "wakeLock", "WakeLock", "WakeLockSentinel", "clipboard",
    "accent-color", "color-scheme", "contain", "content-visibility", "overscroll-behavior",
    "print-color-adjust", "text-size-adjust", "text-underline-offset", "user-select", "cursor",
    "resize", "break-after", "break-before", "break-inside", "page", "size", "scrollbar-width",
    "field-sizing",
]);

function lacks(feature) {
    const support = feature?.__compat?.support;
    return !!support && Object.entries(OLDEST).some(([browser, oldest]) =>
        ![support[browser]].flat().some((it) => !it.prefix && !it.alternative_name && !it.flags &&
            parseFloat(String(it.version_added).replace("≤", "")) <= oldest));
}

/** A type's own name, and those of all that it extends. */
function typeNames(type, checker) {
    if (type.isUnionOrIntersection()) return type.types.flatMap((it) => typeNames(it, checker));
    const own = checker.getApparentType(type), target = own.target ?? own;
    const bases = target.isClassOrInterface() ? checker.getBaseTypes(target) : [];
    return [own.symbol?.name ?? "", ...bases.flatMap((it) => typeNames(it, checker))];
}

/** What MDN has on a name that the browser provides. */
function scriptFeatures(node, checker) {
    const file = checker.getSymbolAtLocation(node)?.declarations?.[0]?.getSourceFile();
    if (!file?.isDeclarationFile) return [];
    const { api, javascript: { builtins } } = data, { parent, text } = node;
    if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) {
        const own = api[text] ?? builtins[text] ?? api.Window[text];
        return [own, ts.isNewExpression(parent) && own?.[text]];
    }
    const owners = typeNames(checker.getTypeAtLocation(parent.expression), checker);
    if (owners.some((name) => OPTIONAL.has(name))) return [];
    const statics = parent.expression.getText();
    return [api[statics]?.[`${text}_static`], ...[...owners, statics]
        .map((name) => name.replace(/^Readonly|Constructor$/, ""))
        .flatMap((name) => [api[name]?.[text], builtins[name]?.[text]])];
}

function checkScripts(paths) {
    const program = ts.createProgram(paths, {
        allowJs: true, checkJs: true, types: [], target: ts.ScriptTarget.ESNext,
        rootDirs: ["daemon/web/report", "daemon/report/page"].map(ts.sys.resolvePath),
    });
    const checker = program.getTypeChecker();
    for (const path of paths) {
        const file = program.getSourceFile(path);
        ts.forEachChild(file, function visit(node) {
            if (ts.isIdentifier(node) && !OPTIONAL.has(node.text) &&
                scriptFeatures(node, checker).some(lacks))
                report(path, file.getLineAndCharacterOfPosition(node.getStart()).line + 1,
                    node.text);
            ts.forEachChild(node, visit);
        });
    }
}

/** What each of a rule's selectors styles: ".seat" for ".tile .seat", but ".games a" whole. */
const subjects = (rule) => generate(rule.prelude).split(",")
    .map((selector) => /(?:^|[ >+~])(\.[\w-]+)[^ >+~]*$/.exec(selector)?.[1] ?? selector);

function declarationLacks({ property, value }, isFlex) {
    if (property.startsWith("-") || OPTIONAL.has(property)) return false;
    const feature = data.css.properties[property], words = generate(value).split(/[ ,]/);
    // Grids had gaps, `start` and `end` years before flex boxes did.
    if (/^(align|justify|place)-/.test(property) && words.some((it) => /^(start|end)$/.test(it)))
        return isFlex;
    return lacks(feature) || (isFlex && lacks(feature?.flex_context)) ||
        words.some((word) => lacks(feature?.[word]));
}

function styleLacks(node, rule, flexBoxes) {
    const { css } = data;
    switch (node.type) {
    case "Declaration":
        return declarationLacks(node, !!rule && subjects(rule).some((it) => flexBoxes.has(it)));
    case "PseudoClassSelector":
    case "PseudoElementSelector":
        // A browser drops the whole of a rule that has a selector it does not know.
        if (node.name === "focus-visible") return subjects(rule).length > 1;
        if (node.name === "not") return /[ ,>]/.test(generate(node));
        return lacks(css.selectors[node.name]);
    case "Function":
        return lacks(css.types[node.name] ?? css.types.color[node.name]);
    case "Dimension":
        return /^([dsl]v|cq|r?lh)/.test(node.unit);
    case "Atrule":
        return !OPTIONAL.has(node.name) && lacks(css["at-rules"][node.name]);
    case "Feature":
        return lacks(css["at-rules"].media[node.name]);
    default:
        return ["FeatureRange", "NestingSelector"].includes(node.type);
    }
}

function checkStyles(paths) {
    const sheets = paths.map((path) =>
        parse(readFileSync(path, "utf8"), { positions: true, parseCustomProperty: true }));
    const flexBoxesOf = (sheet) => {
        const found = [];
        walk(sheet, function (node) {
            if (node.property === "display" && generate(node.value).endsWith("flex"))
                found.push(...subjects(this.rule));
        });
        return found;
    };
    const shared = flexBoxesOf(sheets[paths.findIndex((path) => path.endsWith("/app.css"))]);
    sheets.forEach((sheet, i) => {
        const flexBoxes = new Set([...shared, ...flexBoxesOf(sheet)]);
        walk(sheet, function (node) {
            if (node.type === "Atrule" && node.name === "supports") return walk.skip;
            if (styleLacks(node, this.rule, flexBoxes))
                report(paths[i], node.loc.start.line, generate(node));
            return undefined;
        });
    });
}

function report(path, line, what) {
    console.error(`${path}:${line}: ${what} needs more than Chrome 80 or iOS 14`);
    process.exitCode = 1;
}

checkScripts(ts.sys.readDirectory("daemon", [".js"]));
// The published report's other styles only adorn a document, which reads without them.
checkStyles([...ts.sys.readDirectory("daemon/web", [".css"]),
    "daemon/report/page/theme.css", "daemon/report/page/board.css",
    "daemon/report/page/score-graph.css"]);
