// Uses the page of markup.js as a reader would, and leaves the outcome in its title.
(async () => {
  addEventListener("error", event => (document.title = event.message));
  addEventListener("unhandledrejection", event => (document.title = event.reason));
  const all = selector => [...document.querySelectorAll(selector)];
  const text = selector =>
    all(selector)
      .map(found => found.textContent)
      .join("\n");
  const type = (input, value) => Object.assign(all(input)[0], { value }).dispatchEvent(new Event("input"));
  async function expect(condition) {
    for (let tries = 0; !condition(); tries++) {
      if (tries > 1000) throw new Error(`never true: ${condition}`);
      await new Promise(resolve => setTimeout(resolve, 10));
    }
  }
  const name = "<" + "/script><" + "!--<img src=x onerror=hacked=1>";

  await expect(() => all("#functions .entry").length === 3);
  type("#search", "SCRIPT>");
  await expect(() => all("#functions .entry").length === 1 && text("#functions").includes(name));
  all("#functions .entry")[0].click();
  await expect(() => text("#name") === name && text("#source").includes("&amp; <b>bold</b>"));
  await expect(() => text("#source .heading") === "inlined: square" && text("#notes").includes("<i>x</i>"));
  await expect(() => all("#graph .block").length > 2 && all("#graph .edge.back")[0].getTotalLength() > 0);

  all("#source .row")
    .find(row => row.textContent.includes("total +="))
    .click();
  await expect(() => all("#source .marked").length === 1 && text("#bytecode .marked").includes("stub, "));
  await expect(() => text("#graph .marked").includes("Mul") && !text("#graph .marked").includes("Return"));
  await expect(() => /xmm\d/.test(text("#lir .marked")) && all("#asm .marked").length > 0);
  type("#find", "mulsd");
  await expect(() => text("#asm .marked").includes("mulsd") && all("#source .marked").length === 0);

  type("#find", "Guard");
  all("#passes button")
    .find(pass => pass.textContent.startsWith("gvn"))
    .click();
  await expect(() => all("#graph .removed").length > 0);
  Object.assign(all("#compilations")[0], { selectedIndex: 0 }).dispatchEvent(new Event("change"));
  await expect(() => all("#graph .block").length === 0 && all("#asm .row").length > 0);

  all("#all-findings")[0].click();
  await expect(() => !all("#overview")[0].hidden && text("#overview").includes("<img src=x"));
  await expect(
    () => all("#lanes div").length === 4 && all("#lanes div").every(lane => parseInt(lane.textContent) > 0),
  );
  await expect(() => !("hacked" in window) && all("img, b, i").length === 0);
  await expect(() => performance.getEntriesByType("resource").length === 0);
  if (document.title === "Colobus explorer") document.title = "passed";
})();
