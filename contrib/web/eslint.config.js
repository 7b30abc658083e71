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
    { files: ["daemon/**"], languageOptions: { globals: globals.browser } },
    { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
