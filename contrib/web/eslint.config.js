// Run from the top of the repository, as `.ci/run web` does: the paths below start there.
import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["build*/"] },
    js.configs.recommended,
    {
        rules: {
            eqeqeq: "error",
            "max-len": ["error", { code: 100 }],
            "max-lines-per-function": ["error", { max: 50, skipComments: true }],
            "no-eval": "error",
            "no-implied-eval": "error",
            "no-new-func": "error",
            // Names come from users, so no page builds markup from text.
            "no-restricted-properties": [
                "error",
                { property: "innerHTML" },
                { property: "outerHTML" },
                { property: "insertAdjacentHTML" },
                { object: "document", property: "write" },
            ],
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            quotes: ["error", "double", { avoidEscape: true }],
            semi: "error",
        },
    },
    // Chrome 80 and iOS 14 read ES2020, but for these. old-browsers.js checks APIs and styles.
    {
        files: ["daemon/**"],
        languageOptions: { ecmaVersion: 2020, globals: globals.browser },
        rules: {
            "no-restricted-syntax": ["error",
                "Literal[regex.pattern=/\\(\\?<[=!]/]", "ExportAllDeclaration[exported]"],
        },
    },
    {
        files: ["daemon/web/page/common/too-old.js"],
        languageOptions: { ecmaVersion: 5, sourceType: "script" },
        rules: { "no-var": "off" },
    },
    { files: ["contrib/web/**"], languageOptions: { globals: globals.node } },
    { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
