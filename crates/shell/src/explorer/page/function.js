// One function in each of its forms. What is selected, a source line or some text, is marked in all of them.

/** A longer line of a script is cut. */
const MAX_LINE_LENGTH = 2000;

/** A listing under its title, with a button that steps through its marked rows. */
class Pane {
  /**
   * @param {HTMLElement} section
   * @param {List<Row> | Graph} view
   */
  constructor(section, view) {
    this.view = view;
    /** @type {Row[]} */
    this.marked = [];
    this.position = 0;
    this.matches = element("button", {
      className: "matches",
      title: "Go to the next",
      onclick: () => this.step(1),
    });
    const button = (
      /** @type {string} */ sign,
      /** @type {string} */ title,
      /** @type {() => void} */ onclick,
    ) => element("button", { title, ariaLabel: title, onclick }, sign);
    const zoom =
      view instanceof Graph
        ? [
            button("−", "Zoom out", () => view.scale(0.75)),
            button("+", "Zoom in", () => view.scale(1 / 0.75)),
          ]
        : [];
    section.children[0].append(
      this.matches,
      ...zoom,
      button("↔", "Widen or narrow", () => section.classList.toggle("wide")),
    );
  }

  /**
   * @param {(row: Row) => boolean} isMarked
   * @param {Row} [clicked] Stays where it is.
   */
  mark(isMarked, clicked) {
    this.marked = this.view.items.filter(isMarked);
    this.position = Math.max(clicked ? this.marked.indexOf(clicked) : 0, 0);
    this.step(0);
  }

  /** @param {number} distance */
  step(distance) {
    const count = this.marked.length;
    this.matches.textContent = count ? `${((this.position + distance) % count) + 1} of ${count}` : "";
    if (count) this.view.reveal(this.marked[(this.position = (this.position + distance) % count)]);
    else this.view.draw();
  }
}

class FunctionView {
  id = -1;
  /** @type {Forms} */
  forms = { bytecode: [], compilations: [] };
  /** @type {(row: Row) => boolean} */
  isMarked = () => false;
  choice = /** @type {HTMLSelectElement} */ (byId("compilations"));
  search = /** @type {HTMLInputElement} */ (byId("find"));

  constructor() {
    const list = (/** @type {string} */ id) =>
      new List(/** @type {HTMLElement} */ (byId(id).children[1]), 18, (/** @type {Row} */ row) =>
        this.render(row),
      );
    const mir = new Graph(
      byId("graph"),
      row => this.isMarked(row),
      row => this.selectRow(row),
    );
    this.views = {
      source: list("source"),
      bytecode: list("bytecode"),
      mir,
      lir: list("lir"),
      asm: list("asm"),
    };
    this.panes = Object.entries(this.views).map(([id, view]) => new Pane(byId(id), view));
    this.choice.onchange = () => this.showCompilation();
    this.search.oninput = () => {
      const wanted = this.search.value.toLowerCase();
      this.select(row => wanted !== "" && row.text.toLowerCase().includes(wanted));
    };
    this.search.onkeydown = ({ key }) => void (key === "Enter" && this.panes.forEach(pane => pane.step(1)));
  }

  /** @param {Row} row */
  render(row) {
    return element(
      "div",
      {
        className: `row ${row.style ?? ""} ${this.isMarked(row) ? "marked" : ""}`,
        onclick: () => this.selectRow(row),
      },
      element("span", { className: "margin" }, String(row.margin ?? "")),
      row.text,
      element("span", { className: "faint" }, row.state ? `  ${row.state}` : ""),
    );
  }

  /**
   * @param {(row: Row) => boolean} isMarked
   * @param {Row} [clicked]
   */
  select(isMarked, clicked) {
    this.isMarked = isMarked;
    for (const pane of this.panes) pane.mark(isMarked, clicked);
  }

  /** @param {Row} clicked */
  selectRow(clicked) {
    // A drag that selects text is no click.
    if (getSelection()?.isCollapsed === false) return;
    this.select(row => row === clicked || row.lines.includes(clicked.lines[0]), clicked);
    showStatus([clicked.text.trim(), clicked.state ?? ""].join("    "));
  }

  /**
   * @param {number} id
   * @param {number} [line] To select.
   */
  async show(id, line) {
    if (id !== this.id) {
      this.id = id;
      const forms = await openPart(`function${id}`);
      if (id !== this.id) return;
      this.isMarked = () => false;
      this.showForms(forms);
      await this.showCompilation();
    }
    if (line && id === this.id) this.select(row => row.lines.includes(lineKey(id, line)));
  }

  /** @param {Forms} forms */
  showForms(forms) {
    const entry = index.functions[this.id];
    const hosts = entry.hosts.map(host => index.functions[host].name).join(", ");
    this.forms = forms;
    byId("name").textContent = entry.name;
    byId("facts").textContent = [placeOf(entry), showTime(entry.time), hosts && `inlined in ${hosts}`]
      .filter(Boolean)
      .join(" · ");
    const findings = index.findings.filter(it => it.function === this.id || it.victims.includes(this.id));
    fill(byId("notes"), findings.map(findingLink));
    const options = forms.compilations.map(({ mir, entry }, number) => {
      const tier = mir.length ? "optimized" : "baseline";
      return element(
        "option",
        {},
        `${number + 1} of ${forms.compilations.length}: ${tier}${entry ? `, from the loop on line ${entry}` : ""}`,
      );
    });
    fill(this.choice, options);
    this.choice.hidden = !options.length;
    this.choice.selectedIndex = options.length - 1;
    const rows = forms.bytecode.flatMap(({ pc, line, text, stubs }) => {
      const lines = [lineKey(this.id, line)];
      const stubRows = stubs.flatMap(([hits, program]) =>
        [
          `  stub, ${counted(hits, "hit")}:`,
          ...program
            .trimEnd()
            .split("\n")
            .map(text => `  ${text}`),
        ].map(text => ({ text, lines, style: "stub" })),
      );
      return [{ margin: pc, text, lines }, ...stubRows];
    });
    this.views.bytecode.show(rows, "Its bytecode was not kept.");
  }

  /**
   * The keys of a place's line, and of the calls that lead to it. The library's lines have none.
   * @param {Compilation} compilation
   * @param {Place} place
   * @returns {string[]}
   */
  linesAt(compilation, place) {
    if (!place) return [];
    const { function: id, call } = compilation.instances[place[0]];
    return [...(id === null ? [] : [lineKey(id, place[1])]), ...this.linesAt(compilation, call)];
  }

  /**
   * @param {Compilation} compilation
   * @param {number} row
   * @returns {Row}
   */
  rowOf(compilation, row) {
    const { texts, rows } = compilation;
    const [, text, state, place] = rows[row];
    return {
      text: texts[text],
      state: state === null ? undefined : texts[state],
      lines: this.linesAt(compilation, place),
    };
  }

  /**
   * @param {number} id
   * @returns {Promise<Row[]>}
   */
  async sourceRows(id) {
    const { name, source, start, end } = index.functions[id];
    const findings = index.findings.filter(finding => index.functions[finding.function].source === source);
    const flagged = new Set(findings.map(finding => finding.line));
    const lines = (await linesOf(source)).slice(start[0] - 1, end[0]);
    const indent = lines[0].slice(0, lines[0].length - lines[0].trimStart().length);
    const rows = lines.map((whole, number) => {
      const line = start[0] + number;
      // A long line is a minified script's, of which the function is a small part.
      const own =
        whole.length <= MAX_LINE_LENGTH
          ? whole
          : whole.slice(number ? 0 : start[1] - 1, line === end[0] ? end[1] - 1 : undefined);
      const text =
        own.length > MAX_LINE_LENGTH
          ? `${own.slice(0, MAX_LINE_LENGTH)}…`
          : own.slice(own.startsWith(indent) ? indent.length : 0);
      return { margin: line, text, lines: [lineKey(id, line)], style: flagged.has(line) ? "flagged" : "" };
    });
    return id === this.id ? rows : [{ text: `inlined: ${name}`, lines: [], style: "heading" }, ...rows];
  }

  async showCompilation() {
    const { forms, views } = this;
    /** @type {Compilation | undefined} */
    const compilation = forms.compilations[this.choice.selectedIndex];
    const ids = new Set([
      this.id,
      ...(compilation?.instances.flatMap(instance => instance.function ?? []) ?? []),
    ]);
    const source = await Promise.all([...ids].map(id => this.sourceRows(id)));
    if (forms !== this.forms) return;
    const missing = compilation
      ? "Baseline code is made straight from bytecode."
      : "This function stayed in the interpreter.";
    const lir = compilation?.lir.flatMap(({ heading, cold, rows }) => [
      { text: `${compilation.texts[heading]}:${cold ? " cold" : ""}`, lines: [], style: "heading" },
      ...rows.map(row => this.rowOf(compilation, row)),
    ]);
    const asm = compilation?.code.map(([offset, text, place]) => ({
      margin: offset.toString(16),
      text,
      lines: this.linesAt(compilation, place),
    }));
    views.source.show(source.flat(), "");
    views.lir.show(lir ?? [], missing);
    views.asm.show(asm ?? [], missing);
    views.mir.show([], missing);
    const passes = compilation?.mir.map((_, stage) => this.passButton(compilation, stage)) ?? [];
    fill(byId("passes"), passes);
    passes.at(-1)?.click();
    this.select(this.isMarked);
  }

  /**
   * @param {Compilation} compilation
   * @param {number} stage
   */
  passButton(compilation, stage) {
    const signs = /** @type {Record<string, string>} */ (CHANGES);
    const counts = Object.entries(compare(compilation, stage).counts).filter(([, count]) => count);
    const title = counts.map(([change, count]) => `${count} ${change}`).join(", ") || "no change";
    const parts = counts.map(([change, count]) =>
      element("span", { className: change }, signs[change] + count),
    );
    const button = element("button", { title }, compilation.mir[stage][0], ...parts);
    button.onclick = () => {
      for (const other of byId("passes").children) other.classList.toggle("current", other === button);
      const blocks = compare(compilation, stage).compared.map(({ block, changes }) => ({
        block,
        heading: compilation.texts[block.heading],
        rows: changes.map(({ row, change }) => ({
          ...this.rowOf(compilation, row),
          style: change,
          margin: signs[change] ?? " ",
        })),
      }));
      this.views.mir.show(blocks, "");
      this.panes.find(pane => pane.view === this.views.mir)?.mark(this.isMarked);
    };
    return button;
  }
}
