// One game's editor, with its buttons and its verdict.

import { savedDraft, savedLanguage, saveDraft, saveLanguage } from "./drafts.js";
import { newEditor } from "./editor.js";
import { packedFiles } from "./files.js";
import { judge, stopJudging } from "./judge-client.js";
import { unpack } from "../unpack.js";
import markup from "./workbench.html";

/** @typedef {import("@codemirror/view").EditorView} EditorView */

export class Workbench {
  element = document.createElement("section");
  #game;
  #starter;
  #language;
  /** @type {Partial<Record<Language, EditorView>>} */
  #editors = {};
  /**
   * What the verdict in view is about.
   * @type {Submission | undefined}
   */
  #judged;
  #isJudging = false;

  /**
   * @param {string} game
   * @param {(language: Language) => string} starter Gives the code to start with.
   */
  constructor(game, starter) {
    this.#game = game;
    this.#starter = starter;
    this.#language = savedLanguage(game);
    this.element.id = "practice";
    this.element.className = "card workbench";
    this.element.innerHTML = markup;
    this.#part("#editor").append(this.#editor().dom);

    const choice = /** @type {HTMLSelectElement} */ (this.#part("#language"));
    choice.value = this.#language;
    choice.onchange = () => this.#switchTo(/** @type {Language} */ (choice.value));
    this.#part("#reset").onclick = () => this.#reset();
    this.#part("#submit").onclick = () => this.#submit();
    this.#part("#stop").onclick = stopJudging;
    this.#part("#credits").ontoggle = () => this.#showLicences();
  }

  /**
   * @param {string} selector Of something in workbench.html.
   * @returns {HTMLElement}
   */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.element.querySelector(selector));
  }

  /** @returns {EditorView} The present language's. */
  #editor() {
    const language = this.#language;
    this.#editors[language] ??= newEditor(language, savedDraft(this.#game, language) ?? this.#starter(language), {
      onChange: () => this.#save(),
      onSubmit: () => this.#submit(),
    });
    return this.#editors[language];
  }

  /** @returns {Submission} */
  #draft() {
    return { game: this.#game, language: this.#language, source: this.#editor().state.doc.toString() };
  }

  /** @returns {void} */
  #save() {
    const isSaved = saveDraft(this.#draft());
    this.#part("#unsaved").hidden = isSaved;
    this.#markIfOutdated();
  }

  /** @returns {void} */
  #markIfOutdated() {
    this.#part("#outdated").hidden = !this.#judged || this.#judged.source === this.#draft().source;
  }

  /**
   * @param {Language} language
   * @returns {void}
   */
  #switchTo(language) {
    this.#language = language;
    saveLanguage(this.#game, language);
    this.#part("#editor").replaceChildren(this.#editor().dom);
    this.#markIfOutdated();
  }

  /**
   * This is an edit like any other, so it can be undone.
   * @returns {void}
   */
  #reset() {
    const editor = this.#editor();
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: this.#starter(this.#language) } });
    editor.focus();
  }

  /** @returns {Promise<void>} */
  async #submit() {
    if (this.#isJudging) return;
    const submission = this.#draft();
    this.#clearVerdict();
    this.#setJudging(true);
    this.#showProgress({ words: "starting" });
    this.#part("#result").scrollIntoView({ block: "nearest" });

    const ending = await judge(submission, (progress) => this.#showProgress(progress));
    this.#setJudging(false);
    if (ending.kind === "verdict") {
      // The module has escaped all that came from the solution.
      this.#part("#verdict").innerHTML = ending.html;
      this.#part("#limits").textContent = ending.limits;
      this.#judged = submission;
      this.#markIfOutdated();
    } else {
      const message = document.createElement("p");
      message.textContent = ending.message;
      this.#part("#verdict").append(message);
    }
    // Whoever has gone on typing keeps their place.
    if (this.#draft().source === submission.source) this.#part("#result").scrollIntoView({ block: "nearest" });
  }

  /** @returns {void} */
  #clearVerdict() {
    this.#judged = undefined;
    this.#markIfOutdated();
    this.#part("#verdict").replaceChildren();
    this.#part("#limits").replaceChildren();
  }

  /**
   * @param {boolean} isJudging
   * @returns {void}
   */
  #setJudging(isJudging) {
    this.#isJudging = isJudging;
    this.#part("#running").hidden = !isJudging;
    this.#part("#submit").ariaDisabled = isJudging ? "true" : null;
  }

  /**
   * @param {Progress} progress
   * @returns {void}
   */
  #showProgress({ words, shareDone }) {
    this.#part("#activity").textContent = words;
    if (shareDone === undefined) {
      this.#part("progress").removeAttribute("value");
    } else {
      this.#part("progress").setAttribute("value", String(shareDone));
    }
  }

  /** @returns {Promise<void>} */
  async #showLicences() {
    const ofPackages = new TextDecoder().decode(await unpack(packedFiles("page/")["licences.txt"]));
    this.#part("#credits pre").textContent = `${document.getElementById("licences")?.textContent}\n${ofPackages}`;
  }
}
