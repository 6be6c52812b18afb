// The run from left to right, with a lane for each kind of event. The chosen function's events stand out.

const LANES = {
  baseline: "baseline",
  optimized: "optimized",
  bailout: "bailouts",
  collection: "collections",
};
const LANE_HEIGHT = 15;

class Timeline {
  canvas = /** @type {HTMLCanvasElement} */ (byId("events"));
  /** @type {number | undefined} */
  chosen;
  start = 0;
  span = index.duration;

  constructor() {
    this.lanes = Object.entries(LANES).map(([lane, label]) => {
      const events = index.events.filter(event => event.lane === lane);
      const legend = element("div", { className: lane }, `${events.length.toLocaleString("en")} ${label}`);
      return { events, legend: byId("lanes").appendChild(legend) };
    });
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    this.canvas.addEventListener("mousemove", mouse => this.describe(this.eventAt(mouse)));
    this.canvas.addEventListener("click", mouse => {
      const id = this.eventAt(mouse)?.function;
      if (id !== undefined) location.hash = String(id);
    });
    this.canvas.addEventListener("wheel", wheel => {
      wheel.preventDefault();
      const share = wheel.offsetX / this.canvas.clientWidth;
      const span = Math.min(Math.max(this.span * 1.002 ** wheel.deltaY, 0.1), index.duration);
      this.start = Math.min(Math.max(this.start + (this.span - span) * share, 0), index.duration - span);
      this.span = span;
      this.draw();
    });
  }

  /** @param {number} time */
  xOf(time) {
    return ((time - this.start) / this.span) * this.canvas.clientWidth;
  }

  /** @param {MouseEvent} mouse */
  eventAt({ offsetX, offsetY }) {
    let [nearest, least] = [/** @type {Moment | undefined} */ (undefined), 6];
    for (const event of this.lanes[Math.floor(offsetY / LANE_HEIGHT)]?.events ?? []) {
      const distance = Math.max(
        this.xOf(event.start) - offsetX,
        offsetX - this.xOf(event.start + event.duration),
      );
      if (distance < least) [nearest, least] = [event, distance];
    }
    return nearest;
  }

  /** @param {Moment | undefined} event */
  describe(event) {
    if (!event)
      return showStatus("Point at an event to read it, click it to open its function, and scroll to zoom.");
    const name = event.function === undefined ? "" : `${index.functions[event.function].name} `;
    showStatus(
      `${showTime(event.start)}: ${name}${event.text}${event.duration ? ` (${showTime(event.duration)})` : ""}`,
    );
  }

  draw() {
    const { canvas } = this;
    [canvas.width, canvas.height] = [
      canvas.clientWidth * devicePixelRatio,
      canvas.clientHeight * devicePixelRatio,
    ];
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.lanes.forEach(({ events, legend }, lane) => {
      const top = lane * LANE_HEIGHT + 2;
      pen.fillStyle = getComputedStyle(legend).color;
      pen.globalAlpha = 0.07;
      pen.fillRect(0, top, canvas.clientWidth, LANE_HEIGHT - 3);
      for (const { start, duration, function: id } of events) {
        const isChosen = id !== undefined && id === this.chosen;
        const inset = isChosen || id === undefined || this.chosen === undefined ? 0 : 3;
        const width = Math.max(this.xOf(start + duration) - this.xOf(start), isChosen ? 3 : 1.5);
        pen.globalAlpha = inset ? 0.45 : 1;
        pen.fillRect(this.xOf(start), top + inset, width, LANE_HEIGHT - 3 - 2 * inset);
      }
    });
    const power = 10 ** Math.floor(Math.log10(this.span / 10));
    const step = power * ([1, 2, 5].find(factor => this.span / (power * factor) <= 12) ?? 10);
    [pen.globalAlpha, pen.fillStyle, pen.font] = [
      1,
      getComputedStyle(byId("summary")).color,
      "10px system-ui, sans-serif",
    ];
    for (let time = Math.ceil(this.start / step) * step; time < this.start + this.span; time += step) {
      pen.fillRect(this.xOf(time), this.lanes.length * LANE_HEIGHT, 1, 12);
      pen.fillText(showTime(time), this.xOf(time) + 4, this.lanes.length * LANE_HEIGHT + 11);
    }
  }
}
