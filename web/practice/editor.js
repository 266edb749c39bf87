// CodeMirror, set up for one language. workbench.css has its colours.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const SYNTAX = {
  python: [pythonLanguage, indentUnit.of("    ")],
  javascript: [javascriptLanguage, indentUnit.of("  ")],
};

/**
 * @param {Language} language
 * @param {string} text
 * @param {{ onChange: () => void, onSubmit: () => void }} listeners
 * @returns {EditorView}
 */
export function newEditor(language, text, { onChange, onSubmit }) {
  const submit = () => {
    onSubmit();
    return true;
  };
  return new EditorView({
    doc: text,
    extensions: [
      SYNTAX[language],
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      keymap.of([{ key: "Mod-Enter", run: submit }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Your solution", "aria-describedby": "keys" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange();
      }),
    ],
  });
}
