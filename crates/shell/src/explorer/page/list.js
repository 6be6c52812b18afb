// Long lists, of which only the part in sight has elements.

/** @template Item */
class List {
  /** @type {Item[]} */
  items = [];

  /**
   * @param {HTMLElement} frame
   * @param {number} height Of each item, as the style sheet has it.
   * @param {(item: Item) => HTMLElement} render
   */
  constructor(frame, height, render) {
    this.frame = frame;
    this.height = height;
    this.render = render;
    this.shown = element("div", {});
    this.spacer = element("p", {});
    frame.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(frame);
  }

  /**
   * @param {Item[]} items
   * @param {string} whenEmpty
   */
  show(items, whenEmpty) {
    this.items = items;
    this.frame.dataset.empty = whenEmpty;
    this.spacer.style.height = `${items.length * this.height}px`;
    this.frame.replaceChildren(...(items.length ? [this.shown, this.spacer] : []));
    this.frame.scrollTo(0, 0);
    this.draw();
  }

  draw() {
    const spare = 10;
    const first = Math.max(0, Math.floor(this.frame.scrollTop / this.height) - spare);
    const count = Math.ceil(this.frame.clientHeight / this.height) + 2 * spare;
    this.shown.style.top = `${first * this.height}px`;
    fill(this.shown, this.items.slice(first, first + count).map(this.render));
  }

  /** @param {Item} item */
  reveal(item) {
    const top = this.items.indexOf(item) * this.height;
    const { scrollTop, clientHeight } = this.frame;
    if (top < scrollTop || top + 2 * this.height > scrollTop + clientHeight)
      this.frame.scrollTop = top - clientHeight / 4;
    this.draw();
  }
}
